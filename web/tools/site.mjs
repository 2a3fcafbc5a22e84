// Usage: node site.mjs PACKAGE_FOLDER SITE_FOLDER
// Gathers the playground, the package and the manual into a folder for any server of files.
import { cpSync, mkdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join, relative } from "node:path";
import { fileURLToPath } from "node:url";

const require = createRequire(import.meta.url);
const { Marked } = require("marked");
const { gfmHeadingId } = require("marked-gfm-heading-id");

const root = fileURLToPath(new URL("../..", import.meta.url));
const [packageFolder, site] = process.argv.slice(2);

/** The page can then say that it is loading even if every other request stalls. */
function inlineStyleSheets() {
  const page = join(site, "index.html");
  const link = /<link rel="stylesheet" href="(.*)">/g;
  writeFileSync(
    page,
    readFileSync(page, "utf8").replace(
      link,
      (_, name) => `<style>\n${readFileSync(join(site, name), "utf8")}</style>`,
    ),
  );
}

/** @param {string} path */
function htmlName(path) {
  return path.replace(/\.md(?=$|#)/, ".html");
}

/**
 * Turns a page of the manual into HTML. Returns the files that it links to.
 * @param {string} path From the root of the source.
 */
function convertPage(path) {
  /** @type {string[]} */
  const linked = [];
  const marked = new Marked(gfmHeadingId(), {
    walkTokens(token) {
      if (token.type === "html") {
        for (const [, source] of token.text.matchAll(/<img [^>]*src="(?!\w+:)(.*?)"/g)) {
          linked.push(join(dirname(path), source));
        }
      }
      if (!["link", "image"].includes(token.type) || /^(\w+:|#)/.test(token.href)) {
        return;
      }
      const target = join(dirname(path), token.href.split("#")[0]);
      if (statSync(join(root, target)).isDirectory()) {
        token.type = "text";
        return;
      }
      linked.push(target);
      token.href = htmlName(token.href);
    },
  });
  const body = marked.parse(readFileSync(join(root, path), "utf8"));
  const title = /<h1.*?>(.*)<\/h1>/.exec(body)?.[1].replace(/<.*?>/g, "") ?? "Pellucid";
  const file = join(site, "manual", htmlName(path));
  const top = relative(dirname(file), site);
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(
    file,
    `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${title}</title>
<link rel="icon" href="${top}/icon.svg">
<link rel="stylesheet" href="${top}/base.css">
<link rel="stylesheet" href="${top}/manual.css">
<nav><a href="${top}/index.html">Playground</a> <a href="${top}/manual/README.html">Manual</a></nav>
<main>
${body}</main>
`,
  );
  return linked;
}

/** Takes the README, and all that can be reached from it. */
function addManual() {
  const paths = new Set(["README.md"]);
  for (const path of paths) {
    if (path.endsWith(".md")) {
      convertPage(path).forEach((target) => paths.add(target));
    } else {
      cpSync(join(root, path), join(site, "manual", path));
    }
  }
}

rmSync(site, { recursive: true, force: true });
cpSync(join(root, "web/playground"), site, { recursive: true });
cpSync(packageFolder, join(site, "pellucid"), { recursive: true });
cpSync(join(root, "scenes/photos/demo"), join(site, "photos"), { recursive: true });
inlineStyleSheets();
addManual();
