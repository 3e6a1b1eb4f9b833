// Serves a folder on localhost as a plain static host would: node serve.mjs FOLDER [PORT]
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join, normalize } from "node:path";

const [folder, port] = process.argv.slice(2);

/** @type {Record<string, string>} */
const types = {
  ".html": "text/html; charset=utf-8",
  ".js": "text/javascript",
  ".css": "text/css",
  ".svg": "image/svg+xml",
  ".wasm": "application/wasm",
};

const server = createServer(async (request, response) => {
  try {
    const path = normalize(decodeURIComponent(new URL(request.url ?? "/", "http://localhost").pathname));
    const file = join(folder, path.endsWith("/") ? `${path}index.html` : path);
    const content = await readFile(file);
    response.writeHead(200, { "Content-Type": types[extname(file)] ?? "application/octet-stream" }).end(content);
  } catch {
    response.writeHead(404).end("Not found");
  }
});

server.on("listening", () => {
  const address = /** @type {import("node:net").AddressInfo} */ (server.address());
  console.log(`Soundrose is at http://localhost:${address.port}/ (Ctrl+C stops it)`);
});
server.once("error", (error) => {
  if (port === undefined) return server.listen(0, "127.0.0.1");
  console.error(`Port ${port} cannot be used: ${error.message}`);
  process.exitCode = 1;
});
server.listen(Number(port ?? 8080), "127.0.0.1");
