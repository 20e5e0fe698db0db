import { fixed, significant } from "../../plot/format.js";
import { type Exercise, firstPassing, stepsOf, verdictOn } from "../problem.js";

export const estimates: Record<string, Exercise> = {
  "soft-threshold": {
    title: "The lasso in one unknown",
    kind: "compute",
    async make(pick, lab) {
      const [a, y, lambda] = [pick(2, 3), pick(3, 7) * pick(-1, 1, 2), pick(1, 5)];
      const answer = (await lab.lasso({ A: [[a]], y: [y], lambda })).map[0] ?? 0;
      const ridge = (await lab.linearGaussian({ A: [[a]], y: [y], priorCov: 1 / lambda })).mean[0] ?? 0;
      return {
        kind: "compute",
        prompt: `Which u minimises ½(${y} − ${a}u)² + ${lambda}|u|?`,
        hint: "Away from 0 the slope of |u| is ±1. Try the sign that the data suggest.",
        solution: `For u of the sign of y, the slope ${a}(${a}u − (${y})) ${y > 0 ? "+" : "−"} ${lambda} vanishes at u = ${significant(answer, 4)}. That has the sign assumed, and J is convex, so it is the minimiser.`,
        marking: {
          answer,
          tolerance: 0.005,
          relative: true,
          slips: [{ name: "That is Tikhonov’s answer, for the penalty λu²/2.", value: ridge }],
        },
      };
    },
  },

  "lasso-zero": {
    title: "Make a coordinate vanish",
    kind: "goal",
    async make(pick, lab) {
      const [A, y] = [
        [
          [1.4, 0.5],
          [0.1, 1],
        ],
        [pick(3, 4.5, 0.1), pick(1, 1.6, 0.1)],
      ];
      const lambda = (await lab.lassoPath({ A, y })).lambdas[1] ?? 0;
      return {
        kind: "goal",
        prompt: "Find, to within 12%, the smallest λ at which the lasso sets one coordinate to zero.",
        hint: "Watch for the level of L to touch a corner of the diamond.",
        solution: `The lasso’s path is straight between its knots, and reaches an axis at λ = ${significant(lambda)}. The posterior mean is still off the axis there.`,
        figure: { scene: "regularization", values: { y: y.join(" "), lambda: "0.05" }, controls: ["lambda"] },
        reached: { lambda },
        judge: async (state) =>
          verdictOn(state.lambda as number, lambda, 0.12 * lambda, [
            "Neither coordinate is zero yet.",
            "A smaller λ already does it.",
          ]),
      };
    },
  },

  "map-jump": {
    title: "Make the MAP jump",
    kind: "goal",
    async make(pick, lab) {
      const [narrow, wide] = [pick(0.2, 0.5, 0.05), pick(1, 1.5, 0.25)];
      const density = `w/${narrow}*exp(-((u+3)/${narrow})^2/2)+(1-w)/${wide}*exp(-((u-3)/${wide})^2/2)`;
      const jump = await firstPassing(
        stepsOf(0.01, 0.99, 0.005),
        async (w) => ((await lab.summarize({ target: { density, parameters: { w } } })).map?.[0] ?? 0) < 0,
      );
      return {
        kind: "goal",
        prompt: `A peak of width ${narrow} holds a share w of the mass, and a peak of width ${wide} holds the rest. Find, to within 0.02, the w at which the MAP jumps from one to the other.`,
        hint: "The MAP compares heights, and a peak’s height is its mass over its width.",
        solution: `The heights are equal when w/${narrow} = (1 − w)/${wide}, near w = ${fixed(jump, 2)}. The MAP moves to the narrow peak while that still has well under half of the mass.`,
        figure: { scene: "map-pitfalls", values: { density, parameters: "w=0.45" }, controls: ["parameters"] },
        reached: { "parameters.w": jump },
        judge: async ({ parameters }) =>
          verdictOn((parameters as { w: number }).w, jump, 0.02, [
            "The wide peak is still well ahead.",
            "The narrow peak won some way back.",
          ]),
      };
    },
  },
};
