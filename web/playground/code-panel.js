// What the visitor takes away: the look as code, its backdrop, and a link to it.
import { asC } from "./code/c.js";
import { asJavaScript } from "./code/javascript.js";
import { asLvgl } from "./code/lvgl.js";
import { asSceneFile } from "./code/scene-file.js";
import { byId, element, scratchContext } from "./dom.js";
import { notify } from "./messages.js";
import { choices } from "./widgets.js";

/** @import { Pellucid } from "pellucid" */
/** @import { Look } from "./look.js" */
/** @typedef {(look: Look, pellucid: Pellucid) => string} Writer */

/** @type {Record<string, { label: string, write: Writer, page: string }>} */
const LANGUAGES = {
  c: { label: "C", write: asC, page: "embedding" },
  lvgl: { label: "LVGL", write: asLvgl, page: "lvgl" },
  javascript: { label: "JavaScript", write: asJavaScript, page: "web" },
  scene: { label: "Scene file", write: asSceneFile, page: "scene-file" },
};

/** Enough of C, JavaScript and JSON to colour the code that this page writes. */
const TOKENS = {
  comment: /\/\*[^]*?\*\/|\/\/.*/,
  string: /"[^"\n]*"/,
  keyword: /#\w+|\b(?:await|const|do|export|from|function|if|import|inline|return|static|while)\b/,
  constant: /\b(?:(?:PEL|LV)_\w+|\d[\d.]*f?\b|true|false|NULL)/,
  call: /\b(?:pel|lv)_\w+(?=\()/,
};
const TOKEN = new RegExp(
  Object.values(TOKENS)
    .map(({ source }) => `(${source})`)
    .join("|"),
  "g",
);

const CONFIRM_MS = 1500;

/** @param {string} code */
function highlighted(code) {
  const parts = [];
  let end = 0;
  for (const match of code.matchAll(TOKEN)) {
    const kind = Object.keys(TOKENS)[match.slice(1).findIndex(Boolean)];
    parts.push(code.slice(end, match.index), element("span", { class: kind }, match[0]));
    end = match.index + match[0].length;
  }
  return [...parts, code.slice(end)];
}

/**
 * @param {HTMLElement} button
 * @param {() => string} getText
 * @param {() => void} offerOtherwise For when the browser keeps the clipboard from the page.
 */
function copyOnClick(button, getText, offerOtherwise) {
  const label = button.textContent;
  button.addEventListener("click", async () => {
    try {
      await navigator.clipboard.writeText(getText());
    } catch {
      offerOtherwise();
      return;
    }
    button.textContent = "Copied";
    setTimeout(() => {
      button.textContent = label;
    }, CONFIRM_MS);
  });
}

/** @param {ImageData | null} pixels */
function saveBackdrop(pixels) {
  if (!pixels) {
    notify("There is no backdrop to save until one has loaded.");
    return;
  }
  const context = scratchContext(pixels.width, pixels.height);
  context.putImageData(pixels, 0, 0);
  element("a", { href: context.canvas.toDataURL(), download: "backdrop.png" }).click();
}

/**
 * @param {Pellucid} pellucid
 * @param {import("./store.js").Store} store
 * @param {() => string} linkToLook
 * @param {() => ImageData | null} getBackdrop
 */
export function wireCodePanel(pellucid, store, linkToLook, getBackdrop) {
  const view = byId("code");
  let language = "c";

  function show() {
    const { write, page } = LANGUAGES[language];
    const code = write(store.look, pellucid);
    if (code !== view.textContent) {
      view.replaceChildren(...highlighted(code));
    }
    byId("code-manual").setAttribute("href", `manual/docs/${page}.html`);
  }

  const labels = Object.entries(LANGUAGES).map(([name, { label }]) => [name, label]);
  const tabs = choices("language", "Language", Object.fromEntries(labels), (name) => {
    language = name;
    show();
  });
  tabs.show(language);
  byId("languages").append(tabs.element);
  store.watch(show);

  copyOnClick(
    byId("copy-code"),
    () => view.textContent ?? "",
    () => {
      getSelection()?.selectAllChildren(view);
      notify(
        "This browser keeps its clipboard from the page. The code is selected, for you to copy.",
      );
    },
  );
  copyOnClick(byId("copy-link"), linkToLook, () => {
    history.replaceState(null, "", linkToLook());
    notify("This browser keeps its clipboard from the page. Copy the link from the address bar.");
  });
  byId("save-backdrop").addEventListener("click", () => saveBackdrop(getBackdrop()));
}
