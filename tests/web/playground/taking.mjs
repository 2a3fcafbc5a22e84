// What a visitor takes away: code, the backdrop, a link, and the manual.
import assert from "node:assert/strict";
import { drawCopied } from "../support/copied-code.mjs";
import { assertSame } from "../support/pictures.mjs";
import { pane, pngAt } from "../support/visit.mjs";

/** @import { Scenario, Visit } from "../support/visit.mjs" */

/**
 * Clicks a button that copies, and pastes what it copied.
 * @param {Visit} visit
 * @param {string} button
 * @returns {Promise<string>}
 */
async function copyWith(visit, button) {
  const { page } = visit;
  await page.$eval(button, (/** @type {Element} */ found) => found.replaceChildren("Copy"));
  await visit.click(button);
  await page.waitForFunction(
    (/** @type {string} */ selector) => document.querySelector(selector)?.textContent !== "Copy",
    { polling: "mutation" },
    button,
  );
  const field = await page.evaluateHandle(() =>
    document.body.appendChild(document.createElement("textarea")),
  );
  await field.focus();
  await page.keyboard.down("Control");
  await page.keyboard.press("v");
  await page.keyboard.up("Control");
  await page.waitForFunction((/** @type {HTMLTextAreaElement} */ area) => area.value, {}, field);
  return field.evaluate(
    (/** @type {HTMLTextAreaElement} */ area) => area.parentNode?.removeChild(area).value,
  );
}

/**
 * Takes the file that the page offers, in place of the browser.
 * @param {Visit} visit
 */
async function saveBackdrop(visit) {
  await visit.page.evaluate(() => {
    HTMLAnchorElement.prototype.click = function () {
      Object.assign(document.body.dataset, { name: this.download, url: this.href });
    };
  });
  await visit.click("#save-backdrop");
  const { name, url } = await visit.page.evaluate(() => ({ ...document.body.dataset }));
  assert.equal(name, "backdrop.png");
  return pngAt(url);
}

/** @param {Visit} visit */
async function assertCodeDrawsThePage(visit) {
  const [picture, backdrop] = [await visit.picture(), await saveBackdrop(visit)];
  for (const language of /** @type {const} */ (["c", "lvgl", "javascript", "scene"])) {
    await visit.choose("language", language);
    assertSame(
      await drawCopied(language, await copyWith(visit, "#copy-code"), backdrop),
      picture,
      language,
    );
  }
}

/** @param {Scenario} scenario */
export function taking(scenario) {
  scenario("the copied code draws the page's picture, after edits", async (visit) => {
    await visit.open({ backdrop: "mountains", scale: 2 });
    await visit.choose("shape", "heart");
    await visit.drag(pane(1), [60, 30]);
    await visit.type("dispersion", 0.2);
    await assertCodeDrawsThePage(visit);
  });

  scenario(
    "so it does for merged and turned panes over moving content, in RGB565 on a low rung",
    async (visit) => {
      await visit.open({ merge: 80, format: "rgb565", rung: "optics" });
      await visit.choose("backdrop", "moving");
      await visit.drag(pane(2), [-130, -60]);
      await visit.type("rotate", 25);
      await visit.type("shadow", 0.5);
      await visit.page.waitForSelector("#pause", { visible: true });
      await visit.click("#pause");
      await assertCodeDrawsThePage(visit);
    },
  );

  scenario("without a clipboard, the code is selected and the page says so", async (visit) => {
    await visit.open();
    await visit.page.evaluate(
      () => void Object.defineProperty(Navigator.prototype, "clipboard", { value: undefined }),
    );
    await visit.click("#copy-code");
    assert.match(await visit.read("#notice-text"), /clipboard/);
    assert.match(await visit.page.evaluate(() => String(getSelection())), /pel_frame_draw/);
  });

  scenario(
    "a reload or a copied link restores the look, in a window of any size",
    async (visit) => {
      await visit.open("");
      await visit.choose("backdrop", "fig");
      await visit.choose("size", "466,466");
      await visit.choose("preset", "thick");
      await visit.type("lift", -0.2);
      await visit.drag(pane(3), [20, -30]);
      const picture = await visit.picture();
      await visit.reload();
      assertSame(await visit.picture(), picture);
      assert.equal(await visit.read("#set-lift + input", "value"), "-0.2");

      const link = await copyWith(visit, "#copy-link");
      await visit.page.goto("about:blank");
      await visit.page.setViewport({ width: 420, height: 700 });
      await visit.page.goto(link);
      assertSame(await visit.picture(), picture);
      assert.equal(await visit.isVisible("#notice"), false);
    },
  );

  scenario("a damaged address gives the default, and says so", async (visit) => {
    await visit.open("");
    const start = await visit.picture();
    await visit.choose("backdrop", "text");
    const damaged = (await visit.page.evaluate(() => location.hash)).slice(0, -20);
    await visit.page.evaluate((/** @type {string} */ hash) => location.assign(hash), damaged);
    await visit.page.waitForSelector("#notice", { visible: true });
    assertSame(await visit.picture(), start);

    await visit.page.goto("about:blank");
    await visit.open(damaged);
    assert.match(await visit.read("#notice", "innerText"), /address is damaged/);
    assertSame(await visit.picture(), start);
  });

  scenario(
    "a link that was made over a visitor's own picture says that it lacks it",
    async (visit) => {
      await visit.open({ backdrop: "own" });
      assert.match(await visit.read("#notice", "innerText"), /open the picture again/);
      assert.equal((await visit.rects()).length, 2);
    },
  );

  scenario("it links to the manual", async (visit) => {
    await visit.open();
    await visit.choose("language", "lvgl");
    await Promise.all([visit.page.waitForNavigation(), visit.click("#code-manual")]);
    assert.equal(await visit.read("h1"), "LVGL");
  });
}
