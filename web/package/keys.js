// The options of each type of node, under the scene file's names: how each is read, and how it
// reaches the library.
import { color } from "./color.js";
import { Styles } from "./style.js";
import { createImage } from "./transfer.js";
import * as read from "./values.js";

/** @import { Argument, Engine } from "./engine.js" */

/**
 * A node that is being edited.
 * @typedef {object} Edit
 * @property {Engine} engine
 * @property {number} scene
 * @property {number} node
 * @property {Record<string, any>} values All the options that it has been given, as they were read.
 * @property {string} name Of the option that is being applied, for errors.
 */

/**
 * @template [T=any]
 * @typedef {object} Key
 * @property {(value: unknown, name: string, styles: Styles) => T} read
 * @property {(edit: Edit, value: T) => void} apply
 */

const CLEAR = [0, 0, 0, 0];
const MOST_GRADIENT_STOPS = 256;

/**
 * @template T
 * @param {Key<T>["read"]} reader
 * @param {Key<T>["apply"]} apply
 * @returns {Key<T>}
 */
function key(reader, apply) {
  return { read: reader, apply };
}

/**
 * Calls pel_node_set_PROPERTY.
 * @param {Edit} edit
 * @param {string} property
 * @param {...Argument} values
 */
function set({ engine, node, name }, property, ...values) {
  engine.must(name, `pel_node_set_${property}`, node, ...values);
}

/**
 * An option that is the one argument of a setter.
 * @param {string} property
 * @param {read.Reader<Argument>} reader
 */
function plain(property, reader) {
  return key(reader, (edit, value) => set(edit, property, value));
}

/**
 * An option whose pixels are copied into the engine.
 * @param {"image" | "mask"} property
 */
function picture(property) {
  return key(read.orNull(read.pixels), (edit, pixels) => {
    const image = pixels ? createImage(edit.engine, edit.scene, pixels, edit.name).image : 0;
    try {
      set(edit, property, image);
    } finally {
      edit.engine.calls.pel_image_destroy(image);
    }
  });
}

/**
 * @param {Edit} edit
 * @param {number} path
 * @param {string} data
 */
function parsePath({ engine, name }, path, data) {
  // A NUL would end the C string early, so it becomes a character that is refused.
  const text = new TextEncoder().encode(`${data.replaceAll("\0", "?")}\0`);
  const address = engine.allocate(text.length, name);
  engine.bytes.set(text, address);
  const status = engine.calls.pel_path_set_svg(path, address, engine.result);
  engine.calls.free(address);
  if (status !== 0) {
    throw new SyntaxError(`${name}: ${engine.statusText(status)}, at byte ${engine.resultWord}`);
  }
}

/** @param {Edit} edit */
function applyPath(edit) {
  const { engine, scene, name, values } = edit;
  const hasPath = typeof values.path === "string";
  const path = hasPath ? engine.create(name, "pel_path_create", scene) : 0;
  try {
    if (hasPath) {
      parsePath(edit, path, values.path);
    }
    set(edit, "path", path, values.path_box ?? [0, 0]);
  } finally {
    engine.calls.pel_path_destroy(path);
  }
}

/** @type {read.Reader<number[]>} */
function radii(value, name) {
  if (typeof value === "number") {
    return Array(4).fill(read.length(value, name));
  }
  return read.numbers(4, "a number, or one for each of four corners", read.length)(value, name);
}

/**
 * Gives a pel_sampling and a fraction.
 * @type {read.Reader<number[]>}
 */
function sampling(value, name) {
  if (typeof value === "number") {
    return [2, read.number(1e-6, 1)(value, name)];
  }
  return read.oneOf({ adaptive: [1, 1], full: [2, 1] })(value, name);
}

/** @type {read.Reader<{ offsets: number[], colors: number[] }>} */
function stops(value, name) {
  if (!Array.isArray(value) || value.length < 1 || value.length > MOST_GRADIENT_STOPS) {
    throw read.expected(name, `a list of 1 to ${MOST_GRADIENT_STOPS} stops`, value);
  }
  /** @type {number[]} */
  const offsets = [];
  const colors = Array.from(value, (stop, index) => {
    const hasOffset = Array.isArray(stop) && stop.length === 2;
    const [offset, paint] = hasOffset ? stop : [index && index / (value.length - 1), stop];
    offsets.push(read.number(offsets.at(-1) ?? 0, 1)(offset, `${name}[${index}]`));
    return color(paint, `${name}[${index}]`);
  });
  return { offsets, colors: colors.flat() };
}

/** @type {read.Reader<{ from: number[], to: number[], stops: ReturnType<typeof stops> }>} */
function gradient(value, name) {
  const given = Array.isArray(value)
    ? { stops: stops(value, name) }
    : read.object({ from: read.point, to: read.point, stops })(value, name);
  if (!given.stops) {
    throw read.expected(`${name}.stops`, "a list of stops", undefined);
  }
  return { from: [0, 0], to: [0, 1], ...given, stops: given.stops };
}

/** In the order of pel_theme_key, which counts from 1. */
const THEME_SWITCHES = [
  "dark",
  "reduce_transparency",
  "increase_contrast",
  "reduce_motion",
  "effects",
];

/** @type {Key<Record<string, any>>["read"]} */
function theme(value, name, styles) {
  const given = read.object({
    ...Object.fromEntries(THEME_SWITCHES.map((word) => [word, read.boolean])),
    style: (style, styleName) => styles.read(style, styleName),
    sampling,
    render_scale: read.number(0.001, 1),
  })(value ?? {}, name);
  if (given.sampling && given.render_scale) {
    throw new TypeError(`${name}: a theme takes sampling or render_scale, not both`);
  }
  return given;
}

/** @param {Edit} edit */
function applySampling(edit) {
  const { sampling: own, theme: themed = {} } = edit.values;
  const scaled = themed.render_scale && [2, Math.fround(themed.render_scale) ** 2];
  set(edit, "sampling", ...(own ?? themed.sampling ?? scaled ?? [0, 1]));
}

export const THEME_KEY = key(theme, (edit, given) => {
  THEME_SWITCHES.forEach((word, index) => {
    if (word in given) {
      set(edit, "theme", index + 1, given[word]);
    } else {
      edit.engine.must(edit.name, "pel_node_unset_theme", edit.node, index + 1);
    }
  });
  Styles.of(edit.engine).apply(edit.scene, edit.node, given.style ?? null);
  applySampling(edit);
});

/** @param {Edit} edit */
function applyBlurStyle({ engine, scene, node, values }) {
  const { sigma, saturation, contrast, tint, noise } = values;
  Styles.of(engine).apply(scene, node, { blur: sigma, saturation, contrast, tint, noise });
}

/** @param {string} parameter */
function ofBlurStyle(parameter) {
  return key((value, name, styles) => styles.readers[parameter](value, name), applyBlurStyle);
}

/**
 * Reads null, or an object with no members, as none. A scene file does the same.
 * @template {Record<string, read.Reader<unknown>>} Members
 * @param {Members} members
 */
function unlessEmpty(members) {
  return read.orNull((value, name) => {
    const given = read.object(members)(value, name);
    return Object.keys(given).length > 0 ? given : null;
  });
}

const shadow = unlessEmpty({
  sigma: read.length,
  offset: read.point,
  spread: read.number(),
  color,
});
const border = unlessEmpty({ width: read.length, color });
const press = unlessEmpty({ point: read.point, amount: read.share });
const progressive = read.object({
  type: read.oneOf({ linear: 1, radial: 2 }),
  from: read.point,
  to: read.point,
});

/**
 * Options are applied in this order. Only path data can still be refused by then, so it comes
 * first, and a refusal leaves the node as it was.
 */
const EVERY_NODE = {
  path: key(read.orNull(read.string), applyPath),
  path_box: key(read.orNull(read.numbers(2, "[width, height]", read.positive)), applyPath),
  // The node itself uses these two.
  id: key(read.string, () => {}),
  rect: key(read.orNull(read.numbers(4, "[x, y, width, height]")), () => {}),
  snap: plain("snap", read.boolean),
  radius: key(radii, (edit, corners) => set(edit, "radii", ...corners)),
  corner_power: plain("corner_power", read.number(2, 16)),
  stroke: plain("stroke", read.length),
  fill_rule: plain("fill_rule", read.enumeration("nonzero", "evenodd")),
  mask: picture("mask"),
  rotate: plain("rotate", read.number()),
  tilt: plain("tilt", read.point),
  perspective: plain("perspective", read.positive),
  origin: plain("origin", read.point),
  matrix: key(read.orNull(read.numbers(9, "nine numbers, row by row")), (edit, matrix) => {
    set(edit, "matrix", matrix ?? 0);
  }),
  moving: plain("moving", read.boolean),
  opacity: plain("opacity", read.share),
  shadow: key(shadow, (edit, given) => {
    const paint = given ? (given.color ?? [0, 0, 0, 0.25]) : CLEAR;
    set(edit, "shadow", given?.sigma ?? 8, given?.offset ?? [0, 0], paint);
    set(edit, "shadow_spread", given?.spread ?? 0);
  }),
  border: key(border, (edit, given) => {
    set(edit, "border", given ? (given.width ?? 1) : 0, given?.color ?? [0, 0, 0, 1]);
  }),
};

const CONTENT = { ...EVERY_NODE, content_blur: plain("content_blur", read.length) };

const PANE = {
  ...EVERY_NODE,
  materialize: plain("materialize", read.share),
  contained: plain("contained", read.boolean),
  sampling: key(read.orNull(sampling), applySampling),
};

/**
 * In the order of pel_node_type, which counts from 1.
 * @type {Record<string, Record<string, Key>>}
 */
export const KEYS = {
  group: {
    ...CONTENT,
    clip: plain("clip", read.boolean),
    scale: plain("scale", read.length),
    backdrop: plain("shared_backdrop", read.enumeration("through", "shared")),
    merge: plain("merge", read.length),
    sampling: PANE.sampling,
    theme: THEME_KEY,
  },
  rect: {
    ...CONTENT,
    color: key(
      (value, name) => (value === "auto" ? null : color(value, name)),
      (edit, paint) => {
        set(edit, "color", paint ?? [1, 1, 1, 1]);
        set(edit, "auto_color", !paint);
      },
    ),
    gradient: key(gradient, (edit, { from, to, stops: { offsets, colors } }) => {
      set(edit, "gradient", from, to, offsets, colors, offsets.length);
      set(edit, "auto_color", false);
    }),
  },
  image: {
    ...CONTENT,
    source: picture("image"),
    crop: key(read.orNull(read.numbers(4, "[x, y, width, height]", read.length)), (edit, crop) => {
      set(edit, "crop", crop ?? [0, 0, 0, 0]);
    }),
    transform: plain(
      "transform",
      read.enumeration(
        "normal",
        "90",
        "180",
        "270",
        "flipped",
        "flipped-90",
        "flipped-180",
        "flipped-270",
      ),
    ),
    fit: plain("fit", read.enumeration("fill", "cover", "contain")),
    filter: plain("filter", read.enumeration("smooth", "nearest")),
  },
  blur: {
    ...PANE,
    sigma: ofBlurStyle("blur"),
    saturation: ofBlurStyle("saturation"),
    contrast: ofBlurStyle("contrast"),
    tint: ofBlurStyle("tint"),
    noise: ofBlurStyle("noise"),
    progressive: key(read.orNull(progressive), (edit, given) => {
      const type = given ? (given.type ?? 1) : 0;
      const [from, to] =
        type === 2
          ? [
              [0.5, 0.5],
              [1, 1],
            ]
          : [
              [0, 0],
              [0, 1],
            ];
      set(edit, "progression", type, given?.from ?? from, given?.to ?? to);
    }),
  },
  glass: {
    ...PANE,
    style: key(
      (value, name, styles) => (value === null ? null : styles.read(value, name)),
      ({ engine, scene, node }, style) => Styles.of(engine).apply(scene, node, style),
    ),
    press: key(press, (edit, given) => {
      set(edit, "press", given?.point ?? [0, 0], given ? (given.amount ?? 1) : 0);
    }),
  },
};

/**
 * Checks every option, and changes nothing.
 * @param {Engine} engine
 * @param {Record<string, Key>} keys
 * @param {unknown} options
 * @param {string} name
 * @returns {Record<string, any>}
 */
export function readOptions(engine, keys, options, name) {
  const styles = Styles.of(engine);
  /** @type {Record<string, read.Reader<unknown>>} */
  const readers = {};
  for (const [word, entry] of Object.entries(keys)) {
    readers[word] = (value, valueName) => entry.read(value, valueName, styles);
  }
  const values = read.object(readers)(options, name);
  if ("color" in values && "gradient" in values) {
    const subject = read.memberName(name, "gradient");
    throw new TypeError(`${subject}: a rect takes a color or a gradient, not both`);
  }
  return values;
}
