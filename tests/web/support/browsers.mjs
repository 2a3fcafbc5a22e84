// Starts the system's Chromium or Firefox, with no window.
import { execFileSync } from "node:child_process";
import { createRequire } from "node:module";

const puppeteer = createRequire(import.meta.url)("puppeteer-core");

/** @param {string} program */
function pathOf(program) {
  return execFileSync("sh", ["-c", 'command -v "$0"', program], { encoding: "utf8" }).trim();
}

/**
 * @param {"chromium" | "firefox"} name
 * @param {{ forcedColors?: boolean }} [options]
 */
export function launch(name, { forcedColors = false } = {}) {
  if (name === "firefox") {
    return puppeteer.launch({
      browser: "firefox",
      executablePath: pathOf("firefox-esr"),
      timeout: 120_000,
      extraPrefsFirefox: {
        "browser.display.document_color_use": forcedColors ? 2 : 1,
        "dom.events.testing.asyncClipboard": true,
        "dom.w3c_touch_events.enabled": 1,
      },
    });
  }
  return puppeteer.launch({
    executablePath: pathOf("chromium"),
    timeout: 120_000,
    // The sandbox does not start for root or in most containers, and only our own pages are opened.
    args: ["--no-sandbox", "--disable-gpu", ...(forcedColors ? ["--force-high-contrast"] : [])],
  });
}
