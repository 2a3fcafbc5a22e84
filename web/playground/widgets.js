// The kinds of control. Each is made of the browser's own inputs, and has a `show` for its value.
import { toHexByte } from "./describe.js";
import { element } from "./dom.js";

/**
 * A slider beside a box that shows its value, and in which one can be typed.
 * @param {string} name
 * @param {number[]} range The least value, the greatest and the step.
 * @param {(value: number) => void} onInput
 */
export function slider(name, [min, max, step], onInput) {
  const track = element("input", { type: "range", id: `set-${name}`, min, max, step });
  const box = element("input", { type: "number", step, "aria-label": `${name} value` });
  let shown = min;
  track.addEventListener("input", () => onInput(track.valueAsNumber));
  box.addEventListener("change", () => {
    if (box.value === "") {
      box.valueAsNumber = shown;
      return;
    }
    // The slider brings what was typed into its range, and to a step.
    track.value = box.value;
    onInput(track.valueAsNumber);
  });
  return {
    element: element(
      "div",
      { class: "row" },
      element("label", { for: track.id }, name),
      track,
      box,
    ),
    /** @param {number} value */
    show(value, least = min, greatest = max) {
      shown = value;
      for (const input of [track, box]) {
        Object.assign(input, { min: least, max: greatest, value });
      }
      track.style.setProperty("--share", String((value - least) / (greatest - least || 1)));
    },
  };
}

/**
 * Radio buttons.
 * @param {string} name
 * @param {string} title
 * @param {Record<string, string>} labels By value.
 * @param {(value: any) => void} onChoose
 */
export function choices(name, title, labels, onChoose) {
  const inputs = Object.keys(labels).map((value) =>
    element("input", { type: "radio", name, value }),
  );
  const items = inputs.map((input) => {
    input.addEventListener("change", () => onChoose(input.value));
    return element("label", {}, input, element("span", {}, labels[input.value]));
  });
  const group = { class: `choices ${name}`, role: "radiogroup", "aria-label": title };
  return {
    element: element("div", group, ...items),
    /** @param {string} value */
    labelOf: (value) => items[Object.keys(labels).indexOf(value)],
    /** @param {unknown} value */
    show(value) {
      for (const input of inputs) {
        input.checked = input.value === String(value);
      }
    },
  };
}

/**
 * Radio buttons in a row of their own, after their name.
 * @param {string} name
 * @param {Record<string, string>} labels By value.
 * @param {(value: any) => void} onChoose
 */
export function choiceRow(name, labels, onChoose) {
  const { element: group, show } = choices(name, name, labels, onChoose);
  return { element: element("div", { class: "row" }, element("span", {}, name), group), show };
}

/**
 * A colour with its opacity, as #rrggbbaa.
 * @param {string} name
 * @param {(value: string) => void} onInput
 */
export function colorRow(name, onInput) {
  const well = element("input", { type: "color", id: `set-${name}` });
  const opacity = element("input", {
    type: "range",
    min: 0,
    max: 255,
    id: `set-${name}-opacity`,
    "aria-label": `${name} opacity`,
  });
  const text = element("output", { for: `${well.id} ${opacity.id}` });
  for (const input of [well, opacity]) {
    input.addEventListener("input", () =>
      onInput(well.value + toHexByte(opacity.valueAsNumber / 255)),
    );
  }
  const label = element("label", { for: well.id }, name);
  return {
    element: element("div", { class: "row color" }, label, well, opacity, text),
    /** @param {string} value */
    show(value) {
      well.value = value.slice(0, 7);
      opacity.valueAsNumber = parseInt(value.slice(7), 16);
      opacity.style.setProperty("--share", String(opacity.valueAsNumber / 255));
      text.value = value;
    },
  };
}

/**
 * Labels that are the values themselves.
 * @param {unknown[]} values
 */
export function ownLabels(values) {
  return Object.fromEntries(values.map((value) => [String(value), String(value)]));
}
