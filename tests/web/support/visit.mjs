// One visit to the playground, with a server of its own, and the steps that the tests take there.
import assert from "node:assert/strict";
import { fromFragment, toFragment } from "../../../web/playground/address.js";
import { defaultLook } from "../../../web/playground/look.js";
import { fromPng } from "./pictures.mjs";
import { serve } from "./server.mjs";

/** @import { Look, Pane } from "../../../web/playground/look.js" */

/**
 * Defines a test, whose visit has a blank page until it calls `open`.
 * @typedef {(name: string, steps: (visit: Visit) => Promise<void>) => void} Scenario
 */

/** Only a page that hangs takes this long, however busy the machine is. */
const PATIENCE_MS = 90_000;

export const DESKTOP = { width: 1100, height: 760 };
export const PHONE = { width: 360, height: 740, deviceScaleFactor: 2, hasTouch: true };

/** @type {Pane} */
const PANE = {
  rect: [40, 40, 120, 100],
  shape: "rounded",
  radius: 30,
  rotate: 0,
  shadow: 0,
  preset: "clear",
  style: {},
};

/** @type {Look} A small look with known places. On the desktop, a unit is a pixel of the page. */
export const TWO_PANES = {
  ...defaultLook([480, 320], 1),
  backdrop: "text",
  panes: [PANE, { ...PANE, rect: [280, 160, 120, 100], preset: "regular" }],
};

export class Visit {
  /**
   * @param {any} page Puppeteer's.
   * @param {Awaited<ReturnType<typeof serve>>} server
   */
  constructor(page, server) {
    this.page = page;
    this.server = server;
  }

  /**
   * Fails if the page throws anything. A tab serves for many visits, since a new one is slow.
   * @param {any} page
   * @param {(visit: Visit) => Promise<void>} steps
   */
  static async take(page, steps) {
    const server = await serve(String(process.env.PELLUCID_SITE));
    /** @type {string[]} */
    const errors = [];
    page.on("pageerror", (/** @type {Error} */ error) => errors.push(error.message));
    page.setDefaultTimeout(PATIENCE_MS);
    try {
      await page.setViewport(DESKTOP);
      await steps(new Visit(page, server));
      assert.deepEqual(errors, []);
    } finally {
      page.removeAllListeners("pageerror");
      await page.goto("about:blank");
      server.close();
    }
  }

  /**
   * Goes to the page, and does not wait for anything that it loads.
   * @param {Partial<Look> | string} look Changes to TWO_PANES, or a fragment.
   */
  async begin(look = {}) {
    const url =
      this.server.url + (typeof look === "string" ? look : toFragment({ ...TWO_PANES, ...look }));
    const { page } = this;
    await Promise.all([
      page.waitForSelector("footer"),
      page.evaluate((/** @type {string} */ to) => void setTimeout(() => location.assign(to)), url),
    ]);
  }

  /** @param {Partial<Look> | string} [look] */
  async open(look) {
    await this.begin(look);
    await this.settled();
  }

  async reload() {
    await this.page.reload();
    await this.settled();
  }

  /** Waits until the canvas shows all that has been chosen. */
  settled() {
    return this.page.waitForSelector('.running #picture[aria-busy="false"]');
  }

  /** @param {string} selector */
  async click(selector) {
    await this.page.click(selector);
  }

  /**
   * Clicks a radio button.
   * @param {string} name
   * @param {string} value
   */
  choose(name, value) {
    return this.click(`input[name="${name}"][value="${value}"]`);
  }

  /** @param {string} name Of a group of radio buttons. */
  chosen(name) {
    return this.read(`input[name="${name}"]:checked`, "value");
  }

  /**
   * Types in the box beside a slider.
   * @param {string} name
   * @param {number | string} value
   */
  async type(name, value) {
    await this.page.$eval(`#set-${name} + input`, (/** @type {HTMLInputElement} */ box) => {
      box.focus();
      box.select();
    });
    await this.page.keyboard.type(`${value}\n`);
  }

  /**
   * @param {string} selector
   * @param {string} property
   */
  read(selector, property = "textContent") {
    return this.page.$eval(
      selector,
      (/** @type {any} */ found, /** @type {string} */ key) => found[key],
      property,
    );
  }

  /**
   * @param {string} selector
   * @returns {Promise<boolean>}
   */
  isVisible(selector) {
    return this.page.$eval(selector, (/** @type {Element} */ found) =>
      found.checkVisibility({ visibilityProperty: true }),
    );
  }

  /** The look that the address holds. */
  async look() {
    const look = fromFragment(await this.page.evaluate(() => location.hash));
    assert.ok(look, "the address holds no look");
    return look;
  }

  /** Each pane's rect, as its element has it. */
  rects() {
    return this.page.evaluate(() => {
      const { style } = /** @type {HTMLElement} */ (document.getElementById("stage"));
      const size = ["--width", "--height"].map((name) => Number(style.getPropertyValue(name)));
      return [...document.querySelectorAll(".handle")].map((handle) => {
        const { left, top, width, height } = /** @type {HTMLElement} */ (handle).style;
        return [left, top, width, height].map((text, i) =>
          Math.round((parseFloat(text) * size[i % 2]) / 100),
        );
      });
    });
  }

  /**
   * A whole pixel of the page, at an element's centre.
   * @param {string} selector
   * @returns {Promise<[number, number]>}
   */
  centreOf(selector) {
    return this.page.$eval(selector, (/** @type {Element} */ found) => {
      const { x, y, width, height } = found.getBoundingClientRect();
      return [Math.round(x + width / 2), Math.round(y + height / 2)];
    });
  }

  /**
   * @param {string} selector
   * @param {number[]} by
   */
  async drag(selector, [across, down], button = "left") {
    const { mouse } = this.page;
    const [x, y] = await this.centreOf(selector);
    await mouse.move(x, y);
    await mouse.down({ button });
    await mouse.move(x + across, y + down, { steps: 2 });
    await mouse.up({ button });
  }

  async picture() {
    await this.settled();
    return pngAt(
      await this.page.$eval("#picture", (/** @type {any} */ canvas) => canvas.toDataURL()),
    );
  }
}

/** @param {string} url A data: URL. */
export function pngAt(url) {
  return fromPng(Buffer.from(url.split(",")[1], "base64"));
}

/** @param {number} number From 1. */
export function pane(number) {
  return `.handle:nth-child(${number})`;
}
