const SVG = "http://www.w3.org/2000/svg";
const PAINT = [
  "fill",
  "fill-opacity",
  "fill-rule",
  "stroke",
  "stroke-width",
  "stroke-opacity",
  "stroke-dasharray",
  "stroke-linecap",
  "stroke-linejoin",
  "shape-rendering",
];
const TYPE = ["fill", "font-size", "font-weight"];

/** A copy that carries its own look, as attributes that drawing programs and LaTeX converters read. */
function selfContained(plot: SVGElement): SVGElement {
  const copy = plot.cloneNode(true) as SVGElement;
  const copies = copy.querySelectorAll("*");
  for (const [index, original] of plot.querySelectorAll("*").entries()) {
    const style = getComputedStyle(original);
    const names = original instanceof SVGTextContentElement ? TYPE : PAINT;
    for (const name of names)
      copies[index]?.setAttribute(name, style.getPropertyValue(name).replace(/calc\((.*)\)/, "$1"));
    copies[index]?.removeAttribute("class");
  }
  for (const name of ["class", "role", "aria-label"]) copy.removeAttribute(name);
  copy.setAttribute("overflow", "visible");
  return copy;
}

export interface Picture {
  markup: string;
  width: number;
  height: number;
}

/** A figure's plots, as they are laid out, in one SVG. */
export function pictureOf(shell: HTMLElement, title: string): Picture {
  const plots = [...shell.querySelectorAll<SVGSVGElement>("svg.plot")];
  const boxes = plots.map((plot) => plot.getBoundingClientRect());
  const zoom = (boxes[0]?.width ?? 1) / (plots[0]?.width.baseVal.value ?? 1);
  const [left, top] = [Math.min(...boxes.map((box) => box.left)), Math.min(...boxes.map((box) => box.top))];
  const margin = 8;
  const width = Math.ceil((Math.max(...boxes.map((box) => box.right)) - left) / zoom) + 2 * margin;
  const height = Math.ceil((Math.max(...boxes.map((box) => box.bottom)) - top) / zoom) + 2 * margin;

  const make = (
    name: string,
    attributes: Record<string, string | number>,
    element = document.createElementNS(SVG, name),
  ) => {
    for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, String(value));
    return element;
  };
  const root = make("svg", {
    width,
    height,
    viewBox: `0 0 ${width} ${height}`,
    "font-family": "Helvetica, Arial, sans-serif",
  });
  root.append(
    Object.assign(make("title", {}), { textContent: title }),
    make("rect", { width, height, fill: getComputedStyle(shell).backgroundColor }),
  );
  for (const [index, plot] of plots.entries()) {
    const box = boxes[index] ?? new DOMRect();
    root.append(
      make("svg", { x: margin + (box.left - left) / zoom, y: margin + (box.top - top) / zoom }, selfContained(plot)),
    );
  }
  const markup = new XMLSerializer().serializeToString(root).replace(/<!--.*?-->/g, "");
  // XML has no way to write most control characters.
  return { markup: markup.replace(/[^\P{Cc}\t\n\r]/gu, "�"), width, height };
}
