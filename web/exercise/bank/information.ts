import { fixed, significant } from "../../plot/format.js";
import { type Exercise, normal } from "../problem.js";

const terms = (p: number[], q: number[], total: number) =>
  p.map((each, index) => `${each}/${total}·log(${each}/${q[index]})`).join(" + ");

export const information: Record<string, Exercise> = {
  "kl-discrete": {
    title: "A divergence by hand",
    kind: "compute",
    async make(pick, lab) {
      const [a, b, c] = [pick(3, 4), pick(3, 4), pick(1, 2)];
      const [p, q] = [
        [a, b, 10 - a - b],
        [9 - c, c, 1],
      ];
      const { kl, reverseKl } = await lab.divergences({ p, q });
      return {
        kind: "compute",
        prompt: `Let P = (${p.map((each) => each / 10).join(", ")}) and Q = (${q.map((each) => each / 10).join(", ")}). What is KL(P‖Q), in nats?`,
        hint: "Average log(P/Q) under P.",
        solution: `KL(P‖Q) = ${terms(p, q, 10)} = ${significant(kl, 4)}. The other way round it is ${significant(reverseKl, 4)}.`,
        marking: {
          answer: kl,
          tolerance: 0.005,
          relative: true,
          quantity: "nats",
          slips: [{ name: "reversed", value: reverseKl }],
        },
      };
    },
  },

  "huffman-length": {
    title: "The length of the best code",
    kind: "compute",
    async make(pick, lab) {
      const small = [pick(15, 25), pick(10, 18), pick(5, 10), pick(2, 5)];
      const weights = [small.reduce((rest, each) => rest - each, 100), ...small];
      const { meanLength, entropy, codes } = await lab.huffman({ weights });
      return {
        kind: "compute",
        prompt: `Five letters have probabilities ${weights.map((each) => each / 100).join(", ")}. How many bits a letter does Huffman’s code use on average?`,
        hint: "Merge the two smallest probabilities until one is left. A letter’s length is the number of merges that it takes part in.",
        solution: `The lengths are ${codes.map((code) => code.length).join(", ")}, and their mean is ${fixed(meanLength, 2)} bits. The entropy is ${fixed(entropy)}.`,
        marking: {
          answer: meanLength,
          tolerance: 0.005,
          slips: [{ name: "That is the entropy. A code with whole bits needs a little more.", value: entropy }],
        },
      };
    },
  },

  "reach-floor": {
    title: "Find the posterior without Bayes’ rule",
    kind: "goal",
    async make(pick, lab) {
      const [y, noise] = [pick(1.2, 2.6, 0.2), pick(0.5, 1, 0.1)];
      const target = { prior: normal(0, 1), forward: ["u"], y: [y], noiseSd: noise };
      const { means, sds } = await lab.gammaSweep({ A: [[1]], y: [y], gammas: [noise] });
      const [mean = 0, sd = 1] = [means[0]?.[0], sds[0]?.[0]];
      return {
        kind: "goal",
        prompt: "Drag the candidate until its objective is within 0.02 nats of the floor.",
        hint: "Get the mean right first, and then the width.",
        solution: `The gap is KL(p‖posterior), so it closes only at the posterior: mean ${fixed(mean)} and standard deviation ${fixed(sd)}.`,
        figure: {
          scene: "variational-bayes",
          values: { y: String(y), noise: String(noise) },
          controls: ["mean", "sd"],
        },
        reached: { mean, sd },
        async judge(state) {
          const { klToPosterior } = await lab.variationalTerms({
            target,
            mean: state.mean as number,
            sd: state.sd as number,
            blend: 0,
          });
          return { correct: klToPosterior <= 0.02, message: `The gap is ${significant(klToPosterior, 2)} nats.` };
        },
      };
    },
  },
};
