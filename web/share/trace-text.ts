import { SANS, type Sheet, svgNode } from "./sheet.js";

const MONO = "Courier New, Courier, monospace";
const SERIF = "Times New Roman, Times, serif";
const CAPTION = { size: 13.5, leading: 20, gap: 8 };

const lettersOf = (text: string) => [...new Intl.Segmenter().segment(text)];

/** The stretch of a text on each line that the browser gave it, without the spaces at its ends. */
function linesOf(node: Text): Range[] {
  const lines: Range[] = [];
  let lineMiddle = Number.NEGATIVE_INFINITY;
  for (const { segment, index } of lettersOf(node.data)) {
    if (segment.trim() === "") continue;
    const letter = new Range();
    letter.setStart(node, index);
    letter.setEnd(node, index + segment.length);
    // Safari also gives the first letter of a line an empty box on the line before.
    const box = [...letter.getClientRects()].at(-1);
    if (!box) continue;
    if (box.top > lineMiddle) {
      lines.push(letter);
      lineMiddle = box.top + box.height / 2;
    } else lines.at(-1)?.setEnd(node, letter.endOffset);
  }
  return lines;
}

/** Each line keeps its length on the screen, so it meets its neighbours in whatever font the reader has. */
export function traceText(node: Text, style: CSSStyleDeclaration, sheet: Sheet) {
  const { color, fontFamily, fontSize, fontWeight } = style;
  const ascent = sheet.measure("", `${fontWeight} ${fontSize} ${fontFamily}`).fontBoundingBoxAscent;
  const look = {
    fill: color,
    "font-size": fontSize,
    "font-weight": fontWeight,
    ...(fontFamily.includes("monospace") && { "font-family": MONO }),
  };
  for (const line of linesOf(node)) {
    const box = sheet.place(line);
    const place = { x: box.x, y: box.y + ascent, textLength: box.width, lengthAdjust: "spacingAndGlyphs" };
    sheet.add(svgNode("text", { ...place, ...look }, line.toString().replace(/\s+/g, " ")), box);
  }
}

/** A MathML symbol or number, whose box fits its ink. */
export function traceToken(token: Element, sheet: Sheet) {
  const { color, fontSize } = getComputedStyle(token);
  const text = token.textContent ?? "";
  const box = sheet.place(token);
  const size = Number.parseFloat(fontSize);
  // No letter stretches to a matrix's height, so its brackets are drawn.
  if (text === "[" || text === "]") {
    const [spine, serif] = text === "[" ? [box.left + size / 6, size / 4] : [box.right - size / 6, -size / 4];
    const d = `M${(spine + serif).toFixed(1)},${box.top.toFixed(1)}h${-serif}v${box.height.toFixed(1)}h${serif}`;
    return sheet.add(svgNode("path", { d, fill: "none", stroke: color, "stroke-width": size / 16 }), box);
  }
  const isVariable = token.matches("mi:not([mathvariant=normal])") && [...text].length === 1;
  const slant = isVariable ? "italic" : "normal";
  const ink = sheet.measure(text, `${slant} ${fontSize} ${SERIF}`);
  const y = box.y + (box.height + ink.actualBoundingBoxAscent - ink.actualBoundingBoxDescent) / 2;
  const look = { fill: color, "font-size": fontSize, "font-style": slant, "font-family": SERIF };
  sheet.add(svgNode("text", { x: box.x + box.width / 2, y, "text-anchor": "middle", ...look }, text), box);
}

/** Breaks between words, and inside one only if it is longer than a line. */
function wrapped(paragraph: string, fits: (line: string) => boolean): string[] {
  const lines = [""];
  for (const word of paragraph.match(/\S+\s*/g) ?? []) {
    for (const piece of fits(word.trim()) ? [word] : lettersOf(word).map(({ segment }) => segment)) {
      const last = lines.pop() ?? "";
      lines.push(...(last === "" || fits((last + piece).trim()) ? [last + piece] : [last, piece]));
    }
  }
  return lines.map((line) => line.trim());
}

/** Plain text under all that is on the sheet. */
export function writeCaption(caption: string, fill: string, sheet: Sheet) {
  const { size, leading, gap } = CAPTION;
  const fits = (line: string) => sheet.measure(line, `${size}px ${SANS}`).width <= sheet.width;
  let y = sheet.height + gap;
  for (const line of caption
    .trim()
    .split("\n")
    .flatMap((paragraph) => wrapped(paragraph, fits))) {
    y += leading;
    if (line)
      sheet.add(svgNode("text", { y, fill, "font-size": `${size}px` }, line), { right: 0, bottom: y + gap / 2 });
  }
}
