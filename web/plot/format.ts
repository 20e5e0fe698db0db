const SUPERSCRIPTS = "⁰¹²³⁴⁵⁶⁷⁸⁹";

export const superscript = (power: number) =>
  String(power)
    .replace("-", "⁻")
    .replace(/\d/g, (digit) => SUPERSCRIPTS.charAt(Number(digit)));

type Maybe = number | null | undefined;

export const AWAITED = "–";

/** What a number that is not finite shows as: a dash while it is awaited, "none" if it does not exist. */
function special(value: Maybe): string {
  if (value === undefined) return AWAITED;
  if (value === null || Number.isNaN(value)) return "none";
  return value > 0 ? "∞" : "−∞";
}

const isReal = (value: Maybe): value is number => Number.isFinite(value);
const withMinus = (text: string) => (/^-[0.]*$/.test(text) ? text.slice(1) : text.replace("-", "−"));

/** To a number of decimals, and never in powers of ten. */
export const inFull = (value: number, decimals: number) => withMinus(value.toFixed(decimals));

export function scientific(value: number, digits: number): string {
  const [mantissa = "", power] = value.toExponential(Math.max(digits - 1, 0)).split("e");
  const scale = `10${superscript(Number(power))}`;
  return mantissa === "1" ? scale : `${withMinus(mantissa)}×${scale}`;
}

/** To a number of decimals, for a quantity such as a slope, of which a very small value means none. */
export function rounded(value: Maybe, decimals: number): string {
  if (!isReal(value)) return special(value);
  return Math.abs(value) >= 1e6 ? scientific(value, 3) : inFull(value, decimals);
}

/** Below this, a result of order one is the rounding of a zero. */
const ROUNDING = 1e-13;

/** To a number of decimals, so that columns do not jitter, unless those would hide the value. */
export function fixed(value: Maybe, decimals = 3): string {
  const isHidden = isReal(value) && Math.abs(value) < 10 ** -decimals && Math.abs(value) > ROUNDING;
  return isHidden ? significant(value, 2) : rounded(value, decimals);
}

/** To a number of significant digits. */
export function significant(value: Maybe, digits = 3): string {
  if (!isReal(value)) return special(value);
  if (value === 0) return "0";
  const size = Math.abs(Number(value.toPrecision(digits)));
  if (size < 1e-3 || size >= 1e6) return scientific(value, Math.min(digits, 3));
  return rounded(value, Math.max(0, digits - 1 - Math.floor(Math.log10(size))));
}

/** To four decimals, and in powers of ten where those would all be zero. */
export const probability = (value: Maybe) =>
  isReal(value) && value > 0 && value < 1e-4 ? scientific(value, 2) : fixed(value, 4);

/** To the digits that mean something beside a spread of this size. */
export function beside(value: Maybe, spread: Maybe, digits = 3): string {
  if (!isReal(value) || !isReal(spread) || spread <= 0) return significant(value, digits + 1);
  const decimals = digits - 1 - Math.floor(Math.log10(spread));
  const shown = decimals + 1 + Math.floor(Math.log10(Math.abs(value)));
  // An exact fit leaves a spread of rounding errors, and its last digits are such errors too.
  if (shown >= 15) {
    const cleaned = Number(value.toPrecision(13));
    const isPlain = Math.abs(cleaned) >= 1e-3 && Math.abs(cleaned) < 1e6;
    return isPlain
      ? withMinus(String(cleaned))
      : scientific(cleaned, cleaned.toExponential().replace(/e.*|\D/g, "").length);
  }
  // A power of ten would not shorten a number that is known to its units.
  if (Math.abs(value) >= 1e6 && decimals >= 0) return inFull(value, decimals);
  if (decimals <= 13 && Math.abs(value) < 1e6 && (decimals <= 6 || Math.abs(value) >= 1e-3))
    return rounded(value, Math.max(decimals, 0));
  return shown < 1 ? "0" : scientific(value, shown);
}

const { format: grouped } = new Intl.NumberFormat("en-US");

export const count = (value: Maybe) => (isReal(value) ? grouped(value) : special(value));

/** A vector as (a, b), or its one entry alone. */
export function tuple(
  values: readonly number[] | null | undefined,
  show: (value: number, index: number) => string = (value) => fixed(value),
): string {
  if (!values) return special(values);
  const text = values.map(show).join(", ");
  return values.length === 1 ? text : `(${text})`;
}

/** Where a point of a distribution is, to follow “has”. */
export const placed = (name: string, point: readonly number[] | null) =>
  point ? `its ${name} at ${tuple(point)}` : `no ${name}`;
