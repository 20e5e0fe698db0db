import type { HuffmanCode } from "../../engine/generated/calls.js";
import { fixed } from "../../plot/format.js";
import type { Plot } from "../../plot/plot.js";
import type { Point } from "../../plot/scale.js";
import { through } from "../../plot/shapes.js";

export const LARGEST_TREE = 16;

/** Huffman's tree after some of its merges, with the root on the left and the letters on the right. */
export function drawTree(
  plot: Plot,
  { codes, merges }: HuffmanCode,
  probabilities: number[],
  names: string[],
  steps: number,
) {
  const letters = codes.length;
  plot.bare({ domain: [0, 1] }, { domain: [letters - 0.4, -0.6] });
  if (letters > LARGEST_TREE) return plot.notice(`The tree is drawn for up to ${LARGEST_TREE} letters.`);

  const order = codes.map((_, letter) => letter).sort((a, b) => ((codes[a] ?? "") < (codes[b] ?? "") ? -1 : 1));
  const longest = Math.max(...codes.map((code) => code.length));
  const edge = plot.x.toValue(plot.width - 84 - 7.5 * longest);
  const nodes = codes.map((_, letter) => ({ row: order.indexOf(letter), height: 0, letters: [letter] }));
  for (const { zero, one } of merges) {
    const pair = [nodes[zero], nodes[one]].filter((node) => node !== undefined);
    nodes.push({
      row: pair.reduce((sum, node) => sum + node.row, 0) / 2,
      height: 1 + Math.max(...pair.map((node) => node.height)),
      letters: pair.flatMap((node) => node.letters),
    });
  }
  const place = (node: number): Point => [
    edge - ((edge - 0.07) * (nodes[node]?.height ?? 0)) / (nodes.at(-1)?.height || 1),
    nodes[node]?.row ?? 0,
  ];

  const known: string[] = codes.map(() => (letters === 1 ? "0" : ""));
  for (const [step, merge] of merges.slice(0, steps).entries()) {
    const [x, y] = place(letters + step);
    const role = step === steps - 1 && steps < merges.length ? "posterior" : "muted";
    for (const [bit, child] of [merge.zero, merge.one].entries()) {
      plot.line(through([x, y], [x, place(child)[1]], place(child)), role, "solid thin");
      plot.text([plot.x.toValue(plot.x.toPixel(x) + 11), place(child)[1]], String(bit), "posterior");
      for (const letter of nodes[child]?.letters ?? []) known[letter] = bit + (known[letter] ?? "");
    }
  }
  for (const [step, { probability }] of merges.slice(0, steps).entries()) {
    plot.dots(through(place(letters + step)), "own", "", 3);
    if (letters <= 8) plot.label(place(letters + step), fixed(probability, 2), "muted", "above");
  }
  for (const [letter, name] of names.entries()) {
    const at = (offset: number): Point => [plot.x.toValue(plot.x.toPixel(edge) + offset), place(letter)[1]];
    plot.text(at(13), name, "own");
    plot.text(at(28), fixed(probabilities[letter], 2), "muted", "start");
    plot.text(at(66), known[letter] ?? "", "posterior", "start");
  }
  return undefined;
}
