// Choosing backdrops, in any order and while things load or fail to.
import assert from "node:assert/strict";
import { BACKDROPS } from "../../../web/playground/look.js";
import { write } from "../support/installed.mjs";
import { assertSame, colorAt, difference, paint, toPng } from "../support/pictures.mjs";

/** @import { Scenario, Visit } from "../support/visit.mjs" */

const [RED, BLUE] = [
  [255, 0, 0, 255],
  [0, 0, 255, 255],
];
const RED_FILE = write("red.png", toPng(paint(8, 8, () => RED)));
const BLUE_PNG = toPng(paint(8, 8, () => BLUE));
const ENGINE = "/pellucid/pellucid.wasm";

/**
 * @param {Visit} visit
 * @param {string} path
 */
async function openFile(visit, path) {
  await (await visit.page.$("#file")).uploadFile(path);
}

/**
 * Drops a file on the page, and clicks an element before that can have been decoded.
 * @param {Visit} visit
 * @param {Uint8Array} content
 */
function drop(visit, content, name = "dropped.png", thenClick = "h1") {
  return visit.page.evaluate(
    (/** @type {any} */ { bytes, fileName, selector }) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([new Uint8Array(bytes)], fileName));
      document.body.dispatchEvent(
        new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }),
      );
      document.querySelector(selector).click();
    },
    { bytes: [...content], fileName: name, selector: thenClick },
  );
}

/** @param {Visit} visit */
async function cornerColor(visit) {
  return colorAt(await visit.picture(), 2, 2);
}

/**
 * Lets the page's own delays run out at once.
 * @param {Visit} visit
 */
function skipDelays(visit) {
  return visit.page.evaluate(() => document.getAnimations().forEach((delay) => delay.finish()));
}

/** @param {Scenario} scenario */
export function backdrops(scenario) {
  scenario(
    "there are photographs, a page of text, and content that moves until it is paused",
    async (visit) => {
      await visit.open();
      const seen = [];
      for (const name of BACKDROPS.filter((each) => each !== "moving" && each !== "own")) {
        await visit.choose("backdrop", name);
        const picture = await visit.picture();
        assert.ok(
          seen.every((other) => difference(other, picture) > 100),
          name,
        );
        seen.push(picture);
      }
      await visit.choose("backdrop", "moving");
      await visit.page.waitForSelector("#pause", { visible: true });
      await visit.click("#pause");
      await visit.settled();
      const still = await visit.page.$eval("#picture", (/** @type {any} */ canvas) =>
        canvas.toDataURL(),
      );
      await visit.click("#pause");
      await visit.page.waitForFunction(
        (/** @type {string} */ before) =>
          /** @type {any} */ (document.getElementById("picture")).toDataURL() !== before,
        {},
        still,
      );
    },
  );

  scenario("choosing A, dropping B and choosing A again leaves A", async (visit) => {
    await visit.open({ backdrop: "fig" });
    const fig = await visit.picture();
    await drop(visit, BLUE_PNG);
    assert.deepEqual(await cornerColor(visit), BLUE);
    await visit.choose("backdrop", "fig");
    assertSame(await visit.picture(), fig);

    for (let turn = 0; turn < 2; turn++) {
      await openFile(visit, RED_FILE);
      assert.deepEqual(await cornerColor(visit), RED);
      assert.equal(await visit.read("#file", "value"), "", "the same file would be no change");
      await drop(visit, BLUE_PNG);
      assert.deepEqual(await cornerColor(visit), BLUE);
    }
    await drop(visit, BLUE_PNG, "slow.png", '[value="fig"]');
    assertSame(await visit.picture(), fig);
  });

  scenario("a choice overtakes an earlier one that is still loading", async (visit) => {
    await visit.open();
    for (const [name, status] of /** @type {const} */ ([
      ["fig", 200],
      ["mountains", 503],
    ])) {
      const held = visit.server.hold(`/photos/${name}.webp`);
      await visit.choose("backdrop", name);
      await held.requested;
      await openFile(visit, RED_FILE);
      assert.deepEqual(await cornerColor(visit), RED);
      held.release(status);
      // The page's own request for this file is older, and is decoded no later than this one.
      await visit.page.evaluate(
        (/** @type {string} */ src) =>
          Object.assign(new Image(), { src })
            .decode()
            .catch(() => {}),
        `photos/${name}.webp`,
      );
      assert.deepEqual(await cornerColor(visit), RED);
      assert.equal(await visit.chosen("backdrop"), "own");
      assert.equal(await visit.isVisible("#notice"), false);
    }
  });

  scenario(
    "a stalled engine says so, and the last choice made meanwhile is kept",
    async (visit) => {
      const held = visit.server.hold(ENGINE);
      await visit.begin("");
      await held.requested;
      await skipDelays(visit);
      assert.match(
        await visit.read("#loading", "innerText"),
        /Loading the engine[^]*stalled[^]*Try again/,
      );
      await visit.choose("backdrop", "fig");
      await drop(visit, BLUE_PNG);
      await openFile(visit, RED_FILE);
      held.release();
      assert.deepEqual(await cornerColor(visit), RED);
      assert.equal(await visit.isVisible("#loading"), false);
    },
  );

  scenario("stalled scripts say so too", async (visit) => {
    const held = visit.server.hold("/start.js");
    await visit.begin();
    await held.requested;
    await skipDelays(visit);
    assert.match(await visit.read("#loading", "innerText"), /stalled/);
    held.release();
    await visit.settled();
  });

  for (const path of [ENGINE, "/stage.js"]) {
    scenario(`without ${path} it says why, and can try again`, async (visit) => {
      const allow = visit.server.refuse(path);
      await visit.begin();
      await visit.page.waitForSelector("#loading.failed", { visible: true });
      const cause = path === ENGINE ? /pellucid\.wasm.*status 503/ : /module/i;
      assert.match(await visit.read("#loading-text"), cause);
      allow();
      await Promise.all([visit.page.waitForNavigation(), visit.click("#retry")]);
      await visit.settled();
    });
  }

  scenario(
    "a photograph that stalls and then fails says so, and can be chosen again",
    async (visit) => {
      const held = visit.server.hold("/photos/fig.webp");
      await visit.begin({ backdrop: "fig" });
      await visit.page.waitForFunction(() =>
        document.body.textContent?.includes("Loading the backdrop"),
      );
      await skipDelays(visit);
      assert.ok(await visit.isVisible("#stalled"));
      held.release(503);
      const fallback = await visit.picture();
      assert.match(await visit.read("#notice-text"), /fig.*status 503/);
      assert.equal(await visit.chosen("backdrop"), "text");
      visit.server.refuse("/photos/fig.webp")();
      await visit.choose("backdrop", "fig");
      assert.ok(difference(await visit.picture(), fallback) > 100);
    },
  );

  scenario(
    "a file that is no picture is named as text, in a banner that can be dismissed",
    async (visit) => {
      await visit.open();
      const before = await visit.picture();
      for (const dismiss of [
        () => visit.click("#dismiss"),
        () => visit.page.keyboard.press("Escape"),
      ]) {
        await drop(visit, Buffer.from("not a picture"), "<b>notes</b>.png");
        assertSame(await visit.picture(), before);
        assert.match(
          await visit.read("#notice", "innerText"),
          /“<b>notes<\/b>\.png” cannot be shown: it is damaged/,
        );
        assert.ok(await visit.isVisible("#notice"));
        await dismiss();
        assert.equal(await visit.isVisible("#notice"), false);
      }
    },
  );

  scenario("a transparent picture lies on a light ground", async (visit) => {
    await visit.open({ panes: [] });
    await drop(visit, toPng(paint(48, 32, (x) => (x < 24 ? [0, 0, 0, 0] : RED))));
    const picture = await visit.picture();
    assert.ok([2, 20].every((x) => Math.min(...colorAt(picture, x, 2)) > 200));
    assert.deepEqual(colorAt(picture, 470, 2), RED);
  });
}
