// The folder that is served: its links, and the addresses that its page accepts.
import assert from "node:assert/strict";
import { existsSync, readFileSync, readdirSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { fromFragment, toFragment } from "../../web/playground/address.js";
import { LARGEST_SCREEN, SMALLEST_SCREEN, defaultLook } from "../../web/playground/look.js";

const site = String(process.env.PELLUCID_SITE);
const LOOK = defaultLook([800, 480], 2);

/**
 * @param {string} folder
 * @returns {string[]}
 */
function pagesIn(folder) {
  return readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
    const path = join(folder, entry.name);
    return entry.isDirectory() ? pagesIn(path) : [path].filter((name) => name.endsWith(".html"));
  });
}

test("every link of the page and of the manual leads to a file, and to its heading", () => {
  const pages = pagesIn(site);
  assert.ok(pages.includes(join(site, "manual/docs/web.html")));
  for (const page of pages) {
    const links = readFileSync(page, "utf8").matchAll(
      /<\w[^>]* (?:href|src)="(?!https?:)([^"]*)"/g,
    );
    for (const [, link] of links) {
      const [path, heading] = link.split("#");
      const target = path ? join(dirname(page), path) : page;
      assert.ok(existsSync(target), `${page}: ${link}`);
      assert.ok(
        !heading || readFileSync(target, "utf8").includes(`id="${heading}"`),
        `${page}: ${link}`,
      );
    }
  }
});

test("the default look of any screen comes back from its address", () => {
  for (const width of [SMALLEST_SCREEN[0], 371, LARGEST_SCREEN[0]]) {
    for (const height of [SMALLEST_SCREEN[1], 433, LARGEST_SCREEN[1]]) {
      const look = defaultLook([width, height], 1);
      assert.deepEqual(fromFragment(toFragment(look)), look);
    }
  }
});

test("an address that is cut short anywhere, or has any one letter changed, is refused", () => {
  const fragment = toFragment(LOOK);
  for (let at = 1; at < fragment.length; at++) {
    const other = fragment[at] === "a" ? "b" : "a";
    assert.equal(fromFragment(fragment.slice(0, at)), null);
    assert.equal(fromFragment(fragment.slice(0, at) + other + fragment.slice(at + 1)), null);
  }
});

test("a right checksum does not let a wrong value into the page or its code", () => {
  const [pane] = LOOK.panes;
  /** @type {any[]} */
  const changes = [
    { size: [1e5, 480] },
    { scale: 9 },
    { backdrop: "../x" },
    { rung: "toString" },
    { extra: 1 },
    { merge: undefined },
    { panes: Array(9).fill(pane) },
    { panes: [null] },
    ...[
      { rect: [0, 0, "9", 9] },
      { shape: "constructor" },
      { preset: "clear); abort(" },
      { style: { blur: 1e6 } },
      { style: { tint: "<b>" } },
      { style: { unknown: 1 } },
      { style: [] },
    ].map((change) => ({ panes: [{ ...pane, ...change }] })),
  ];
  for (const change of changes) {
    assert.equal(fromFragment(toFragment({ ...LOOK, ...change })), null, JSON.stringify(change));
  }
});

test("a pane that an address puts off the screen is brought within reach", () => {
  const panes = [{ ...LOOK.panes[0], rect: [5000, -5000, 100, 50] }];
  assert.deepEqual(fromFragment(toFragment({ ...LOOK, panes }))?.panes[0].rect, [700, 0, 100, 50]);
});
