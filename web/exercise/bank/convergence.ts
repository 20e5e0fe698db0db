import { significant } from "../../plot/format.js";
import { type Exercise, evaluate, firstPassing, normal, stepsOf, verdictOn } from "../problem.js";

export const convergence: Record<string, Exercise> = {
  "weak-line": {
    title: "A Gaussian shrinks to a point",
    kind: "compute",
    async make(pick, lab) {
      const [mu, gamma, rate] = [pick(0.5, 3, 0.5), pick(0.1, 0.5, 0.1), pick(2, 4)];
      const { value } = await lab.expectation({ target: normal(mu, gamma), of: `1-cos(${rate}*(u-${mu}))` });
      return {
        kind: "compute",
        prompt: `Let P = N(${mu}, γ²) with γ = ${gamma}, and g(u) = cos(${rate}(u − ${mu})). How far is ∫g dP from its limit as γ ↓ 0?`,
        hint: "Write U = μ + γZ with Z standard normal. Then E cos(tZ) = exp(−t²/2).",
        solution: `Substituting u = μ + γz, the integral is E g(μ + γZ), which tends to g(μ) = 1 by dominated convergence. Here it equals exp(−(${rate}·${gamma})²/2), so the error is ${significant(value, 4)}.`,
        marking: {
          answer: value ?? 0,
          tolerance: 0.01,
          relative: true,
          slips: [
            {
              name: "That takes γ for the variance, but the variance is γ².",
              value: await evaluate(lab, `1-exp(-${rate}^2*${gamma}/2)`),
            },
          ],
        },
      };
    },
  },

  "weak-plane": {
    title: "The same in the plane, with a drift",
    kind: "compute",
    async make(pick, lab) {
      const [a, b, first, second, gamma] = [pick(1, 3), pick(1, 4), pick(1, 4), pick(2, 5), pick(0.1, 0.5, 0.1)];
      const target = { logDensity: `-((u1-${gamma}*${a})^2/${first}+(u2-${gamma}*${b})^2/${second})/(2*${gamma}^2)` };
      const { value } = await lab.expectation({ target, of: "u1^2+u2^2" });
      return {
        kind: "compute",
        prompt: `Let U ~ N(μ + γη₀, γ²Γ₀) with η₀ = (${a}, ${b}), Γ₀ = diag(${first}, ${second}) and γ = ${gamma}. What is E|U − μ|²?`,
        hint: "A mean square is the squared bias plus the trace of the covariance.",
        solution: `E|U − μ|² = γ²(|η₀|² + tr Γ₀) = ${gamma}²·(${a}² + ${b}² + ${first} + ${second}) = ${significant(value, 4)}. It tends to 0, so U → μ in probability by Markov’s inequality, and therefore weakly.`,
        marking: {
          answer: value ?? 0,
          tolerance: 0.01,
          relative: true,
          slips: [
            { name: "That leaves out the bias γη₀.", value: await evaluate(lab, `${gamma}^2*(${first}+${second})`) },
          ],
        },
      };
    },
  },

  "weak-rate": {
    title: "Get close to the limit",
    kind: "goal",
    async make(pick, lab) {
      const [rate, error] = [pick(1, 5), pick(0.001, 0.009, 0.001)];
      const errorAt = async (k: number) =>
        (await lab.expectation({ target: normal(0, 1 / k), of: `1-cos(${rate}u)` })).value ?? 0;
      const least = await firstPassing(stepsOf(1, 200, 1), async (k) => (await errorAt(k)) <= error);
      return {
        kind: "goal",
        prompt: `For P_{k} = N(0, 1/k²) and g(u) = cos(${rate}u), find to within 15% the first k at which the error in ∫g is at most ${error}.`,
        hint: "The error falls like 1/k², so halving it takes only √2 times the k.",
        solution: `The error is 1 − exp(−${rate}²/(2k²)), which first drops to ${error} at k = ${least}. The total variation is still 1.`,
        figure: {
          scene: "weak-convergence",
          preset: "gaussian",
          values: { g: `cos(${rate}u)`, mu: "0" },
          controls: ["k"],
        },
        reached: { k: least },
        judge: async ({ k }) =>
          verdictOn(k as number, least, 0.15 * least, ["The error is still too large.", "A smaller k would do."]),
      };
    },
  },
};
