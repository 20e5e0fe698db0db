import { html, svg } from "lit";

/** What a curve stands for. Each has one colour and one line style in every figure. */
export type Role = "prior" | "likelihood" | "posterior" | "truth" | "moment" | "reverse" | "laplace" | "own" | "muted";

const SUBSCRIPT = /_\{([^}]*)\}/;
const SUBSCRIPTS = new RegExp(SUBSCRIPT, "g");

/** Text with subscripts written as d_{TV}. */
export const rich = (text: string) =>
  text.split(SUBSCRIPT).map((part, index) => (index % 2 ? html`<sub>${part}</sub>` : part));

export const richSvg = (text: string) =>
  text
    .split(SUBSCRIPT)
    .map((part, index) =>
      index % 2 ? svg`<tspan class="sub" dy="3">${part}</tspan>` : svg`<tspan dy=${index ? -3 : 0}>${part}</tspan>`,
    );

export const plain = (text: string) => text.replace(SUBSCRIPTS, "_$1");

const KEYED = /(\[[^[\]|]*\|\w+\])/g;

export const uncoloured = (text: string) => plain(text.replace(KEYED, (keyed) => keyed.slice(1, keyed.indexOf("|"))));

/** Prose in which [words|role] take the colour of their curve. */
export const coloured = (text: string) =>
  text.split(KEYED).map((part, index) => {
    const [words = "", role] = part.slice(1, -1).split("|");
    return index % 2 ? html`<span class="key ${role}">${rich(words)}</span>` : rich(part);
  });

/** Near enough to lay labels out without measuring them. */
export const widthOf = (text: string, size = 12.5) => [...text.replace(/_\{|\}/g, "")].length * size * 0.53;
