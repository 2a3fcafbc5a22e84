// Moves pixels between the caller's arrays and the engine's memory. Both ways go in bands that stay
// in the CPU's cache, and the engine holds no picture of the output.

/** @import { Engine } from "./engine.js" */
/** @import { Box, Pixels } from "./index.d.ts" */

export const BAND_PIXELS = 64 * 1024;

/** The values of band_kind in engine.c. */
export const BAND_TRANSLUCENT = 0,
  BAND_OPAQUE = 1,
  BAND_RGB565 = 2;

/**
 * Copies pixels into a new pel_image, whose handle the caller gives up.
 * @param {Engine} engine
 * @param {number} scene
 * @param {Pixels} pixels
 * @param {string} name The option that an error names.
 */
export function createImage(engine, scene, { width, height, data }, name) {
  const address = engine.allocate(data.length, name);
  const { bytes } = engine;
  let opaque = true;
  for (let at = 0; at < data.length; at += 4 * BAND_PIXELS) {
    const part = data.subarray(at, at + 4 * BAND_PIXELS);
    bytes.set(part, address + at);
    opaque = engine.calls.web_reorder(address + at, part.length / 4) !== 0 && opaque;
  }
  const image = engine.create(name, "web_image_create", scene, address, width, height, opaque);
  return { image, opaque };
}

/**
 * @param {Engine} engine
 * @param {number} frame
 * @returns {Box[]}
 */
export function repaintOf(engine, frame) {
  const count = engine.calls.pel_frame_repaint(frame, engine.result);
  const edges = new Int32Array(engine.memory.buffer, engine.resultWord, 4 * count);
  return Array.from({ length: count }, (_, index) => {
    const [x0, y0, x1, y1] = edges.subarray(4 * index, 4 * index + 4);
    return [x0, y0, x1 - x0, y1 - y0];
  });
}

/**
 * @param {Box[]} boxes At least one.
 * @returns {Box}
 */
export function boundsOf(boxes) {
  return boxes.reduce(([ax, ay, aWidth, aHeight], [bx, by, bWidth, bHeight]) => {
    const [x, y] = [Math.min(ax, bx), Math.min(ay, by)];
    return [x, y, Math.max(ax + aWidth, bx + bWidth) - x, Math.max(ay + aHeight, by + bHeight) - y];
  });
}

/**
 * Draws an open frame's repaint into the target.
 * @param {Engine} engine
 * @param {number} frame
 * @param {Box[]} boxes The repaint, which is not empty.
 * @param {Pixels} target
 * @param {number} kind One of the BAND_ values.
 */
export function drawBoxes(engine, frame, boxes, target, kind) {
  const [left, top, width, height] = boundsOf(boxes);
  const rows = Math.ceil(BAND_PIXELS / width);
  const band = engine.allocate(4 * width * rows, "draw");
  // Drawing allocates nothing, so this view lasts.
  const { bytes } = engine;
  try {
    for (let y0 = top; y0 < top + height; y0 += rows) {
      const y1 = Math.min(y0 + rows, top + height);
      new Int32Array(bytes.buffer, engine.result, 4).set([left, y0, left + width, y1]);
      engine.must("draw", "web_draw_band", frame, band, engine.result, kind);
      for (const [x, y, boxWidth, boxHeight] of boxes) {
        const end = Math.min(y + boxHeight, y1);
        const first = Math.max(y, y0);
        // Whole rows follow each other in both buffers, and so go in one copy.
        const step = boxWidth === target.width ? end - first : 1;
        for (let row = first; row < end; row += step) {
          const from = band + 4 * ((row - y0) * width + x - left);
          const run = bytes.subarray(from, from + 4 * boxWidth * step);
          target.data.set(run, 4 * (row * target.width + x));
        }
      }
    }
  } finally {
    engine.calls.free(band);
  }
}
