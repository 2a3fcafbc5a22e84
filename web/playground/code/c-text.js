// The pieces of C that the plain C and the LVGL code share. All of it is both C11 and C++20.

/** @import { Pane } from "../look.js" */

export const TRY_MACRO = `#define TRY(call) \\
    do { pel_status failure = (call); if (failure != PEL_OK) return failure; } while (0)`;

/**
 * @param {string} prefix
 * @param {string} name As a scene file has it.
 */
export function constant(prefix, name) {
  return `PEL_${prefix}_${name.toUpperCase().replaceAll("-", "_")}`;
}

/** @param {number} value */
export function float(value) {
  return Number.isInteger(value) ? String(value) : `${value}f`;
}

/** @param {string} text As #rrggbbaa. */
export function color(text) {
  const bytes = (text.match(/\w\w/g) ?? []).map((pair) => parseInt(pair, 16));
  return `PEL_COLOR(${bytes.map((byte) => (byte % 255 ? `${byte} / 255.0` : byte / 255)).join(", ")})`;
}

/**
 * The body of a function, with a blank line between its paragraphs.
 * @param {string[][]} paragraphs
 */
export function body(paragraphs) {
  return paragraphs
    .filter((lines) => lines.length > 0)
    .map((lines) => lines.map((line) => `    ${line}`).join("\n"))
    .join("\n\n");
}

/**
 * The calls that give `style` a pane's own parameters.
 * @param {Pane} pane
 */
export function styleSetters(pane) {
  return Object.entries(pane.style).map(([name, value]) => {
    const key = constant("STYLE", name);
    if (name === "tint") {
      return `TRY(pel_style_set_color(style, ${key}, ${color(String(value))}));`;
    }
    const number = typeof value === "string" ? constant("PROFILE", value) : float(Number(value));
    return `TRY(pel_style_set_number(style, ${key}, ${number}));`;
  });
}
