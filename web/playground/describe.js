// From a look to the description of a scene. The page draws this, and all the code is made from it.
import { SHAPES } from "./look.js";

/** @import { GlassOptions, NodeDescription, SceneSettings } from "pellucid" */
/** @import { Look, Pane } from "./look.js" */

/** @typedef {ReturnType<typeof describePane>} Glass */

/** @param {number} share */
export function toHexByte(share) {
  return Math.round(share * 255)
    .toString(16)
    .padStart(2, "0");
}

/**
 * Leaves out the options that are at their defaults.
 * @param {Pane} pane
 */
export function describePane({ rect, shape, radius, rotate, shadow, preset, style }) {
  const { path, corner_power } = SHAPES[shape];
  /** @type {Pick<GlassOptions, "path" | "path_box" | "corner_power"> & { radius?: number }} */
  const outline = path
    ? { path, path_box: [100, 100] }
    : { radius, ...(corner_power && { corner_power }) };
  const offset = /** @type {const} */ ([0, 10]);
  return {
    type: /** @type {const} */ ("glass"),
    rect: /** @type {[number, number, number, number]} */ (rect),
    ...outline,
    ...(rotate !== 0 && { rotate }),
    ...(shadow > 0 && { shadow: { sigma: 14, offset, color: `#000000${toHexByte(shadow)}` } }),
    style: Object.keys(style).length > 0 ? { preset, ...style } : preset,
  };
}

/**
 * The nodes that lie over the backdrop.
 * @param {Look} look
 * @returns {NodeDescription[]}
 */
export function describePanes({ merge, panes }) {
  const children = panes.map(describePane);
  return merge > 0 ? [{ type: "group", merge, children }] : children;
}

/**
 * At the full rung the sampling is fixed, so that nothing more is needed to get the same picture.
 * The other rungs act on panes whose sampling is adaptive, as it is by default.
 * @param {Look} look
 * @returns {SceneSettings & { size: [number, number] }}
 */
export function describeSettings({ size: [width, height], scale, format, rung }) {
  return {
    size: [width, height],
    scale,
    ...(format !== "rgba8888" && { format }),
    ...(rung === "full" ? { theme: { sampling: "full" } } : { rung }),
  };
}
