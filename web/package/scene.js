// A scene: a tree of nodes that is drawn again only where it has changed.
import { color } from "./color.js";
import { nanoseconds } from "./engine.js";
import { SceneNode, checkAlive } from "./node.js";
import {
  BAND_OPAQUE,
  BAND_RGB565,
  BAND_TRANSLUCENT,
  boundsOf,
  drawBoxes,
  repaintOf,
} from "./transfer.js";
import * as read from "./values.js";

/** @import { Engine } from "./engine.js" */
/** @import { Owner } from "./node.js" */
/** @import * as api from "./index.d.ts" */

/** @typedef {{ engine: Engine, scene: number, renderer: number }} Handles */

export const LONGEST_SIDE = 16384;

/** The values of pel_rung. */
const RUNGS = {
  full: 0,
  costliest: 10,
  sampling: 20,
  optics: 30,
  nearest: 40,
  lean: 43,
  frost: 45,
  effects: 50,
};
const DUE_NOW = -(2n ** 63n);
const DUE_NEVER = 2n ** 63n - 1n;

export const readScale = read.number(0.001, 1000);

const SETTINGS = {
  size: read.numbers(2, "[width, height]", read.positive),
  scale: readScale,
  background: color,
  /** @type {read.Reader<unknown>} The root node reads it. */
  theme: (value) => value,
  format: read.oneOf({ rgba8888: "rgba8888", rgb565: "rgb565" }),
  rung: read.orNull(read.oneOf(RUNGS)),
  budget: read.length,
};
const readSettings = read.object(SETTINGS);
const readDescription = read.object({
  ...SETTINGS,
  version: read.number(1, 1),
  nodes: (value) => value,
});
const readDrawOptions = read.object({
  // Times since 1970 will do, as well as those of performance.now().
  time: read.number(0, 9e12),
  redraw: read.oneOf({ damage: "damage", full: "full" }),
});

/** @param {Handles} handles */
function release({ engine, scene, renderer }) {
  engine.calls.pel_renderer_destroy(renderer);
  engine.calls.pel_scene_destroy(scene);
}

const forgotten = new FinalizationRegistry(release);

/**
 * Begins a frame, lets `use` draw it, and ends it.
 * @template T
 * @param {Handles} handles
 * @param {number} time In milliseconds.
 * @param {number} age 1 if the target holds the last frame, or else 0.
 * @param {(frame: number) => T} use
 */
export function withFrame({ engine, renderer }, time, age, use) {
  const frame = engine.create("draw", "pel_frame_begin", renderer, nanoseconds(time), age);
  let presented = false;
  try {
    const result = use(frame);
    presented = true;
    return result;
  } finally {
    engine.calls.pel_frame_end(frame, presented);
  }
}

/**
 * Makes an empty pel_scene with a renderer. `dispose` frees both, and so does the garbage collector
 * once nothing refers to the owner.
 * @param {Engine} engine
 */
export function openScene(engine) {
  const handles = { engine, scene: engine.create("scene", "pel_scene_create", 0), renderer: 0 };
  /** @type {Owner} */
  const owner = { engine, scene: handles.scene, nodes: new Map(), needsLayout: false };
  forgotten.register(owner, handles, owner);
  handles.renderer = engine.create("scene", "web_renderer_create", handles.scene);
  const root = new SceneNode(owner, engine.calls.pel_scene_root(handles.scene), "group", null);
  const dispose = () => {
    if (forgotten.unregister(owner)) {
      owner.scene = 0;
      release(handles);
    }
  };
  return { handles, owner, root, dispose };
}

/** @implements {api.Scene} */
export class Scene {
  #parts;
  #settings = {
    size: [1, 1],
    scale: 1,
    background: [0, 0, 0, 1],
    format: "rgba8888",
    budget: 0,
    rung: /** @type {number | null} */ (null),
  };
  /** @type {api.Pixels["data"] | null} The bytes that hold the last frame. */
  #shown = null;
  /** @type {{ canvas: api.Canvas, pixels: api.Pixels } | null} The canvas that shows them. */
  #screen = null;

  /**
   * @param {Engine} engine
   * @param {unknown} description
   */
  constructor(engine, description) {
    const { nodes = [], ...settings } = readDescription(description, "");
    if (!settings.size) {
      throw read.expected("size", "[width, height]", undefined);
    }
    this.#parts = openScene(engine);
    try {
      this.#apply(settings);
      SceneNode.addAllTo(this.#parts.root, nodes, "nodes");
    } catch (error) {
      this.dispose();
      throw error;
    }
  }

  get width() {
    return Math.round(this.#settings.size[0] * this.#settings.scale);
  }

  get height() {
    return Math.round(this.#settings.size[1] * this.#settings.scale);
  }

  get due() {
    const { engine, renderer } = this.#laidOut();
    const due = BigInt(engine.calls.pel_renderer_next_due(renderer));
    if (due === DUE_NOW || !this.#shown) {
      return -Infinity;
    }
    return due === DUE_NEVER ? Infinity : Number(due) / 1e6;
  }

  /** @param {unknown} settings */
  set(settings) {
    checkAlive(this.#parts.owner);
    this.#apply(readSettings(settings, ""));
    return this;
  }

  /** @param {unknown} description */
  add(description) {
    return this.#parts.root.add(description);
  }

  /** @param {string} id */
  find(id) {
    checkAlive(this.#parts.owner);
    read.string(id, "id");
    return [...this.#parts.owner.nodes.values()].find((node) => node.id === id) ?? null;
  }

  /** @param {api.Point} point */
  nodeAt(point) {
    const { engine, scene } = this.#laidOut();
    const handle = engine.call("pel_scene_node_at", scene, read.point(point, "point"), 0);
    return this.#parts.owner.nodes.get(handle) ?? null;
  }

  /**
   * @param {api.Canvas | api.Pixels} target
   * @param {api.DrawOptions} [options]
   */
  draw(target, options) {
    checkAlive(this.#parts.owner);
    const { time = performance.now(), redraw } = readDrawOptions(options ?? {}, "");
    if (redraw === "full") {
      this.#shown = null;
    }
    if (typeof target === "object" && target !== null && "getContext" in target) {
      return this.#drawOnCanvas(target, time);
    }
    return this.#drawOnPixels(read.pixels(target, "target"), time);
  }

  dispose() {
    this.#parts.dispose();
    this.#shown = this.#screen = null;
  }

  /** @param {ReturnType<typeof readSettings>} changes */
  #apply({ theme, ...changes }) {
    const {
      handles: { engine, scene, renderer },
      owner,
      root,
    } = this.#parts;
    const settings = { ...this.#settings, ...changes };
    const [width, height] = settings.size.map((side) => Math.round(side * settings.scale));
    if (Math.min(width, height) < 1 || Math.max(width, height) > LONGEST_SIDE) {
      const limit = `the limit of 1 to ${LONGEST_SIDE} a side`;
      throw new RangeError(`size: ${width}x${height} device pixels is outside ${limit}`);
    }
    root.set({ theme });
    if (changes.size || changes.scale) {
      engine.must("size", "pel_renderer_set_output", renderer, width, height, settings.scale, 0);
      owner.needsLayout = true;
    }
    engine.must("background", "pel_scene_set_background", scene, settings.background);
    if ("budget" in changes) {
      engine.must("budget", "pel_renderer_set_budget", renderer, nanoseconds(settings.budget));
    }
    if (changes.rung === null) {
      engine.must("rung", "pel_renderer_unpin_rung", renderer);
    } else if (changes.rung !== undefined) {
      engine.must("rung", "pel_renderer_pin_rung", renderer, changes.rung);
    }
    if (settings.format !== this.#settings.format) {
      this.#shown = null;
    }
    this.#settings = settings;
  }

  /** Gives the handles, once every node without a rect has its area. */
  #laidOut() {
    const { handles, owner, root } = this.#parts;
    checkAlive(owner);
    if (owner.needsLayout) {
      SceneNode.layOut(root, [0, 0, ...this.#settings.size]);
      owner.needsLayout = false;
    }
    return handles;
  }

  /**
   * @param {api.Canvas} canvas
   * @param {number} time
   */
  #drawOnCanvas(canvas, time) {
    const { width, height } = this;
    const context = canvas.getContext("2d");
    if (!context) {
      throw new TypeError('target: the canvas already has a context that is not "2d"');
    }
    if (canvas.width !== width || canvas.height !== height) {
      Object.assign(canvas, { width, height });
      this.#screen = null;
    }
    const kept = this.#screen?.canvas === canvas ? this.#screen.pixels : null;
    const fits = kept?.width === width && kept.height === height;
    const pixels = fits ? kept : context.createImageData(width, height);
    this.#screen = { canvas, pixels };
    const frame = this.#drawOnPixels(pixels, time);
    // Past a few boxes, one larger copy costs less than many calls.
    for (const box of frame.boxes.length > 8 ? [boundsOf(frame.boxes)] : frame.boxes) {
      context.putImageData(pixels, 0, 0, ...box);
    }
    return frame;
  }

  /**
   * @param {api.Pixels} target
   * @param {number} time
   * @returns {api.Frame}
   */
  #drawOnPixels(target, time) {
    if (target.width !== this.width || target.height !== this.height) {
      const sizes = `${this.width}x${this.height} pixels, but got ${target.width}x${target.height}`;
      throw new RangeError(`target: expected the scene's ${sizes}`);
    }
    const started = performance.now();
    const handles = this.#laidOut();
    const { engine } = handles;
    const { format, background } = this.#settings;
    const fullKind = background[3] < 1 ? BAND_TRANSLUCENT : BAND_OPAQUE;
    const age = Number(this.#shown === target.data);
    this.#shown = null;
    const boxes = withFrame(handles, time, age, (frame) => {
      const repaint = repaintOf(engine, frame);
      if (repaint.length > 0) {
        drawBoxes(engine, frame, repaint, target, format === "rgb565" ? BAND_RGB565 : fullKind);
      }
      return repaint;
    });
    this.#shown = target.data;
    const reached = engine.calls.pel_renderer_rung(handles.renderer);
    const rung = /** @type {api.Rung} */ (
      Object.keys(RUNGS)[Object.values(RUNGS).indexOf(reached)]
    );
    return { boxes, milliseconds: performance.now() - started, rung };
  }
}

// Where the language has `using`, it disposes of a scene.
const disposeKey = /** @type {{ dispose?: symbol }} */ (Symbol).dispose;
if (disposeKey) {
  Object.assign(Scene.prototype, { [disposeKey]: Scene.prototype.dispose });
}
