// A wrong option throws an error that names it, and changes nothing.
import assert from "node:assert/strict";
import { test } from "node:test";
import { load } from "./support/installed.mjs";
import { render } from "./support/native.mjs";
import { assertSame, copyOf, paint, pattern } from "./support/pictures.mjs";

/** @type {any} These calls break its types on purpose. */
const pellucid = await load();
const PICTURE = pattern(40, 30);

/** @type {[call: string, options: unknown, message: RegExp][]} */
const WRONG = [
  ["blur", { sigam: 4 }, /^sigam: unknown option; did you mean "sigma"\?/],
  ["blur", { strength: 4 }, /^strength: unknown option; the options are .*sigma/],
  ["blur", { sigma: "4" }, /^sigma: expected a number, but got "4"/],
  ["blur", { sigma: -1 }, /^sigma: expected a number from 0 to/],
  ["blur", { sigma: NaN }, /^sigma: .*NaN/],
  ["blur", { sigma: Infinity, noise: 0 }, /^sigma: .*Infinity/],
  ["blur", { style: "clear" }, /^style: unknown option/],
  ["blur", { tint: "#12" }, /^tint: expected a colour/],
  ["blur", { rect: [1, 2, 3] }, /^rect: expected \[x, y, width, height\], but got a list of 3/],
  ["blur", { rect: [1, 2, null, 4] }, /^rect\[2\]: expected a number/],
  ["blur", { scale: 0 }, /^scale: expected a number from 0.001/],
  ["blur", { theme: { drak: true } }, /^theme\.drak: unknown option/],
  ["blur", 16, /^options: expected an object, but got 16/],
  ["glass", { style: "Dark" }, /^style: expected one of .*"regular-dark"/],
  ["glass", { style: { ior: 9 } }, /^style\.ior: expected a number from 1 to 4, but got 9/],
  ["glass", { style: { fineShare: 1 } }, /^style\.fineShare: .*did you mean "fine_share"/],
  ["glass", { style: { constructor: 1 } }, /^style\.constructor: unknown option/],
  ["glass", { shadow: { color: 3 } }, /^shadow\.color: expected a colour/],
  ["glass", { path: "M0 0L5 x" }, /^path: .*at byte 7/],
  ["glass", { mask: "mask.png" }, /^mask: expected an ImageData/],
];

for (const [call, options, message] of WRONG) {
  test(`${call} refuses ${JSON.stringify(options)}`, () => {
    const target = copyOf(PICTURE);
    assert.throws(() => pellucid[call](target, options), { message });
    assertSame(target, PICTURE);
  });
}

test("wrong pixels are named", () => {
  const { data } = PICTURE;
  for (const [target, message] of /** @type {[unknown, RegExp][]} */ ([
    [null, /^target: expected an ImageData/],
    [{ width: 40, height: 30, data: [...data] }, /^target: expected an ImageData/],
    [{ width: 40, height: 31, data }, /^target\.data: expected 4960 bytes for 40x31, but got 4800/],
    [{ width: 0, height: 30, data }, /^target\.width: /],
    [{ width: 40, height: 2.5, data }, /^target\.height: expected a whole number/],
    [paint(16385, 1), /^target: 16385x1 is past the limit of 16384/],
  ])) {
    assert.throws(() => pellucid.blur(target, { sigma: 2 }), { message });
  }
  assert.throws(() => pellucid.drawImage(copyOf(PICTURE), "card.png"), { message: /^source: / });
});

test("an error in a scene gives the way to the option", () => {
  const size = [40, 30];
  const nodes = [{ type: "rect" }, { type: "group", children: [{ type: "glass", raduis: 3 }] }];
  assert.throws(() => pellucid.scene({ size, nodes }), /nodes\[1\]\.children\[0\]\.raduis: /);
  assert.throws(() => pellucid.scene({ size, nodes: [{ type: "text" }] }), /nodes\[0\]\.type: /);
  assert.throws(() => pellucid.scene({}), /size: expected \[width, height\]/);
  assert.throws(() => pellucid.scene({ size, rung: "low" }), /rung: expected one of/);
  assert.throws(() => pellucid.scene({ size }).draw(paint(4, 4)), /target: .*40x30.*4x4/);
});

test("an edit that is refused leaves the scene as it was", () => {
  const scene = pellucid.scene({ size: [40, 30], nodes: [{ type: "image", source: PICTURE }] });
  const pane = scene.add({ type: "glass", rect: [5, 5, 20, 20] });
  const target = paint(40, 30);
  scene.draw(target);
  const before = copyOf(target);
  assert.throws(() => pane.set({ radius: 9, opacity: 2 }), /opacity: /);
  assert.throws(() => pane.set({ radius: 9, path: "L" }), /path: /);
  assert.throws(() => scene.add({ type: "group", children: [{ type: "rect", color: "red" }, 0] }));
  assert.throws(() => scene.set({ background: "red", size: [1e5, 1] }), /size: /);
  scene.draw(target, { redraw: "full" });
  assertSame(target, before);
});

/**
 * The command lists the keys of a node when it meets one that is like none of them.
 * @param {string} type
 */
function keysInSceneFiles(type) {
  try {
    render({ version: 1, size: [4, 4], nodes: [{ type, zzzzzzzz: 0 }] });
  } catch (error) {
    const [, list] = /the keys here are (.*)/.exec(String(error)) ?? [];
    return list.split(", ");
  }
  return assert.fail("the command took an unknown key");
}

for (const type of ["group", "rect", "image", "blur", "glass"]) {
  test(`every key of a scene file's ${type} is an option, but for those of time`, () => {
    const scene = pellucid.scene({ size: [4, 4] });
    const keys = keysInSceneFiles(type);
    assert.ok(keys.includes("rect"));
    for (const key of keys.filter((name) => !["type", "animate", "interval"].includes(name))) {
      assert.doesNotThrow(() => scene.add({ type, [key]: undefined }), key);
    }
  });
}
