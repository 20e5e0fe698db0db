import type { Picture } from "./svg.js";

/** Painted mark by mark, since a strict Content Security Policy forbids loading the SVG as an image. */
export function paint({ markup, width, height }: Picture, scale = 3): HTMLCanvasElement {
  const canvas = Object.assign(document.createElement("canvas"), { width: width * scale, height: height * scale });
  const context = canvas.getContext("2d");
  if (!context) return canvas;
  context.scale(scale, scale);
  for (const child of new DOMParser().parseFromString(markup, "image/svg+xml").documentElement.children)
    paintNode(context, child as SVGElement);
  return canvas;
}

function paintNode(context: CanvasRenderingContext2D, node: SVGElement) {
  const text = (name: string) => node.getAttribute(name) ?? "";
  const length = (name: string, otherwise = 0) => (node.hasAttribute(name) ? Number.parseFloat(text(name)) : otherwise);
  context.save();
  const transform = node instanceof SVGGraphicsElement ? node.transform.baseVal.consolidate()?.matrix : undefined;
  if (transform) context.transform(transform.a, transform.b, transform.c, transform.d, transform.e, transform.f);
  context.fillStyle = text("fill");
  if (node instanceof SVGTextElement) {
    paintText(context, node);
  } else if (node instanceof SVGPathElement) {
    const path = new Path2D(text("d"));
    context.globalAlpha = length("fill-opacity", 1);
    if (text("fill") !== "none") context.fill(path, text("fill-rule") as CanvasFillRule);
    Object.assign(context, {
      globalAlpha: length("stroke-opacity", 1),
      strokeStyle: text("stroke"),
      lineWidth: length("stroke-width"),
      lineCap: text("stroke-linecap"),
      lineJoin: text("stroke-linejoin"),
    });
    context.setLineDash((text("stroke-dasharray").match(/[\d.]+/g) ?? []).map(Number));
    if (text("stroke") !== "none") context.stroke(path);
  } else if (node instanceof SVGRectElement) {
    context.fillRect(0, 0, length("width"), length("height"));
  } else if (node.hasAttribute("viewBox")) {
    context.beginPath();
    context.rect(length("x"), length("y"), length("width"), length("height"));
    context.clip();
  } else {
    context.translate(length("x"), length("y"));
  }
  for (const child of node instanceof SVGTextElement ? [] : node.children) paintNode(context, child as SVGElement);
  context.restore();
}

function paintText(context: CanvasRenderingContext2D, node: SVGTextElement) {
  const runs = (node.children.length > 0 ? [...node.children] : [node]).map((run) => {
    context.font = `${run.getAttribute("font-weight")} ${run.getAttribute("font-size")} Helvetica, Arial, sans-serif`;
    const text = run.textContent ?? "";
    return { text, font: context.font, width: context.measureText(text).width, drop: Number(run.getAttribute("dy")) };
  });
  const share = { middle: 0.5, end: 1 }[node.getAttribute("text-anchor") ?? ""] ?? 0;
  let x = Number(node.getAttribute("x")) - share * runs.reduce((sum, run) => sum + run.width, 0);
  let y = Number(node.getAttribute("y"));
  for (const { text, font, width, drop } of runs) {
    context.font = font;
    y += drop;
    context.fillText(text, x, y);
    x += width;
  }
}
