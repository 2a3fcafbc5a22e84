// Usage: node tests/web/page.mjs SITE [SCREENSHOT]
// Uses the page as a visitor would, in Chromium.
import assert from "assert";
import { once } from "events";
import { readdirSync, readFileSync, writeFileSync } from "fs";
import { createServer } from "http";
import { extname, join, resolve } from "path";

import { Browser } from "./browser.mjs";

const [site, screenshot] = process.argv.slice(2);
const TYPES = { ".html": "text/html", ".css": "text/css", ".mjs": "text/javascript" };
const PATIENCE_MS = 60000;
const [WIDTH, HEIGHT] = [1000, 700];

const server = createServer((request, response) => {
  const name = readdirSync(site).find((file) => request.url === `/${file}`);
  response.writeHead(name ? 200 : 404, { "Content-Type": TYPES[extname(request.url)] || "" });
  response.end(name ? readFileSync(join(site, name)) : "");
});
const browser = new Browser();

// A checksum of the canvas around a point of the window.
function patch(x, y) {
  return browser.run((left, top) => {
    const canvas = document.querySelector("canvas");
    const row = Math.round(top - canvas.getBoundingClientRect().y);
    const { data } = canvas.getContext("2d").getImageData(left - 20, row - 20, 40, 40);
    return data.reduce((sum, byte) => (sum * 31 + byte) | 0, 0);
  }, x, y);
}

function shown(id) {
  return browser.run((name) => {
    const element = document.getElementById(name);
    return element && !element.hidden ? element.textContent : "";
  }, id);
}

async function until(what, holds) {
  const deadline = Date.now() + PATIENCE_MS;
  while (!(await holds())) {
    assert(Date.now() < deadline, `never true: ${what}. ${await shown("problem")}`);
    await new Promise((wake) => setTimeout(wake, 50));
  }
  console.log(`ok: ${what}`);
}

async function drag([fromX, fromY], [toX, toY]) {
  const steps = 30;
  await browser.mouse("mousePressed", fromX, fromY);
  for (let step = 1; step <= steps; step++) {
    const share = step / steps;
    await browser.mouse("mouseMoved", fromX + (toX - fromX) * share, fromY + (toY - fromY) * share);
  }
  await browser.mouse("mouseReleased", toX, toY);
}

async function testDragging(pane, bare) {
  const [glass, photo] = [await patch(...pane), await patch(...bare)];
  await drag(pane, bare);
  await until("a dragged pane arrives", async () => (await patch(...bare)) !== photo);
  await until("it leaves its place", async () => (await patch(...pane)) !== glass);
  console.log(`dragging: ${await shown("time")}`);
  await drag(bare, pane);
  await until("it leaves no trace", async () => (await patch(...bare)) === photo);
  await until("it is as it was", async () => (await patch(...pane)) === glass);
}

async function testPresets(pane) {
  const seen = new Set([await patch(...pane)]);
  for (const preset of [1, 2, 4, 5, 6]) {
    await browser.run((value) => document.querySelector(`[value="${value}"]`).click(), preset);
    await until(`preset ${preset} looks new`, async () => !seen.has(await patch(...pane)));
    seen.add(await patch(...pane));
  }
}

async function testPhotos(bare) {
  const before = await patch(...bare);
  await browser.choose("#photo", resolve("meson.build"));
  await until("a bad file is named", async () => (await shown("problem")).includes("meson.build"));
  assert.strictEqual(await patch(...bare), before);
  await browser.choose("#photo", resolve("scenes/photos/fig.jpg"));
  await until("a photograph is shown", async () => (await patch(...bare)) !== before);
}

async function main() {
  await once(server.listen(0, "127.0.0.1"), "listening");
  await browser.open(`http://127.0.0.1:${server.address().port}/index.html`, WIDTH, HEIGHT);
  await until("a frame is timed", async () => /^\d+\.\d ms a frame/.test(await shown("time")));
  const [pane, bare] = [[400, 280], [120, 500]];
  await testDragging(pane, bare);
  if (screenshot) {
    writeFileSync(screenshot, (await browser.send("Page.captureScreenshot")).data, "base64");
  }
  await testPresets(pane);
  await testPhotos(bare);
  await browser.resize(390, 800, 2);
  await until("it fits a phone", async () => (await shown("time")).includes("at 780 ×"));
  assert.strictEqual(await shown("problem"), "");
}

main().finally(() => {
  server.close();
  return browser.close();
});
