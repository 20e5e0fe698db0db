// Units, in a row of their own or after a number.

import { isNumeric, roughNumber } from "./number.js";

const UNIT =
  "[nµμumcdhkMG]?(?:m|s|g|l|L|Hz|Pa|bar|N|J|Wh?|e?V|A|K|mol|M|Ω|[oO]hm|rad)|°[CF]?|deg[CF]?|%|sec|min|hrs?|ft|in|lbs?|psi|rpm|ppm|dB|a\\.?u\\.?|USD|EUR|\\p{Sc}" +
  "|(?:(?:centi|milli|kilo)?(?:second|met(?:er|re)|gram|lit(?:er|re))|minute|hour|day|year|degree|volt|count)s?" +
  "|(?:degrees )?(?:[cC]elsius|[fF]ahrenheit|[kK]elvin)";
const POWER = "(?:\\^?-?[1-3]|[²³])?";
/** R prints its types, such as <dbl>, where units would stand. */
export const UNITS = new RegExp(
  `^(?:[([].*[)\\]]|<\\w+>|(?:1/)?(?:${UNIT})${POWER}(?:[/*· ](?:${UNIT}|h)${POWER})*)$`,
  "u",
);

/** An error, a footnote's mark, a multiplier, or a word that stands apart. "1st" and "3b" have none. */
const OTHER_SUFFIX = /^(?: ?(?:(?:±|\+\/?-) ?\d.*|[*†‡'"′″]+|[khB]|[bm]n)| \p{Ll}+\.?)$/u;

/** The parts of a cell such as 12 kg, 120k or 2.1±0.1. */
export function suffixed(cell: string): { value: number; suffix: string } | undefined {
  const [, number = "", rest = ""] = /^([-+−]?\p{Sc}?[\d.,]*\d)([^\d.,].{0,30})$/u.exec(cell) ?? [];
  const suffix = rest.trim();
  const isSuffix = isNumeric(number) && !isNumeric(cell) && (UNITS.test(suffix) || OTHER_SUFFIX.test(rest));
  return isSuffix ? { value: roughNumber(number), suffix } : undefined;
}
