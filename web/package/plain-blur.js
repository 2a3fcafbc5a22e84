// The short way for a blur of a whole opaque picture. See plain_blur.c.
import { BAND_PIXELS } from "./transfer.js";

/** @import { Engine } from "./engine.js" */
/** @import { Pixels } from "./index.d.ts" */

/** A fainter blur may leave the picture as it is, and so would not fill the band. */
export const LEAST_SIGMA = 1;

/**
 * Returns false, having changed nothing, if the target is not opaque.
 * @param {Engine} engine
 * @param {Pixels} target
 * @param {number} sigma At least LEAST_SIGMA.
 */
export function blurIfOpaque(engine, { width, height, data }, sigma) {
  const { calls } = engine;
  const step = Math.ceil(BAND_PIXELS / width);
  const context = engine.create("blur", "web_blur_begin", width, height, sigma);
  let band = 0;
  try {
    band = engine.allocate(4 * width * step, "blur");
    // All memory has been reserved by now, so this view lasts.
    const { bytes } = engine;
    for (let y = 0; y < height; y += step) {
      const rows = Math.min(step, height - y);
      bytes.set(data.subarray(4 * width * y, 4 * width * (y + rows)), band);
      if (!calls.web_is_opaque(band, width * rows)) {
        return false;
      }
      engine.check("blur", calls.web_blur_feed(context, band, width, rows, y));
    }
    for (let y = 0; y < height; y += step) {
      const rows = Math.min(step, height - y);
      engine.check("blur", calls.web_blur_draw(context, band, width, rows, y));
      data.set(bytes.subarray(band, band + 4 * width * rows), 4 * width * y);
    }
    return true;
  } finally {
    calls.free(band);
    calls.pel_context_destroy(context);
  }
}
