// Serves a folder on the loopback address, and can hold back or refuse chosen files.
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";

/** @type {Record<string, string>} */
const TYPES = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
  ".svg": "image/svg+xml",
  ".wasm": "application/wasm",
  ".webp": "image/webp",
};

/** @param {string} folder */
export async function serve(folder) {
  /** @type {Map<string, () => Promise<number>>} Each gives a status, when it is ready to. */
  const rules = new Map();
  const server = createServer(async (request, response) => {
    const path = new URL(request.url ?? "", "http://localhost").pathname.replace(
      /\/$/,
      "/index.html",
    );
    const status = (await rules.get(path)?.()) ?? 200;
    const content = status === 200 ? await readFile(join(folder, path)).catch(() => null) : "";
    response.writeHead(content === null ? 404 : status, {
      "content-type": TYPES[extname(path)] ?? "text/plain",
      "cache-control": "no-store",
    });
    response.end(content);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    url: `http://127.0.0.1:${/** @type {any} */ (server.address()).port}/`,

    /**
     * Answers requests for a file with an error, until the returned function is called.
     * @param {string} path
     */
    refuse(path) {
      rules.set(path, async () => 503);
      return () => rules.delete(path);
    },

    /**
     * Leaves requests for a file unanswered, until `release` is called.
     * @param {string} path
     */
    hold(path) {
      /** @type {(status?: number) => void} */
      let release = () => {};
      const released = new Promise((resolve) => {
        release = (status = 200) => resolve(status);
      });
      const requested = new Promise((resolve) => {
        rules.set(path, () => {
          resolve(undefined);
          return released;
        });
      });
      return { requested, release };
    },

    close() {
      server.closeAllConnections();
      server.close();
    },
  };
}
