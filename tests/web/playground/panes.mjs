// Handling panes: with a mouse, with two fingers, and by keyboard.
import assert from "node:assert/strict";
import { SHAPES } from "../../../web/playground/look.js";
import { assertSame, difference } from "../support/pictures.mjs";
import { DESKTOP, TWO_PANES, pane } from "../support/visit.mjs";

const [FIRST, SECOND] = TWO_PANES.panes.map(({ rect }) => rect);

/** @param {import("../support/visit.mjs").Scenario} scenario */
export function panes(scenario) {
  scenario(
    "the mouse moves, resizes and turns a pane, and its right button does not",
    async (visit) => {
      await visit.open();
      const before = await visit.picture();
      await visit.drag(pane(1), [50, 20]);
      assert.deepEqual(await visit.rects(), [[90, 60, 120, 100], SECOND]);
      await visit.drag(`${pane(1)} .resize`, [30, -20]);
      assert.deepEqual((await visit.rects())[0], [90, 60, 150, 80]);
      // From above the right end to below it, which is about a quarter turn around the centre.
      await visit.drag(`${pane(1)} .turn`, [-35, 127]);
      assert.equal((await visit.look()).panes[0].rotate, 90);
      const after = await visit.picture();
      assert.ok(difference(after, before) > 50);

      await visit.page.evaluate(() =>
        addEventListener("contextmenu", (event) => event.preventDefault()),
      );
      await visit.drag(pane(2), [-40, -40], "right");
      assert.deepEqual((await visit.rects())[1], SECOND);
      assertSame(await visit.picture(), after);
    },
  );

  scenario("a second finger neither freezes a drag nor makes a pane jump", async (visit) => {
    await visit.page.setViewport({ ...DESKTOP, hasTouch: true });
    await visit.open();
    const { touchscreen } = visit.page;
    const [[x1, y1], [x2, y2]] = [await visit.centreOf(pane(1)), await visit.centreOf(pane(2))];

    /** @param {number[][]} expected Moves are delivered with the next frame. */
    async function assertRects(...expected) {
      await visit.page.evaluate(
        () =>
          new Promise((done) => {
            requestAnimationFrame(() => requestAnimationFrame(done));
          }),
      );
      assert.deepEqual(await visit.rects(), expected);
    }

    const first = await touchscreen.touchStart(x1, y1);
    await first.move(x1 + 30, y1);
    const onOther = await touchscreen.touchStart(x2, y2);
    await assertRects([70, 40, 120, 100], SECOND);
    await onOther.move(x2, y2 - 40);
    await first.move(x1 + 40, y1 + 10);
    await assertRects([80, 50, 120, 100], [280, 120, 120, 100]);
    await onOther.end();

    for (const [x, y] of [
      [x1 + 70, y1 + 30],
      [x1, y2 + 60],
    ]) {
      const onSameOrNone = await touchscreen.touchStart(x, y);
      await onSameOrNone.move(x + 40, y + 25);
      await onSameOrNone.end();
      await assertRects([80, 50, 120, 100], [280, 120, 120, 100]);
    }
    await first.move(x1 + 60, y1 + 50);
    await first.end();
    await assertRects([100, 90, 120, 100], [280, 120, 120, 100]);
  });

  scenario(
    "the keyboard alone moves, resizes, turns, restyles, adds and removes",
    async (visit) => {
      await visit.open();
      const { keyboard } = visit.page;

      /** @param {string} selector */
      async function tabTo(selector) {
        for (let presses = 0; !(await visit.page.$(`${selector}:focus`)); presses++) {
          assert.ok(presses < 20, `Tab does not reach ${selector}`);
          await keyboard.press("Tab");
        }
      }

      await tabTo(pane(1));
      await keyboard.press("ArrowRight");
      await keyboard.press("ArrowUp");
      await keyboard.down("Shift");
      await keyboard.press("ArrowDown");
      await keyboard.up("Shift");
      await keyboard.press("]");
      assert.deepEqual(await visit.rects(), [[48, 32, 120, 108], SECOND]);
      await tabTo('[name="preset"]');
      await keyboard.press("ArrowRight");
      await tabTo("#set-radius");
      await keyboard.press("ArrowRight");
      const { rotate, preset, radius } = (await visit.look()).panes[0];
      assert.deepEqual([rotate, preset, radius], [5, "chrome", 31]);

      await visit.page.focus("#add-pane");
      await keyboard.press("Enter");
      assert.equal((await visit.rects()).length, 3);
      await visit.page.focus(pane(3));
      for (let count = 0; count < 3; count++) {
        await keyboard.press("Delete");
      }
      assert.deepEqual(await visit.rects(), []);
      assert.ok(await visit.page.$("#add-pane:focus"));
    },
  );

  scenario(
    "a pane stays within reach, a resize keeps its place, and Reset starts again",
    async (visit) => {
      await visit.open("");
      const [startRects, start] = [await visit.rects(), await visit.picture()];
      const [x, y] = await visit.centreOf(pane(3));
      await visit.drag(pane(3), [2 - x, DESKTOP.height - 2 - y]);
      const moved = await visit.rects();
      const [left, top, , height] = moved[2];
      assert.deepEqual([left, top + height], [0, start.height]);

      const picture = await visit.picture();
      for (const width of [DESKTOP.width - 1, 500, DESKTOP.width]) {
        await visit.page.setViewport({ ...DESKTOP, width });
        assertSame(await visit.picture(), picture);
        assert.deepEqual(await visit.rects(), moved);
      }
      await visit.choose("format", "rgb565");
      await visit.click("#reset");
      assert.deepEqual(await visit.rects(), startRects);
      assertSame(await visit.picture(), start);
    },
  );

  scenario("panes are added, reshaped, merged and removed", async (visit) => {
    await visit.open({
      panes: [FIRST, [164, 40, 120, 100]].map((rect) => ({ ...TWO_PANES.panes[1], rect })),
    });
    const seen = [await visit.picture()];

    /** @param {string} step */
    async function assertNew(step) {
      const picture = await visit.picture();
      assert.ok(
        seen.every((other) => difference(other, picture) > 10),
        `${step} shows nothing new`,
      );
      seen.push(picture);
    }

    await visit.type("merge", 60);
    await assertNew("merge");
    await visit.type("merge", 0);
    for (const shape of Object.keys(SHAPES).slice(1)) {
      await visit.choose("shape", shape);
      await assertNew(shape);
    }
    await visit.choose("shape", "rounded");
    await visit.click("#add-pane");
    await assertNew("a third pane");
    await visit.click("#remove-pane");
    assertSame(await visit.picture(), seen[0]);
  });
}
