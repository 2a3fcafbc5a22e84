// The banner that tells of a problem, and the note on the stage while something loads.
import { byId } from "./dom.js";

const banner = byId("notice");
const loading = byId("loading");

/** @param {unknown} error */
export function reasonOf(error) {
  return error instanceof Error ? error.message : String(error);
}

/** @param {string} text */
export function notify(text) {
  banner.hidden = false;
  byId("notice-text").textContent = text;
}

/**
 * The style sheet adds a word about the wait if this stays for long.
 * @param {string} text Empty when nothing is loading.
 */
export function showLoading(text) {
  loading.hidden = !text;
  byId("loading-text").textContent = text;
}

/**
 * For what leaves the page with nothing to draw. It stays on the stage, with a button to try again.
 * @param {string} text
 */
export function showFailure(text) {
  showLoading(text);
  loading.classList.add("failed");
}

export function wireMessages() {
  byId("dismiss").addEventListener("click", () => {
    banner.hidden = true;
  });
  addEventListener("keydown", ({ key }) => {
    banner.hidden ||= key === "Escape";
  });
}
