import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { gzipSync } from "node:zlib";
import { at } from "./paths.mjs";

const TYPES = {
  ".html": "text/html; charset=utf-8",
  ".js": "text/javascript",
  ".mjs": "text/javascript",
  ".css": "text/css",
  ".svg": "image/svg+xml",
  ".txt": "text/plain; charset=utf-8",
  ".woff2": "font/woff2",
  ".wasm": "application/wasm",
};

/**
 * Serves a folder on loopback. `pages` adds files by path, `prefix` puts the folder under a sub-path,
 * and `headers` gives extra headers for a path.
 */
export async function serve(
  folder,
  { port = 0, prefix = "", pages = {}, headers = () => ({}), compress = false } = {},
) {
  const server = createServer(async (request, response) => {
    try {
      // Parsing resolves every "..", and the path is not decoded again, so it stays in the folder.
      const path = new URL(request.url, "http://localhost").pathname.replace(/\/$/, "/index.html");
      if (!(path in pages) && !path.startsWith(`${prefix}/`)) throw new Error("outside");
      const content = pages[path] ?? (await readFile(join(folder, path.slice(prefix.length))));
      const encoding = compress ? { "content-encoding": "gzip" } : {};
      response.writeHead(200, {
        "content-type": TYPES[extname(path)] ?? "application/octet-stream",
        "cache-control": "no-cache",
        ...encoding,
        ...headers(path),
      });
      response.end(compress ? gzipSync(content) : content);
    } catch {
      response.writeHead(404).end("Not found");
    }
  });
  await new Promise((resolve, reject) => server.once("error", reject).listen(port, "127.0.0.1", resolve));
  const close = () => server.close().closeAllConnections();
  return { origin: `http://127.0.0.1:${server.address().port}`, pages, close };
}

if (import.meta.main) {
  const start = (port) => serve(at("dist/site"), { port });
  const { origin } = await start(Number(process.env.PORT ?? 8000)).catch(() => start(0));
  console.log(`\nThe lesson is at ${origin}/ (Ctrl+C stops it)`);
}
