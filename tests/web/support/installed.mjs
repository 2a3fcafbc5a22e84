// Installs the package's tarball in a new project outside the checkout, as a user would.
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

export const project = mkdtempSync(join(tmpdir(), "pellucid-web-"));
process.on("exit", () => rmSync(project, { recursive: true, force: true }));

/**
 * Writes a file in the project, and returns its path.
 * @param {string} name
 * @param {string | Uint8Array} content
 */
export function write(name, content) {
  writeFileSync(join(project, name), content);
  return join(project, name);
}

/**
 * Runs a program in the project, and returns its output. Throws if it fails.
 * @param {string} program
 * @param {string[]} words
 * @param {Uint8Array | Uint8ClampedArray} [input]
 */
export function run(program, words, input) {
  return execFileSync(program, words, { cwd: project, input, maxBuffer: 2 ** 28, stdio: "pipe" });
}

let modules = 0;

/**
 * Imports source text as a module of the project.
 * @param {string} source
 */
export function importSource(source) {
  return import(pathToFileURL(write(`module-${modules++}.js`, source)).href);
}

write("package.json", '{ "private": true, "type": "module" }');
run("npm", [
  "install",
  "--offline",
  "--no-audit",
  "--no-fund",
  String(process.env.PELLUCID_TARBALL),
]);

/** @type {typeof import("../../../web/package/index.d.ts")} */
export const { load } = await importSource('export * from "pellucid";');
