export const SANS = "Helvetica, Arial, sans-serif";

type Attributes = Record<string, string | number>;
type Reach = Pick<DOMRect, "right" | "bottom">;

const rounded = (value: string | number) => (typeof value === "number" ? Math.round(value * 100) / 100 : value);

export function withAttributes<Node extends Element>(node: Node, attributes: Attributes): Node {
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, String(rounded(value)));
  return node;
}

export function svgNode(name: string, attributes: Attributes, text = ""): SVGElement {
  const node = document.createElementNS("http://www.w3.org/2000/svg", name);
  node.textContent = text;
  return withAttributes(node, attributes);
}

/** A picture in the making. Its origin is the stage's corner, and it grows to hold what is put on it. */
export class Sheet {
  readonly marks: SVGElement[] = [];
  width = 0;
  height = 0;
  private readonly origin: DOMRect;
  /** Projector mode and slide decks scale the figure on the screen. */
  private readonly zoom: number;
  private readonly ruler = document.createElement("canvas").getContext("2d");

  constructor(stage: Element) {
    this.origin = stage.getBoundingClientRect();
    this.zoom = this.origin.width / Number.parseFloat(getComputedStyle(stage).width) || 1;
  }

  /** Where something on the screen lies on the sheet. */
  place(source: Element | Range): DOMRect {
    const { origin, zoom } = this;
    const { x, y, width, height } = source.getBoundingClientRect();
    return new DOMRect((x - origin.x) / zoom, (y - origin.y) / zoom, width / zoom, height / zoom);
  }

  add(mark: SVGElement, reach: Reach) {
    this.marks.push(mark);
    this.growTo(reach);
  }

  growTo({ right, bottom }: Reach) {
    this.width = Math.max(this.width, right);
    this.height = Math.max(this.height, bottom);
  }

  measure(text: string, font: string): TextMetrics {
    if (!this.ruler) throw new Error("This browser cannot measure text, so it cannot make a picture.");
    this.ruler.font = font;
    return this.ruler.measureText(text);
  }
}
