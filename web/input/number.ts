export type DecimalMark = "." | ",";

export const quoted = (text: string) => `“${text.length > 30 ? `${text.slice(0, 30)}…` : text}”`;

/** A number depends on which mark is the decimal one. */
export class MarkError extends Error {}

const PLAIN = /^[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i;
const GROUPED = {
  ".": /^[+-]?[1-9]\d{0,2}((,\d{3})+|(,\d\d)+,\d{3})(\.\d*)?$/,
  ",": /^[+-]?[1-9]\d{0,2}(\.\d{3})+(,\d*)?$/,
};

/** Digits and marks alone need no tidying, and a longer text is no number that tidying would help. */
const isTidy = (text: string) => text.length > 100 || /^[-+]?[\d.,]*$/.test(text);

const CODES = "USD|EUR|GBP|JPY|CNY|RMB|CHF|CAD|AUD|NZD|SEK|NOK|DKK|PLN|CZK|HUF|INR|BRL|MXN|ZAR|KRW|RUB|HKD|SGD|TRY";
/** Letters are a currency only where a space sets them apart, or "R2" and "EUR1" would be numbers. */
const WORDS = `${CODES}|[Kk]r\\.?|Rs\\.?|Rp|RM|Fr\\.|Ft|lei`;
const SIGNS = "[A-Z]{0,3}\\p{Sc}|zł|Kč|руб\\.?|[円元원]";
const CURRENCY = new RegExp(
  `(?<=^[-+(]?)(?:(?:${SIGNS})\\s*|(?:${WORDS})\\s+)|(?:\\s*(?:${SIGNS})|\\s+(?:${WORDS}))(?=\\)?$)`,
  "u",
);

/** The currency that an amount is written with, if any. */
export const currencyOf = (text: string) =>
  isTidy(text) ? undefined : CURRENCY.exec(text.replace("−", "-"))?.[0].trim();

/** Accountants put a loss in brackets, and write 5,- for a round sum. */
function withoutCurrency(text: string): string {
  const amount = text.replace(CURRENCY, "");
  return amount === text ? text : amount.replace(/^\((.*)\)$/, "-$1").replace(/(?<=\d)[.,]-+$/, "");
}

function tidy(text: string): string {
  if (isTidy(text)) return text;
  const narrow = text
    .trim()
    .replace(/[！-～]/g, (wide) => wide.normalize("NFKC"))
    .replace(/[−–]/g, "-");
  return withoutCurrency(narrow)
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

export const isNumeric = (text: string) => /[\d０-９]/.test(text) && !Number.isNaN(roughNumber(text));

/** A number under whichever mark reads it, this one first, or NaN. For guesses, which cannot refuse. */
export function roughNumber(text: string, mark: DecimalMark = "."): number {
  const value = readNumber(text, mark);
  return Number.isNaN(value) ? readNumber(text, mark === "." ? "," : ".") : value;
}

/** The decimal mark that the text proves, if it is a number under only one. */
export function provenMark(text: string): DecimalMark | undefined {
  if (!/[.,]/.test(text)) return undefined;
  const [point, comma] = [readNumber(text, "."), readNumber(text, ",")];
  if (Number.isNaN(point) && Number.isNaN(comma)) return undefined;
  // Those who put these signs first all write a decimal point, so $1,200 is no riddle.
  if (!Number.isNaN(point) && !Number.isNaN(comma)) return /^[-−(]?(US)?[$£¥₹].*,/.test(text) ? "." : undefined;
  return Number.isNaN(comma) ? "." : ",";
}

/**
 * Reads one number. `mark` settles texts such as 1,234; without it a point is a decimal point, and
 * a comma that could be either is refused. So is the point of 1.200 €, and any that `mayGroup`.
 */
export function parseNumber(text: string, mark?: DecimalMark, mayGroup = false): number {
  const quick = mark === "," ? readNumber(text, ",") : PLAIN.test(text) ? Number(text) : Number.NaN;
  if (Number.isFinite(quick) && (mark === "," ? isTidy(text) : !mayGroup)) return quick;
  const shown = quoted(text);
  if (text.trim() === "") throw new Error("A number is missing.");
  if (!isNumeric(text)) throw new Error(`${shown} is not a number.`);
  const chosen = provenMark(text) ?? mark;
  const [comma, point] = [readNumber(text, ","), readNumber(text, ".")];
  if (!chosen && comma !== point && (mayGroup || text.includes(",") || /[^$£¥₹]/.test(currencyOf(text) ?? ""))) {
    const advice = text.includes(",")
      ? "with a decimal point, or with no comma"
      : `with ${mayGroup ? "a fourth decimal" : "no currency"}, or with no point`;
    throw new MarkError(`${shown} could be ${comma} or ${point}. Write it ${advice}.`);
  }
  const value = chosen === "," ? comma : point;
  if (!Number.isFinite(value)) throw new Error(`${shown} is too large a number.`);
  return value;
}
