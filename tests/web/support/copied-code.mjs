// Runs each kind of code that the playground hands out, as its own comments say to.
import assert from "node:assert/strict";
import { importSource, write } from "./installed.mjs";
import { drawnBy, drawnByCode } from "./native.mjs";
import { paint, toPng } from "./pictures.mjs";

/** @import { Pixels } from "./pictures.mjs" */

/**
 * @param {"c" | "lvgl" | "javascript" | "scene"} language
 * @param {string} code
 * @param {Pixels} backdrop
 * @param {"c11" | "c++20"} standard
 * @returns {Promise<Pixels>}
 */
export async function drawCopied(language, code, backdrop, standard = "c11") {
  if (language === "javascript") {
    const target = paint(backdrop.width, backdrop.height);
    (await importSource(code)).drawLook(backdrop, target);
    return target;
  }
  if (language === "scene") {
    const line = /^\/\/ pellucid (.*)$/m.exec(code);
    assert.ok(line, "the scene file does not give its command");
    write("look.json", code);
    write("backdrop.png", toPng(backdrop));
    return drawnBy(line[1].split(" "), "look.png");
  }
  return drawnByCode(code, standard, backdrop, code.includes("RGB565"));
}
