import { fixed, significant } from "../../plot/format.js";
import { type Exercise, evaluate, normal, verdictOn } from "../problem.js";

export const linear: Record<string, Exercise> = {
  "gaussian-predict": {
    title: "Multiply two Gaussians by eye",
    kind: "predict",
    async make(pick, lab) {
      const [centre, sigma, y, gamma] = [
        pick(-3, -1.5, 0.5),
        pick(0.8, 1.4, 0.1),
        pick(1.5, 3, 0.5),
        pick(0.7, 1.2, 0.1),
      ];
      const { means, sds } = await lab.gammaSweep({
        A: [[1]],
        y: [y],
        gammas: [gamma],
        priorMean: [centre],
        priorCov: sigma * sigma,
      });
      const [mean, sd] = [means[0]?.[0], sds[0]?.[0]];
      return {
        kind: "predict",
        prompt: `The prior is N(${centre}, ${sigma}²). You observe y = ${y} with noise of standard deviation ${gamma}. Drag the curve to where you expect the posterior.`,
        hint: "Precisions add, and the mean is an average weighted by precision.",
        solution: `The precision is 1/${sigma}² + 1/${gamma}², so the standard deviation is ${fixed(sd)}: narrower than either curve, however much they disagree. The mean is ${fixed(mean)}.`,
        view: [-6, 6],
        given: [
          { name: "prior", role: "prior", density: normal(centre, sigma) },
          { name: "likelihood", role: "likelihood", density: normal(y, gamma) },
        ],
        truth: {
          name: "posterior",
          role: "posterior",
          density: { prior: normal(centre, sigma), forward: ["u"], y: [y], noiseSd: gamma },
        },
        decoys: [
          {
            density: normal(mean ?? 0, 2),
            message: "Disagreement between prior and data does not widen a Gaussian posterior.",
          },
        ],
      };
    },
  },

  "gaussian-spread": {
    title: "Precisions add",
    kind: "compute",
    async make(pick, lab) {
      const [a, b, gamma, sigma] = [pick(1, 3), pick(2, 4), pick(0.5, 2, 0.5), pick(2, 4)];
      const answer =
        (await lab.linearGaussian({ A: [[a], [b]], y: [0, 0], gamma, priorCov: sigma * sigma })).covariance[0]?.[0] ??
        0;
      return {
        kind: "compute",
        prompt: `U ~ N(0, ${sigma}²) is observed twice, as ${a}U + η₁ and ${b}U + η₂, with independent noises of standard deviation ${gamma}. What is the posterior variance?`,
        hint: "C⁻¹ = AᵀA/γ² + 1/σ², whatever was observed.",
        solution: `C = 1 / ((${a}² + ${b}²)/${gamma}² + 1/${sigma}²) = ${significant(answer, 4)}.`,
        marking: { answer, tolerance: 0.005, relative: true, quantity: "variance" },
      };
    },
  },

  "tikhonov-weight": {
    title: "The noise level behind a Tikhonov fit",
    kind: "goal",
    async make(pick, lab) {
      const [sigma, gamma] = [pick(1, 3), pick(1, 4, 0.5)];
      const weight = significant(await evaluate(lab, `${gamma}^2/${sigma}^2`));
      const { mean } = await lab.linearGaussian({
        A: [
          [1, 0.5],
          [1, 2],
          [1, -1],
        ],
        y: [1, 3, 0.5],
        gamma,
        priorCov: sigma * sigma,
      });
      return {
        kind: "goal",
        prompt: `A colleague minimised |y − Au|² + ${weight}|u|². Your prior is N(0, ${sigma}²I). Set the noise level at which your posterior mean is their solution.`,
        hint: "Multiply J(u) by 2γ² and compare.",
        solution: `The weight is γ²/σ², so γ = ${sigma}·√${weight} = ${gamma}, and the mean is (${mean.map((value) => fixed(value)).join(", ")}).`,
        figure: {
          scene: "linear-gaussian",
          preset: "tikhonov",
          values: { priorCov: String(sigma * sigma), gamma: "0.2" },
          controls: ["gamma"],
        },
        reached: { gamma },
        judge: async (state) =>
          verdictOn(state.gamma as number, gamma, 0.06 * gamma, [
            "That regularises less than they did.",
            "That regularises more than they did.",
          ]),
      };
    },
  },
};
