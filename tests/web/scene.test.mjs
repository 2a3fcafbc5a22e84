// Scenes redraw by damage, and nothing leaks.
import assert from "node:assert/strict";
import { test } from "node:test";
import { setImmediate } from "node:timers/promises";
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { load } from "./support/installed.mjs";
import { assertSame, colorAt, copyOf, paint, pattern } from "./support/pictures.mjs";

/** @import { Box, Pellucid } from "../../web/package/index.d.ts" */

const pellucid = await load();
const PICTURE = pattern(400, 300);

/**
 * @param {Box} rect
 * @param {Pellucid} engine
 */
function paneOverPicture(rect, engine = pellucid) {
  return engine.scene({
    size: [400, 300],
    theme: { sampling: "full" },
    nodes: [
      { type: "image", source: PICTURE },
      { type: "glass", id: "pane", rect, radius: 20 },
    ],
  });
}

/** @param {Box} rect */
function drawnAfresh(rect) {
  const target = paint(400, 300);
  paneOverPicture(rect).draw(target);
  return target;
}

test("a frame stores only what changed, and equals one that is drawn afresh", () => {
  const scene = paneOverPicture([20, 20, 80, 60]);
  const target = paint(400, 300);
  assert.equal(scene.due, -Infinity);
  assert.deepEqual(scene.draw(target).boxes, [[0, 0, 400, 300]]);
  assert.deepEqual(scene.draw(target).boxes, []);
  assert.equal(scene.due, Infinity);

  const corner = colorAt(target, 399, 299);
  target.data.set([1, 2, 3, 4], target.data.length - 4);
  scene.find("pane")?.set({ rect: [40, 30, 80, 60] });
  assert.equal(scene.due, -Infinity);
  const area = scene.draw(target).boxes.reduce((sum, box) => sum + box[2] * box[3], 0);
  assert.ok(area >= 80 * 60 && area < (400 * 300) / 5, `it drew ${area} pixels`);
  assert.deepEqual(colorAt(target, 399, 299), [1, 2, 3, 4]);
  target.data.set(corner, target.data.length - 4);
  assertSame(target, drawnAfresh([40, 30, 80, 60]));
});

test("another target gets the whole picture", () => {
  const scene = paneOverPicture([20, 20, 80, 60]);
  const [first, second] = [paint(400, 300), paint(400, 300)];
  scene.draw(first);
  scene.draw(second);
  assertSame(second, first);
});

test("nodes can be found, hit, raised and removed", () => {
  const scene = pellucid.scene({ size: [20, 20] });
  const red = scene.add({ type: "rect", id: "red", color: "red" });
  const blue = scene.add({ type: "rect", color: "blue", rect: [0, 0, 10, 10] });
  const target = paint(20, 20);
  const cornerColor = () => scene.draw(target) && colorAt(target, 0, 0);
  assert.equal(scene.find("red"), red);
  assert.equal(scene.nodeAt([5, 5]), blue);
  assert.deepEqual(cornerColor(), [0, 0, 255, 255]);
  red.raise();
  assert.deepEqual(cornerColor(), [255, 0, 0, 255]);
  red.remove();
  assert.deepEqual(cornerColor(), [0, 0, 255, 255]);
  assert.equal(scene.find("red"), null);
  assert.equal(scene.nodeAt([15, 15]), null);
  assert.throws(() => red.set({ opacity: 1 }), /the node has been removed/);
  scene.dispose();
  scene.dispose();
  assert.throws(() => blue.set({ opacity: 1 }), /the scene has been disposed of/);
  assert.throws(() => scene.draw(target), /the scene has been disposed of/);
});

/**
 * Each turn takes about half a megabyte, so a leak of its pictures would show many times over.
 * @param {(engine: Pellucid) => unknown} turn
 */
async function assertNoGrowth(turn) {
  const engine = await load();
  for (let count = 0; count < 5; count++) {
    await turn(engine);
  }
  const settled = engine.memoryBytes;
  for (let count = 0; count < 40; count++) {
    await turn(engine);
  }
  assert.ok(engine.memoryBytes <= 1.5 * settled, `${settled} bytes grew to ${engine.memoryBytes}`);
}

test("calls in place keep no memory, even when they fail", () =>
  assertNoGrowth((engine) => {
    engine.blur(copyOf(PICTURE), { sigma: 3 });
    engine.blur({ ...PICTURE, data: new Uint8Array(PICTURE.data.length) }, { sigma: 3 });
    engine.drawImage(copyOf(PICTURE), PICTURE, { rect: [0, 0, 50, 50] });
    assert.throws(() => engine.glass(copyOf(PICTURE), { mask: PICTURE, path: "?" }), /path: /);
  }));

test("a picture that is replaced or removed is freed", () => {
  /** @type {ReturnType<typeof paneOverPicture>} */
  let scene;
  const target = paint(400, 300);
  return assertNoGrowth((engine) => {
    scene ??= paneOverPicture([0, 0, 9, 9], engine);
    const node = scene.add({ type: "image", source: PICTURE }).set({ source: PICTURE });
    scene.draw(target);
    node.remove();
  });
});

test("a scene that is disposed of is freed", () =>
  assertNoGrowth((engine) => {
    paneOverPicture([0, 0, 9, 9], engine).dispose();
  }));

test("a scene that is merely forgotten is freed, but not while one of its nodes is held", async () => {
  setFlagsFromString("--expose-gc");
  const collect = runInNewContext("gc");
  const held = paneOverPicture([0, 0, 9, 9]).find("pane");
  await assertNoGrowth(async (engine) => {
    paneOverPicture([0, 0, 9, 9], engine);
    await setImmediate();
    collect();
    await setImmediate();
  });
  assert.equal(held?.set({ radius: 2 }).id, "pane");
});
