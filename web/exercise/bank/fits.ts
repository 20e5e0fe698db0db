import type { AsyncLab } from "../../engine/client.js";
import type { Gaussian } from "../../engine/generated/calls.js";
import { fixed, significant } from "../../plot/format.js";
import { type Exercise, evaluate, firstPassing, normal, type Pick, stepsOf, verdictOn } from "../problem.js";

const peak = (weight: number, mean: number, sd: number) => `${weight}/${sd}*exp(-((u-(${mean}))/${sd})^2/2)`;

async function shapeOf(lab: AsyncLab, fit: Gaussian | null | undefined) {
  return { mean: fit?.mean[0] ?? 0, sd: await evaluate(lab, `sqrt(${fit?.covariance[0]?.[0]})`) };
}

/** Two peaks far apart. The left one is the taller and the right one the heavier. */
async function twoPeaks(pick: Pick, lab: AsyncLab) {
  const [weight, left, right, narrow, wide] = [
    pick(0.25, 0.35, 0.05),
    pick(-5, -4, 0.5),
    pick(3, 4, 0.5),
    pick(0.2, 0.3, 0.05),
    pick(1, 1.3, 0.1),
  ];
  const rest = Number((1 - weight).toFixed(2));
  const target = { density: `${peak(weight, left, narrow)}+${peak(rest, right, wide)}` };
  const fits = await lab.gaussianFits({ target });
  const [matched, reverse] = [await shapeOf(lab, fits.momentMatched), await shapeOf(lab, fits.reverseKl[0])];
  return { weight, rest, left, right, narrow, wide, target, fits, matched, reverse };
}

export const fits: Record<string, Exercise> = {
  "fit-predict": {
    title: "Which Gaussian does the reverse KL pick?",
    kind: "predict",
    async make(pick, lab) {
      const { weight, rest, left, narrow, target, fits: found, matched, reverse } = await twoPeaks(pick, lab);
      return {
        kind: "predict",
        prompt: `The tall peak holds ${weight} of the mass and the wide one ${rest}. Drag the curve to the Gaussian p that you expect to minimise KL(p‖π).`,
        hint: "Sitting exactly on a peak of mass w costs about −log w, whatever its height.",
        solution: `The best fit has mean ${fixed(reverse.mean, 2)} and standard deviation ${fixed(reverse.sd, 2)}, and costs ${fixed(found.reverseKl[0]?.kl)}. The tall peak is only a local minimum, at ${fixed(found.reverseKl[1]?.kl)}.`,
        view: [-8, 9],
        given: [{ name: "target π", role: "posterior", density: target }],
        truth: { name: "reverse-KL fit", role: "reverse", density: normal(reverse.mean, reverse.sd) },
        decoys: [
          { density: normal(matched.mean, matched.sd), message: "That minimises the KL the other way round, KL(π‖p)." },
          {
            density: normal(left, narrow),
            message: "That is the Laplace approximation: it goes by height, not by mass.",
          },
        ],
      };
    },
  },

  "moment-match": {
    title: "The width of the moment match",
    kind: "compute",
    async make(pick, lab) {
      const { weight, rest, left, right, narrow, wide, matched, reverse } = await twoPeaks(pick, lab);
      return {
        kind: "compute",
        prompt: `Let π = ${weight} N(${left}, ${narrow}²) + ${rest} N(${right}, ${wide}²). What is the standard deviation of the Gaussian p that minimises KL(π‖p)?`,
        hint: "It has π’s own variance: the mean of the two variances, plus the variance of the two means.",
        solution: `The variance is ${weight}·${narrow}² + ${rest}·${wide}² + ${weight}·${rest}·(${right} − (${left}))², and its square root is ${significant(matched.sd, 4)}.`,
        marking: {
          answer: matched.sd,
          tolerance: 0.01,
          relative: true,
          quantity: "sd",
          slips: [{ name: "reversed", value: reverse.sd }],
        },
      };
    },
  },

  "fit-jump": {
    title: "Where the fit jumps",
    kind: "goal",
    async make(pick, lab) {
      const width = pick(0.5, 1.4, 0.1);
      const density = `exp(-((u+a)/${width})^2/2)+exp(-((u-a)/${width})^2/2)`;
      const isOnOnePeak = async (a: number) =>
        Math.abs((await lab.gaussianFits({ target: { density, parameters: { a } } })).reverseKl[0]?.mean[0] ?? 0) >
        a / 2;
      const jump = await firstPassing(stepsOf(1, 4.5, 0.01), isOnOnePeak);
      return {
        kind: "goal",
        prompt: `Two equal peaks of width ${width} sit at ±a. Find, to within 0.05, the a at which the best reverse-KL fit jumps from covering both to sitting on one.`,
        hint: "Compare the column KL(p‖π) for the wide fit and for a narrow one. A narrow one costs just under log 2.",
        solution: `The two costs cross at a = ${fixed(jump, 2)}. Only the ratio of a to the width matters.`,
        figure: { scene: "kl-fit", preset: "pair", values: { density, parameters: "a=0.8" }, controls: ["parameters"] },
        reached: { "parameters.a": jump },
        judge: async ({ parameters }) =>
          verdictOn((parameters as { a: number }).a, jump, 0.05, [
            "The wide fit is still the best.",
            "The jump came earlier.",
          ]),
      };
    },
  },
};
