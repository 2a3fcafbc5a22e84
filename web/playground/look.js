// The look: all that the visitor has chosen. It is plain data, which the address holds as it is.

/** @import { Preset, Rung, StyleValues } from "pellucid" */

/**
 * @typedef {object} Pane
 * @property {number[]} rect In whole units, before it is turned.
 * @property {string} shape A key of SHAPES.
 * @property {number} radius
 * @property {number} rotate
 * @property {number} shadow The opacity of its shadow.
 * @property {Preset} preset
 * @property {Partial<StyleValues>} style The parameters that override the preset's.
 */

/**
 * @typedef {object} Look
 * @property {number[]} size
 * @property {number} scale
 * @property {string} backdrop One of BACKDROPS.
 * @property {"rgba8888" | "rgb565"} format
 * @property {Rung} rung
 * @property {number} merge
 * @property {Pane[]} panes From the bottom to the top.
 */

export const PHOTOGRAPHS = ["mountains", "brushes", "dandelions", "fig"];
export const BACKDROPS = [...PHOTOGRAPHS, "text", "moving", "own"];

/** @type {Preset[]} */
export const PRESETS = ["regular", "regular-dark", "auto", "clear", "chrome", "thick", "lens"];

/** @type {Record<Rung, string>} What each rung gives up. */
export const RUNGS = {
  full: "Nothing is given up.",
  costliest: "The costliest pane reads a quarter of its backdrop's pixels.",
  sampling: "Every pane reads a quarter of its backdrop's pixels.",
  optics: "Dispersion and scatter go too.",
  nearest: "Pictures that are scaled in motion lose their filter too.",
  lean: "The quality for microcontrollers.",
  frost: "One coarse blur, and no bend.",
  effects: "Each pane is one opaque colour.",
};

/** @type {Record<string, { corner_power?: number, path?: string }>} Paths fill a box of 100. */
export const SHAPES = {
  rounded: {},
  squircle: { corner_power: 4 },
  heart: {
    path: "M50 100C18 76 0 56 0 31C0 -4 38 -10 50 18C62 -10 100 -4 100 31C100 56 82 76 50 100Z",
  },
  flower: {
    path: "M25 25A25 25 0 0 1 75 25A25 25 0 0 1 75 75A25 25 0 0 1 25 75A25 25 0 0 1 25 25Z",
  },
  ring: {
    path: "M50 0A50 50 0 0 1 50 100A50 50 0 0 1 50 0ZM50 28A22 22 0 0 0 50 72A22 22 0 0 0 50 28Z",
  },
};

export const SMALLEST_SCREEN = [240, 240];
export const LARGEST_SCREEN = [1280, 800];
export const LARGEST_SCALE = 3;
export const LARGEST_RADIUS = LARGEST_SCREEN[1] / 2;
export const LARGEST_MERGE = 120;
export const SMALLEST_PANE = 32;
export const MOST_PANES = 8;

/**
 * @param {number} value
 * @param {number} least
 * @param {number} greatest
 */
export function clamp(value, least, greatest) {
  return Math.min(Math.max(value, least), greatest);
}

/**
 * Gives the nearest rect, in whole units, at which a pane lies on the screen. One that is turned so
 * that it cannot fit is centred.
 * @param {number[]} rect
 * @param {number} rotate
 * @param {number[]} size Of the screen.
 */
export function withinReach(rect, rotate, size) {
  const sides = size.map((most, axis) => clamp(Math.round(rect[2 + axis]), SMALLEST_PANE, most));
  const angle = (rotate * Math.PI) / 180;
  const [cos, sin] = [Math.abs(Math.cos(angle)), Math.abs(Math.sin(angle))];
  const corner = sides.map((side, axis) => {
    const half = Math.min(side * cos + sides[1 - axis] * sin, size[axis]) / 2;
    return Math.round(clamp(rect[axis], half - side / 2, size[axis] - half - side / 2));
  });
  return [...corner, ...sides];
}

/**
 * Gives the look on a screen of another size, where each pane's centre keeps its share of the way.
 * @param {Look} look
 * @param {number[]} size
 * @returns {Look}
 */
export function onScreen(look, size) {
  const panes = look.panes.map((pane) => {
    const sides = pane.rect.slice(2);
    const corner = sides.map(
      (side, axis) => ((pane.rect[axis] + side / 2) * size[axis]) / look.size[axis] - side / 2,
    );
    return { ...pane, rect: withinReach([...corner, ...sides], pane.rotate, size) };
  });
  return { ...look, size, panes };
}

/**
 * @param {number[]} size Of the screen.
 * @param {Preset} preset
 * @param {number[]} place The centre, in shares of the screen, then the width and the height, in
 *   shares of a length that suits the screen.
 * @param {number} roundness The radius, as a share of the shorter side.
 * @param {Pane["style"]} [style]
 * @returns {Pane}
 */
function paneAt(size, preset, [x, y, ...shares], roundness, style = {}) {
  const unit = Math.min(size[0] * 0.85, size[1]);
  const [width, height] = shares.map((share) => Math.round(share * unit));
  const rect = [x * size[0] - width / 2, y * size[1] - height / 2, width, height];
  return {
    rect: withinReach(rect, 0, size),
    shape: "rounded",
    radius: Math.ceil(Math.min(width, height) * roundness),
    rotate: 0,
    shadow: 0,
    preset,
    style,
  };
}

/**
 * A pane to add. It has the material of `model`, and does not hide the last one that was added.
 * @param {Look} look
 * @param {Pane | undefined} model
 * @returns {Pane}
 */
export function newPane({ size, panes }, model) {
  const along = 0.3 + 0.05 * panes.length;
  const pane = paneAt(size, model?.preset ?? "clear", [along, along, 0.3, 0.3], 0.3, model?.style);
  return { ...pane, shadow: model?.shadow ?? 0 };
}

/**
 * @param {number[]} size
 * @param {number} scale
 * @returns {Look}
 */
export function defaultLook(size, scale) {
  // The presets are made for bars and buttons, so these large panes get a broader rim.
  const band = Math.round(Math.min(...size) / 13);
  const rim = { band, depth: Math.round(1.2 * band), bevel: band < 36 ? 1.2 : 1.8, specular: 1.2 };
  return {
    size,
    scale,
    backdrop: "brushes",
    format: "rgba8888",
    rung: "full",
    merge: 0,
    panes: [
      paneAt(size, "regular", [0.5, 0.84, 0.92, 0.15], 0.5),
      paneAt(size, "lens", [0.7, 0.3, 0.36, 0.36], 0.5, { ...rim, fresnel: 0.25 }),
      paneAt(size, "clear", [0.31, 0.5, 0.56, 0.36], 0.4, { ...rim, blur: 2, tint: "#ffffff1f" }),
    ],
  };
}
