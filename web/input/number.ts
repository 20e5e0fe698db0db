export type DecimalMark = "." | ",";

const PLAIN = /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i;
const GROUPED = {
  ".": /^[+-]?[1-9]\d{0,2}((,\d{3})+|(,\d\d)+,\d{3})(\.\d*)?$/,
  ",": /^[+-]?[1-9]\d{0,2}(\.\d{3})+(,\d*)?$/,
};

function tidy(text: string): string {
  return text
    .trim()
    .replace(/[！-～]/g, (wide) => wide.normalize("NFKC"))
    .replace(/[−–]/g, "-")
    .replace(/(?<=^[+-]?\d{1,3}(?:[\s'’]\d{3})*)[\s'’](?=\d{3}(?!\d))/g, "")
    .replace(/(?<=[\d.])(?:d(?=[+-]?\d)|\s*[×x*]\s*10\^)/i, "e");
}

/** The number that the text is under this decimal mark, or NaN. */
function readNumber(text: string, mark: DecimalMark): number {
  if (PLAIN.test(text) && (mark === "." || !text.includes("."))) return Number(text);
  const clean = tidy(text);
  if (clean.endsWith("%")) return Number(`${readNumber(clean.slice(0, -1).replace(/%/g, "?"), mark)}e-2`);
  const fraction = /^([+-]?[1-9]\d*)\/([1-9]\d*)$/.exec(clean);
  if (fraction) return Number(fraction[1]) / Number(fraction[2]);
  const ungrouped = GROUPED[mark].test(clean) ? clean.replaceAll(mark === "." ? "," : ".", "") : clean;
  if (mark === "," && ungrouped.includes(".")) return Number.NaN;
  const pointed = mark === "," ? ungrouped.replace(",", ".") : ungrouped;
  return PLAIN.test(pointed) ? Number(pointed) : Number.NaN;
}

export const isNumeric = (text: string) => !Number.isNaN(readNumber(text, ".")) || !Number.isNaN(readNumber(text, ","));

/** The decimal mark that the text proves, if it is a number under only one. */
export function provenMark(text: string): DecimalMark | undefined {
  if (!/[.,]/.test(text)) return undefined;
  const [point, comma] = [readNumber(text, "."), readNumber(text, ",")];
  if (Number.isNaN(point) === Number.isNaN(comma)) return undefined;
  return Number.isNaN(comma) ? "." : ",";
}

/**
 * Reads one number. `mark` settles texts such as 1,234; without it a point is a decimal point, and
 * a comma that could be either is refused.
 */
export function parseNumber(text: string, mark?: DecimalMark): number {
  if (mark !== "," && PLAIN.test(text) && Number.isFinite(Number(text))) return Number(text);
  const shown = `“${text.length > 30 ? `${text.slice(0, 30)}…` : text}”`;
  if (text.trim() === "") throw new Error("A number is missing.");
  if (!isNumeric(text)) throw new Error(`${shown} is not a number.`);
  const chosen = provenMark(text) ?? mark;
  if (!chosen && text.includes(",")) {
    throw new Error(
      `${shown} could be ${readNumber(text, ",")} or ${readNumber(text, ".")}. Write it with a decimal point, or with no comma.`,
    );
  }
  const value = readNumber(text, chosen ?? ".");
  if (!Number.isFinite(value)) throw new Error(`${shown} is too large a number.`);
  return value;
}
