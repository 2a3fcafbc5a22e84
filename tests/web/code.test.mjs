// The four kinds of code that the playground writes must draw one picture, whatever the look.
// playground/taking.mjs checks that this is also the picture on the page.
import assert from "node:assert/strict";
import { test } from "node:test";
import { asC } from "../../web/playground/code/c.js";
import { asJavaScript } from "../../web/playground/code/javascript.js";
import { asLvgl } from "../../web/playground/code/lvgl.js";
import { asSceneFile } from "../../web/playground/code/scene-file.js";
import { PRESETS, RUNGS, SHAPES, defaultLook } from "../../web/playground/look.js";
import { PARAMETERS } from "../../web/playground/parameters.js";
import { drawCopied } from "./support/copied-code.mjs";
import { load } from "./support/installed.mjs";
import { assertSame, difference, pattern } from "./support/pictures.mjs";

/** @import { Look, Pane } from "../../web/playground/look.js" */

const pellucid = await load();
const BASE = defaultLook([360, 280], 1);

/** One step of a 5-bit channel. */
const STEP_OF_565 = 9;

/**
 * @param {number} index Its place in a grid.
 * @param {Partial<Pane>} changes
 * @returns {Pane}
 */
function pane(index, changes) {
  const rect = [8 + 86 * (index % 4), 20 + 130 * (index >> 2), 80, 110];
  return {
    rect,
    shape: "rounded",
    radius: 24,
    rotate: 0,
    shadow: 0,
    preset: "clear",
    style: {},
    ...changes,
  };
}

const EVERY_PARAMETER = Object.fromEntries(
  PARAMETERS.map(({ name, range, choices }) => {
    if (range) {
      return [name, Number((range[0] + 0.3 * (range[1] - range[0])).toFixed(3))];
    }
    return [name, choices?.[1] ?? "#0a84ff30"];
  }),
);

const OVERLAPPING = [pane(0, { preset: "thick" }), pane(0, { rect: [50, 60, 200, 90] })];

/** @type {Record<string, Partial<Look>>} Each of these is made of widgets in LVGL. */
const AS_WIDGETS = {
  "the default look": {},
  "no panes": { panes: [] },
  "every preset": { panes: PRESETS.map((preset, index) => pane(index, { preset })) },
  "every shape, at scale 2": {
    scale: 2,
    panes: Object.keys(SHAPES).map((shape, index) => pane(index, { shape })),
  },
  "every parameter": { panes: [pane(0, { rect: [40, 40, 260, 180], style: EVERY_PARAMETER })] },
  "zero in place of a preset's blur and tint": {
    panes: [pane(1, { preset: "chrome", style: { blur: 0, tint: "#00000000" } })],
  },
  "a small pane with too large a radius, at scale 3": {
    scale: 3,
    panes: [pane(0, { rect: [3, 5, 33, 47], radius: 90 })],
  },
  "a pane on a pane": { panes: OVERLAPPING },
  "a lone pane in rgb565": { format: "rgb565", panes: [pane(1, { preset: "regular" })] },
  "the rung lean": { rung: "lean" },
};

/** @type {Record<string, Partial<Look>>} */
const AS_CANVAS = {
  "merged panes": { merge: 40, panes: [pane(0, {}), pane(1, { preset: "regular" })] },
  "turned panes": { panes: [pane(1, { rotate: 30 }), pane(6, { rotate: -100, shape: "heart" })] },
  "a shadow, in rgb565": { format: "rgb565", panes: [pane(1, { shadow: 0.4, preset: "thick" })] },
  ...Object.fromEntries(
    Object.keys(RUNGS)
      .filter((rung) => rung !== "full" && rung !== "lean")
      .map((rung) => [`the rung ${rung}`, { rung, panes: OVERLAPPING }]),
  ),
};

/**
 * It has only colours that RGB565 holds, as the page's backdrop does in that format.
 * @param {Look} look
 */
function backdropOf({ size, scale }) {
  const backdrop = pattern(size[0] * scale, size[1] * scale);
  backdrop.data.forEach((value, at) => {
    backdrop.data[at] = at % 4 === 1 ? ((value >> 2) * 65) >> 4 : ((value >> 3) * 33) >> 2;
  });
  return backdrop;
}

for (const [name, changes] of Object.entries({ ...AS_WIDGETS, ...AS_CANVAS })) {
  test(`all the code draws the same bytes for ${name}`, async () => {
    const look = { ...BASE, ...changes };
    const backdrop = backdropOf(look);
    const expected = await drawCopied("scene", asSceneFile(look), backdrop);
    assert.equal(difference(expected, backdrop) > 30, look.panes.length > 0);
    const lvgl = asLvgl(look, pellucid);
    assert.equal(lvgl.includes("pel_lvgl_set_pane"), name in AS_WIDGETS);
    assertSame(
      await drawCopied("javascript", asJavaScript(look), backdrop),
      expected,
      "JavaScript",
    );
    for (const standard of /** @type {const} */ (["c11", "c++20"])) {
      assertSame(await drawCopied("c", asC(look), backdrop, standard), expected, standard);
      assertSame(await drawCopied("lvgl", lvgl, backdrop, standard), expected, "LVGL");
    }
  });
}

for (const [name, changes, isLean] of /** @type {[string, Partial<Pane>, boolean][]} */ ([
  ["a path", { shape: "heart" }, false],
  ["a mirror", { style: { mirror: 0.5 } }, false],
  ["noise", { style: { noise: 0.2 } }, false],
  ["a high pass", { preset: "regular", style: { high_pass: true } }, false],
  ["auto and no wide blur", { preset: "auto", style: { fine_share: 1 } }, false],
  ["the widest lean blur", { style: { blur: 22 } }, true],
  ["a wider blur", { style: { blur: 22.5 } }, false],
  ["the widest lean scatter", { preset: "thick", style: { scatter: 36.5 } }, true],
  ["a wider scatter", { preset: "thick", style: { scatter: 37 } }, false],
  ["a wider second blur", { preset: "regular", style: { wide: 22.5 } }, false],
])) {
  test(`on the rung lean, the LVGL code draws the picture of a pane with ${name}`, async () => {
    /** @type {Look} */
    const look = { ...BASE, scale: 2, rung: "lean", panes: [pane(1, changes)] };
    const [backdrop, code] = [backdropOf(look), asLvgl(look, pellucid)];
    const expected = await drawCopied("scene", asSceneFile(look), backdrop);
    assert.equal(code.includes("pel_lvgl_set_pane"), isLean);
    // A lean widget leaves out the faint outer edge of what a wide blur reads.
    assertSame(await drawCopied("lvgl", code, backdrop), expected, "LVGL", isLean ? 1 : 0);
  });
}

// There the upper widget reads the lower one after it has been rounded to 16 bits, and a lean
// widget rounds in a cheaper way of its own.
for (const rung of /** @type {const} */ (["full", "lean"])) {
  test(`in rgb565 on the rung ${rung}, a widget on a widget is within one step`, async () => {
    const look = { ...BASE, format: /** @type {const} */ ("rgb565"), rung, panes: OVERLAPPING };
    const backdrop = backdropOf(look);
    const expected = await drawCopied("scene", asSceneFile(look), backdrop);
    assertSame(await drawCopied("c", asC(look), backdrop), expected, "C");
    const widgets = await drawCopied("lvgl", asLvgl(look, pellucid), backdrop);
    assertSame(widgets, expected, "LVGL", STEP_OF_565);
  });
}
