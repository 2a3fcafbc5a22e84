// The controls for the selected pane's material: its preset, and every parameter of its style.
import { byId, contextOf, element } from "./dom.js";
import { PRESETS } from "./look.js";
import { PARAMETER_GROUPS } from "./parameters.js";
import { choiceRow, choices, colorRow, ownLabels, slider } from "./widgets.js";

/** @import { Pellucid } from "pellucid" */
/** @import { Parameter } from "./parameters.js" */
/** @import { Store } from "./store.js" */

/** A preset's sample is drawn at this size in units, and shown smaller. */
const SAMPLE_SIZE = [132, 96];
const SAMPLE_SCALE = 1.5;

const samples = PRESETS.map(() =>
  element("canvas", {
    width: SAMPLE_SIZE[0] * SAMPLE_SCALE,
    height: SAMPLE_SIZE[1] * SAMPLE_SCALE,
  }),
);

/**
 * Draws each preset over the middle of the backdrop.
 * @param {Pellucid} pellucid
 * @param {ImageData} backdrop
 */
export function paintPresets(pellucid, backdrop) {
  const { width, height } = backdrop;
  const ground = new ImageData(samples[0].width, samples[0].height);
  pellucid.drawImage(ground, backdrop, {
    crop: [width * 0.3, height * 0.3, width * 0.4, height * 0.4],
    fit: "cover",
  });
  PRESETS.forEach((style, index) => {
    const sample = new ImageData(ground.data.slice(), ground.width);
    pellucid.glass(sample, { rect: [16, 16, 100, 64], radius: 32, style, scale: SAMPLE_SCALE });
    contextOf(samples[index]).putImageData(sample, 0, 0);
  });
}

/**
 * @param {Parameter} parameter
 * @param {(value: unknown) => void} set
 * @returns {{ element: HTMLElement, show: (value: any) => void }}
 */
function controlFor({ name, range, choices: values }, set) {
  if (range) {
    return slider(name, range, set);
  }
  if (values) {
    return choiceRow(name, ownLabels(values), (text) =>
      set(values.find((v) => String(v) === text)),
    );
  }
  return colorRow(name, set);
}

/**
 * A parameter's control, with a button that gives it the preset's value again.
 * @param {Store} store
 * @param {Parameter} parameter
 * @param {Record<string, import("pellucid").StyleValues>} presets
 */
function wireParameter(store, parameter, presets) {
  const { name, hint } = parameter;
  const control = controlFor(parameter, (value) => {
    store.changePane({ style: { ...store.pane?.style, [name]: value } });
  });
  const title = `Give ${name} the preset's value`;
  const undo = element(
    "button",
    { type: "button", class: "undo", title, "aria-label": title },
    "×",
  );
  undo.addEventListener("click", () => {
    const style = { ...store.pane?.style };
    delete style[name];
    store.changePane({ style });
    control.element.querySelector("input")?.focus();
  });
  control.element.append(undo);
  control.element.title = hint;
  control.element.dataset.parameter = name;
  store.watch(() => {
    const { pane } = store;
    if (pane) {
      control.show(pane.style[name] ?? presets[pane.preset][name]);
      undo.hidden = !(name in pane.style);
    }
  });
  return control.element;
}

/**
 * @param {Pellucid} pellucid
 * @param {Store} store
 */
export function wireMaterialControls(pellucid, store) {
  const list = choices("preset", "Preset", ownLabels(PRESETS), (preset) => {
    store.changePane({ preset, style: {} });
  });
  PRESETS.forEach((name, index) => list.labelOf(name).lastElementChild?.prepend(samples[index]));
  byId("presets").append(list.element);
  store.watch(() => list.show(store.pane?.preset));

  const presets = Object.fromEntries(PRESETS.map((name) => [name, pellucid.preset(name)]));
  for (const [title, parameters] of Object.entries(PARAMETER_GROUPS)) {
    const rows = parameters.map((parameter) => wireParameter(store, parameter, presets));
    byId("pane-controls").append(element("section", {}, element("h2", {}, title), ...rows));
  }
}
