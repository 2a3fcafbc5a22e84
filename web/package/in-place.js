// blur, glass and drawImage. Each is a scene that lasts for one call: the caller's pixels as an
// image, and one node over them. So they take every option that such a node has.
import { KEYS } from "./keys.js";
import { SceneNode } from "./node.js";
import { LEAST_SIGMA, blurIfOpaque } from "./plain-blur.js";
import { LONGEST_SIDE, openScene, readScale, withFrame } from "./scene.js";
import { BAND_OPAQUE, BAND_TRANSLUCENT, createImage, drawBoxes, repaintOf } from "./transfer.js";
import * as read from "./values.js";

/** @import { Engine } from "./engine.js" */
/** @import { Pixels } from "./index.d.ts" */

const PEL_NODE_IMAGE = Object.keys(KEYS).indexOf("image") + 1;

/**
 * Separates the options of the call from those of its node.
 * @param {string} type
 * @param {unknown} options
 */
function splitOptions(type, options) {
  const names = [...Object.keys(KEYS[type]), "scale", "theme"].filter((key) => key !== "source");
  /** @type {Record<string, read.Reader<unknown>>} */
  const known = Object.fromEntries(names.map((name) => [name, (value) => value]));
  const { scale = 1, theme: given, ...ofNode } = read.object(known)(options ?? {}, "");
  const theme = { ...read.anyObject(given ?? {}, "theme") };
  // A single picture has no frame rate to keep up, so it has full quality unless less is asked for.
  if (theme.render_scale === undefined) {
    theme.sampling ??= "full";
  }
  return { scale: readScale(scale, "scale"), theme, ofNode };
}

/**
 * Gives the sigma if that is the only option, and otherwise 0.
 * @param {unknown} options
 */
function loneSigma(options) {
  const { sigma = 0, ...others } = read.anyObject(options ?? {}, "");
  return Object.keys(others).length === 0 ? read.length(sigma, "sigma") : 0;
}

/**
 * Makes the target the scene's bottom node. Returns true if all its pixels are opaque.
 * @param {import("./scene.js").Handles} handles
 * @param {Pixels} target
 * @param {number} scale
 */
function showTarget({ engine, scene, renderer }, target, scale) {
  const { width, height } = target;
  const { image, opaque } = createImage(engine, scene, target, "target");
  const root = engine.calls.pel_scene_root(scene);
  const node = engine.create("target", "pel_node_create", root, PEL_NODE_IMAGE);
  engine.must("target", "pel_node_set_image", node, image);
  engine.must("target", "pel_node_set_rect", node, [0, 0, width / scale, height / scale]);
  engine.must("target", "pel_scene_set_background", scene, [0, 0, 0, Number(opaque)]);
  engine.must("target", "pel_renderer_set_output", renderer, width, height, scale, 0);
  return opaque;
}

/**
 * @template {Pixels} T
 * @param {Engine} engine
 * @param {"blur" | "glass" | "image"} type
 * @param {T} target
 * @param {unknown} options
 * @param {Pixels} [source] For an image.
 */
export function drawInPlace(engine, type, target, options, source) {
  const { width, height } = read.pixels(target, "target");
  if (Math.max(width, height) > LONGEST_SIDE) {
    throw new RangeError(`target: ${width}x${height} is past the limit of ${LONGEST_SIDE} a side`);
  }
  const sigma = type === "blur" ? loneSigma(options) : 0;
  if (sigma >= LEAST_SIGMA && blurIfOpaque(engine, target, sigma)) {
    return target;
  }
  const { scale, theme, ofNode } = splitOptions(type, options);
  const own = type === "image" ? { source: read.pixels(source, "source") } : {};
  const { handles, root, dispose } = openScene(engine);
  try {
    root.set({ theme });
    const opaque = showTarget(handles, target, scale);
    // The target already holds this first frame, so the next repaints only what the node covers.
    withFrame(handles, 0, 0, () => {});
    root.add({ type, ...own, ...ofNode });
    SceneNode.layOut(root, [0, 0, width / scale, height / scale]);
    withFrame(handles, 0, 1, (frame) => {
      const boxes = repaintOf(engine, frame);
      if (boxes.length > 0) {
        drawBoxes(engine, frame, boxes, target, opaque ? BAND_OPAQUE : BAND_TRANSLUCENT);
      }
    });
    return target;
  } finally {
    dispose();
  }
}
