// Styles of blur and glass. The library names the parameters and gives their ranges.
import { color } from "./color.js";
import * as read from "./values.js";

/** @import { Engine } from "./engine.js" */
/** @import { Parameter, StyleValues } from "./index.d.ts" */

/**
 * A style that has been read: a pel_preset, and the parameters that are set, by name.
 * @typedef {{ preset?: number, [parameter: string]: number | number[] | undefined }} Style
 */

const PROFILES = ["edge", "snell"];
const readPreset = read.enumeration(
  "none",
  "regular",
  "regular-dark",
  "clear",
  "chrome",
  "thick",
  "lens",
  "auto",
);

/** @type {Record<string, read.Reader<number | number[]>>} */
const OTHER_THAN_NUMBERS = {
  tint: color,
  profile: read.enumeration(...PROFILES),
  high_pass: (value, name) => Number(read.boolean(value, name)),
};

/**
 * Drops the digits that a float only seems to have, so that 0.4 is not 0.4000000059604645.
 * @param {number} float
 */
function tidy(float) {
  return Number(float.toPrecision(7));
}

/**
 * In the order of pel_style_key, which counts from 1.
 * @param {Engine} engine
 * @returns {Parameter[]}
 */
export function describeParameters(engine) {
  const parameters = [];
  for (let key = 1; engine.calls.pel_style_key_name(key); key++) {
    const name = /** @type {Parameter["name"]} */ (
      engine.text(engine.calls.pel_style_key_name(key))
    );
    if (name in OTHER_THAN_NUMBERS) {
      parameters.push({ name });
      continue;
    }
    engine.must(name, "pel_style_key_range", key, engine.result, engine.result + 4);
    const [least, greatest] = engine.resultFloats(2).map(tidy);
    const most = read.LARGEST_NUMBER;
    parameters.push({ name, least: Math.max(least, -most), greatest: Math.min(greatest, most) });
  }
  return parameters;
}

export class Styles {
  /** @type {WeakMap<Engine, Styles>} */
  static #known = new WeakMap();

  /** @param {Engine} engine */
  static of(engine) {
    const styles = Styles.#known.get(engine) ?? new Styles(engine);
    Styles.#known.set(engine, styles);
    return styles;
  }

  /** @param {Engine} engine */
  constructor(engine) {
    const parameters = describeParameters(engine);
    this.engine = engine;
    /** @type {string[]} */
    this.names = parameters.map(({ name }) => name);
    /** A reader for each parameter. */
    this.readers = Object.fromEntries(
      parameters.map(({ name, least, greatest }) => [
        name,
        OTHER_THAN_NUMBERS[name] ?? read.number(least, greatest),
      ]),
    );
  }

  /**
   * Reads a preset's name or an object of parameters.
   * @param {unknown} value
   * @param {string} name
   * @returns {Style}
   */
  read(value, name) {
    if (typeof value === "string") {
      return { preset: readPreset(value, name) };
    }
    return read.object({ preset: readPreset, ...this.readers })(value, name);
  }

  /**
   * Gives a node a style of its own, or none.
   * @param {number} scene
   * @param {number} node
   * @param {Style | null} style
   */
  apply(scene, node, style) {
    const { engine } = this;
    const handle = style ? engine.create("style", "pel_style_create", scene, style.preset ?? 0) : 0;
    try {
      this.names.forEach((name, index) => {
        const value = style?.[name];
        if (value !== undefined) {
          const setter = Array.isArray(value) ? "pel_style_set_color" : "pel_style_set_number";
          engine.must(name, setter, handle, index + 1, value);
        }
      });
      engine.must("style", "pel_node_set_style", node, handle);
    } finally {
      engine.calls.pel_style_destroy(handle);
    }
  }
}

/**
 * @param {Engine} engine
 * @param {number} style
 * @param {string} name
 * @param {number} key
 */
function valueOf(engine, style, name, key) {
  if (name === "tint") {
    engine.must(name, "pel_style_color", style, key, engine.result);
    const bytes = engine.resultFloats(4).map((channel) => Math.round(channel * 255));
    return `#${bytes.map((byte) => byte.toString(16).padStart(2, "0")).join("")}`;
  }
  engine.must(name, "pel_style_number", style, key, engine.result);
  const value = tidy(engine.resultFloats(1)[0]);
  if (name === "profile") {
    return PROFILES[value];
  }
  return name === "high_pass" ? value === 1 : value;
}

/**
 * @param {Engine} engine
 * @param {unknown} name
 */
export function presetValues(engine, name) {
  const preset = readPreset(name, "preset");
  const scene = engine.create("preset", "pel_scene_create", 0);
  try {
    const style = engine.create("preset", "pel_style_create", scene, preset);
    const values = Styles.of(engine).names.map((parameter, index) => [
      parameter,
      valueOf(engine, style, parameter, index + 1),
    ]);
    return /** @type {StyleValues} */ (Object.fromEntries(values));
  } finally {
    engine.calls.pel_scene_destroy(scene);
  }
}
