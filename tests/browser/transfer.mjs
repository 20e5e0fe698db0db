import { at } from "../../scripts/paths.mjs";
import { serve } from "../../scripts/serve.mjs";

/** The gzipped bytes of everything that the lesson asks for before its first figure is live. */
export async function transferToFirstFigure(browser) {
  const server = await serve(at("dist/site"), { compress: true });
  const page = await browser.newPage({ viewport: { width: 1280, height: 800 } });
  await page.addInitScript(() => addEventListener("posterior-lab-render", () => (window.liveAt ??= performance.now())));
  await page.goto(server.origin);
  await page.waitForFunction("window.liveAt");
  await page.waitForLoadState("networkidle");
  const bytes = await page.evaluate(() =>
    performance
      .getEntries()
      .filter((entry) => entry.name.startsWith("http") && entry.startTime < window.liveAt)
      .reduce((sum, entry) => sum + entry.encodedBodySize, 0),
  );
  await page.close();
  server.close();
  return bytes;
}
