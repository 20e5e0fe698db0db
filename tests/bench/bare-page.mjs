// The least that any figure must do in a step, as a yardstick for the host.

const PATHS = 6;

export const BARE_PAGE = `<!doctype html><title>Bare page</title>
  <svg width="700" height="600">${'<path fill="none" stroke="red" stroke-width="2" />'.repeat(PATHS)}</svg>
  <p>${"<output>0</output> ".repeat(5)}<input type="range">`;

/** Runs in the page. Moves six curves, five numbers and a slider, with no engine and no framework. */
export async function dragBarePage(steps) {
  const times = [];
  for (let step = 0; step < steps; step++) {
    const began = performance.now();
    for (const [index, path] of document.querySelectorAll("path").entries()) {
      const heightAt = (x) => Math.round(300 + 250 * Math.sin((x + step) / 9 + index));
      path.setAttribute("d", `M${Array.from({ length: 70 }, (_, x) => `${10 * x},${heightAt(x)}`).join("L")}`);
    }
    for (const output of document.querySelectorAll("output")) output.firstChild.data = Math.sin(step).toFixed(3);
    document.querySelector("input").value = step;
    times.push((await window.endOfPaint()) - began);
  }
  return times;
}
