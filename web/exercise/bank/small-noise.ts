import { fixed, significant } from "../../plot/format.js";
import { type Exercise, evaluate, firstPassing, normal, stepsOf, verdictOn } from "../problem.js";

export const smallNoise: Record<string, Exercise> = {
  "limit-predict": {
    title: "What the unobserved unknown learns",
    kind: "predict",
    async make(pick, lab) {
      const [correlation, y] = [pick(0.7, 0.95, 0.05) * pick(-1, 1, 2), pick(1.5, 2.5, 0.5)];
      const limit = await lab.smallNoiseLimit({
        A: [[1, 0]],
        y: [y],
        priorCov: [
          [1, correlation],
          [correlation, 1],
        ],
      });
      const variance = limit.covariance[1]?.[1] ?? 0;
      const sd = await evaluate(lab, `sqrt(${variance})`);
      return {
        kind: "predict",
        prompt: `U₁ and U₂ are standard normal with correlation ${correlation}. You observe U₁ = ${y} with vanishing noise. Drag the curve to the limit that you expect for U₂.`,
        hint: "Condition the prior on u₁ = y.",
        solution: `The limit for U₂ has mean ${correlation}·${y} = ${fixed(limit.mean[1])} and variance 1 − (${correlation})² = ${fixed(variance)}.`,
        view: [-4, 4],
        given: [{ name: "prior of U₂", role: "prior", density: normal(0, 1) }],
        truth: { name: "limit", role: "posterior", density: normal(limit.mean[1] ?? 0, sd) },
        decoys: [{ density: normal(0, 1), message: "U₂ keeps its prior only if it is independent of U₁." }],
      };
    },
  },

  "limit-mean": {
    title: "Two instruments disagree",
    kind: "compute",
    async make(pick, lab) {
      const [first, second, ratio] = [pick(1, 4), pick(6, 12), pick(2, 9)];
      const limitWith = async (noiseCov: number[]) =>
        (await lab.smallNoiseLimit({ A: [[1], [1]], y: [first, second], noiseCov })).mean[0] ?? 0;
      const answer = await limitWith([1, ratio]);
      return {
        kind: "compute",
        prompt: `One number is measured twice, as ${first} and as ${second}, with noise covariance γ²·diag(1, ${ratio}). Where does the posterior end up as γ ↓ 0?`,
        hint: "The problem is overdetermined: the limit is weighted least squares, and the prior drops out.",
        solution: `The weights are the precisions 1 and 1/${ratio}, so the limit is (${first} + ${second}/${ratio}) / (1 + 1/${ratio}) = ${significant(answer, 4)}.`,
        marking: {
          answer,
          tolerance: 0.005,
          relative: true,
          slips: [
            {
              name: "That is the plain average, but the first measurement is the more precise.",
              value: await limitWith([1, 1]),
            },
            { name: "That weights by the variances. Weight by their inverses.", value: await limitWith([ratio, 1]) },
          ],
        },
      };
    },
  },

  "limit-rate": {
    title: "How little noise is little enough?",
    kind: "goal",
    async make(pick, lab) {
      const wanted = Number(`${pick(1, 5)}e-${pick(4, 9)}`);
      const model = {
        A: [
          [2, 1],
          [1, 3],
        ],
        y: [1, 4],
        priorMean: [-0.3, -0.3],
        priorCov: [
          [1, -0.3],
          [-0.3, 0.8],
        ],
      };
      const gammaOf = (steps: number) => Number((10 ** (-steps / 20)).toPrecision(2));
      const steps = await firstPassing(
        stepsOf(0, 140, 1),
        async (each) => (await lab.smallNoiseFigure({ ...model, gamma: gammaOf(each) })).errors[0] <= wanted,
      );
      const gamma = gammaOf(steps);
      return {
        kind: "goal",
        prompt: `Find, to within a third, the largest γ at which the posterior mean is within ${significant(wanted, 1)} of its limit.`,
        hint: "For fixed y the error falls like γ², so you need about the square root of the target.",
        solution: `The error is a constant times γ², and it falls to ${significant(wanted, 1)} at γ ≈ ${significant(gamma, 2)}.`,
        figure: {
          scene: "small-noise",
          preset: "determined",
          values: { priorMean: model.priorMean.join(" "), priorCov: model.priorCov.join("; ").replaceAll(",", " ") },
          controls: ["gamma"],
        },
        reached: { gamma },
        judge: async (state) =>
          verdictOn(state.gamma as number, gamma, gamma / 3, [
            "More noise would still do.",
            "The mean is still too far off.",
          ]),
      };
    },
  },
};
