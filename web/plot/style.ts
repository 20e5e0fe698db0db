import { noChange } from "lit";
import { Directive, directive, type ElementPart } from "lit/directive.js";

type Pixels = Record<string, number>;

class PixelStyle extends Directive {
  render(_lengths: Pixels) {
    return noChange;
  }

  override update(part: ElementPart, [lengths]: [Pixels]) {
    for (const [name, value] of Object.entries(lengths)) {
      (part.element as HTMLElement).style.setProperty(name, `${value}px`);
    }
    return noChange;
  }
}

/** Sets lengths through the CSSOM: a strict Content Security Policy forbids the style attribute. */
export const pixels = directive(PixelStyle);
