// What an edit did to the lines of a text, so that choices about rows can follow them.

const SAMPLED_CHARACTERS = 100_000;

const linesOf = (text: string) => text.split(/\r\n?|\n/);

/** Whether a text is another one, and not an edit: fewer than half of the lines are the same. */
export function isAnotherText(before: string, after: string): boolean {
  const [old = [], now = []] = [before, after].map((text) =>
    linesOf(text.slice(0, SAMPLED_CHARACTERS)).filter(Boolean),
  );
  const kept = new Set(old);
  return 2 * now.filter((line) => kept.has(line)).length < Math.max(1, Math.min(old.length, now.length));
}

/** Where each line went, counted from 1. A line that was deleted went nowhere. */
export function lineMoves(before: string, after: string): (line: number) => number | undefined {
  const [old, now] = [linesOf(before), linesOf(after)];
  const shorter = Math.min(old.length, now.length);
  let [head, tail] = [0, 0];
  while (head < shorter && old[head] === now[head]) head++;
  while (head + tail < shorter && old.at(-1 - tail) === now.at(-1 - tail)) tail++;
  return (line) => {
    if (line <= head || old.length === now.length) return line;
    if (line > old.length - tail) return line + now.length - old.length;
    return now.indexOf(old[line - 1] ?? "", head) + 1 || undefined;
  };
}
