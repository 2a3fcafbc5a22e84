// All the tests of the page, for one browser.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { launch } from "../support/browsers.mjs";
import { colorAt, difference, fromPng } from "../support/pictures.mjs";
import { Visit, pane } from "../support/visit.mjs";
import { backdrops } from "./backdrops.mjs";
import { controls } from "./controls.mjs";
import { panes } from "./panes.mjs";
import { taking } from "./taking.mjs";

/**
 * @param {Visit} visit
 * @param {string} selector
 */
async function screenshotOf(visit, selector) {
  return fromPng(Buffer.from(await (await visit.page.$(selector)).screenshot()));
}

/** @param {Visit} visit */
async function checkForcedColors(visit) {
  await visit.open({ backdrop: "brushes" });
  assert.ok(await visit.page.evaluate(() => matchMedia("(forced-colors: active)").matches));
  for (const [name, value, other] of [
    ["preset", "lens", "thick"],
    ["rung", "lean", "full"],
  ]) {
    const label = `label:has([name="${name}"][value="${value}"])`;
    const grounds = [];
    for (const choice of [value, other]) {
      await visit.choose(name, choice);
      const shot = await screenshotOf(visit, label);
      grounds.push({
        width: 1,
        height: 1,
        data: Uint8Array.from(colorAt(shot, 5, shot.height - 9)),
      });
    }
    assert.ok(difference(grounds[0], grounds[1]) > 80, `the chosen ${name} is not marked`);
  }
  const glass = await screenshotOf(visit, pane(1));
  assert.ok(
    new Set(glass.data.subarray(4 * glass.width * 50, 4 * glass.width * 51)).size > 50,
    "a pane is hidden",
  );
}

/** @param {"chromium" | "firefox"} name */
export async function testPlayground(name) {
  const browser = await launch(name);
  const page = await browser.newPage();
  after(() => browser.close());
  for (const define of [panes, controls, backdrops, taking]) {
    define((title, steps) => void test(`${name}: ${title}`, () => Visit.take(page, steps)));
  }

  test(`${name}: in forced colours, choices are marked and the glass still shows`, async () => {
    const forced = await launch(name, { forcedColors: true });
    try {
      await Visit.take(await forced.newPage(), checkForcedColors);
    } finally {
      await forced.close();
    }
  });
}
