// The controls for materials and for the screen, on a desktop and on a phone.
import assert from "node:assert/strict";
import { PRESETS, RUNGS } from "../../../web/playground/look.js";
import { load } from "../support/installed.mjs";
import { assertSame, difference } from "../support/pictures.mjs";
import { PHONE, pane } from "../support/visit.mjs";

const pellucid = await load();

/**
 * Runs in the page. Gives what each parameter's control shows.
 * @returns {Record<string, string>}
 */
function shownValues() {
  return Object.fromEntries(
    [...document.querySelectorAll("[data-parameter]")].map((row) => [
      row.getAttribute("data-parameter"),
      /** @type {HTMLInputElement} */ (row.querySelector('[type="number"], output, :checked'))
        .value,
    ]),
  );
}

/**
 * Runs in the page. Sets a parameter's control to a value that it does not have.
 * @param {Element} row
 */
function alter(row) {
  /** @type {HTMLInputElement | null} */
  const slider = row.querySelector('[type="range"]');
  if (slider) {
    slider.valueAsNumber = 0.38 * Number(slider.min) + 0.62 * Number(slider.max);
    slider.dispatchEvent(new Event("input"));
  } else {
    /** @type {HTMLElement} */ (row.querySelector("input:not(:checked)")).click();
  }
}

/** @param {import("../support/visit.mjs").Scenario} scenario */
export function controls(scenario) {
  scenario(
    "each preset has its scene file's name, and shows the value of every parameter",
    async (visit) => {
      await visit.open();
      await visit.choose("language", "scene");
      for (const preset of PRESETS) {
        await visit.choose("preset", preset);
        assert.equal(await visit.read('[name="preset"]:checked + span'), preset);
        assert.equal(/[^]*"style": "(.*?)"/.exec(await visit.read("#code"))?.[1], preset);
        const values = Object.entries(pellucid.preset(preset)).map(([name, value]) => [
          name,
          String(value),
        ]);
        assert.deepEqual(await visit.page.evaluate(shownValues), Object.fromEntries(values));
      }
    },
  );

  scenario("every parameter's control changes the picture, and can be undone", async (visit) => {
    // In this pane, no parameter is idle for want of another.
    const style = { wide: 8, fine_share: 0.5, fresnel: 0.5, bevel: 3 };
    const rect = [30, 60, 180, 130];
    await visit.open({
      size: [240, 240],
      backdrop: "brushes",
      panes: [
        { rect, shape: "rounded", radius: 40, rotate: 0, shadow: 0.8, preset: "clear", style },
      ],
    });
    const start = await visit.picture();
    for (const { name } of pellucid.parameters) {
      const row = `[data-parameter="${name}"]`;
      await visit.page.$eval(row, alter);
      assert.ok(difference(await visit.picture(), start) > 0, `${name} changes nothing`);
      if (name in style) {
        await visit.type(name, style[/** @type {keyof style} */ (name)]);
      } else {
        await visit.page.$eval(`${row} .undo`, (/** @type {HTMLElement} */ undo) => undo.click());
      }
    }
    assertSame(await visit.picture(), start);
    await visit.type("zoom", 99);
    assert.equal((await visit.page.evaluate(shownValues)).zoom, "4");
  });

  scenario("it shows RGB565 and each rung, with the time of a frame", async (visit) => {
    await visit.open({ backdrop: "brushes" });
    const full = await visit.picture();
    await visit.page.waitForSelector("#meter", { visible: true });
    for (const rung of Object.keys(RUNGS).slice(1)) {
      await visit.choose("rung", rung);
      assert.ok(difference(await visit.picture(), full) > 0, `${rung} looks like full`);
      assert.match(await visit.read("#meter"), /^\d+\.\d ms if it all scrolls/);
    }
    await visit.drag(pane(1), [16, 0]);
    await visit.settled();
    assert.match(await visit.read("#meter"), /^\d+\.\d ms a frame/);
    await visit.drag(pane(1), [-16, 0]);
    await visit.choose("rung", "full");
    assertSame(await visit.picture(), full);
    await visit.choose("format", "rgb565");
    const narrow = await visit.picture();
    assert.ok(new Set(narrow.data.filter((_, at) => at % 4 === 0)).size <= 32);
    assertSame(narrow, full, "RGB565", 24);
  });

  scenario("on a phone it fits, a finger drags, and the stage stays in view", async (visit) => {
    await visit.page.setViewport(PHONE);
    await visit.open("");
    const picture = await visit.picture();
    assert.equal(picture.width, 2 * (await visit.read("#picture", "clientWidth")));

    const [before, [x, y]] = [await visit.rects(), await visit.centreOf(pane(3))];
    const finger = await visit.page.touchscreen.touchStart(x, y);
    await finger.move(x + 40, y - 30);
    await finger.end();
    await visit.settled();
    assert.deepEqual((await visit.rects())[2].slice(0, 2), [before[2][0] + 40, before[2][1] - 30]);

    for (let count = 0; count < 5; count++) {
      await visit.click("#add-pane");
    }
    const misfits = await visit.page.evaluate(() => {
      const { clientWidth, scrollWidth } = document.documentElement;
      const inputs = [...document.querySelectorAll("button:not(.handle), input")].filter(
        (input) => {
          const { left, right, width, height } = input.getBoundingClientRect();
          return width > 0 && (left < 0 || right > clientWidth || Math.min(width, height) < 24);
        },
      );
      return [
        ...(scrollWidth > clientWidth ? ["the page"] : []),
        ...inputs.map((input) => input.outerHTML),
      ];
    });
    assert.deepEqual(misfits, []);
    await visit.type("shadow_inside", 1);
    const [[, stage], [, slider]] = [
      await visit.centreOf("#picture"),
      await visit.centreOf("#set-shadow_inside"),
    ];
    assert.ok(
      stage >= picture.height / 4 - 1 &&
        slider > stage + picture.height / 4 &&
        slider < PHONE.height,
    );
  });
}
