// Readers check what a caller has given, and turn it into what the engine takes. Each error that
// they throw begins with the name of the option.

/** @import { Pixels } from "./index.d.ts" */

/**
 * @template T
 * @typedef {(value: unknown, name: string) => T} Reader
 */

export const LARGEST_NUMBER = 1e9;

/** @param {unknown} value */
function show(value) {
  if (typeof value === "string") {
    return JSON.stringify(value.length > 40 ? `${value.slice(0, 40)}…` : value);
  }
  if (Array.isArray(value)) {
    return `a list of ${value.length}`;
  }
  if (typeof value === "function") {
    return "a function";
  }
  return typeof value === "object" && value !== null ? "an object" : String(value);
}

/**
 * @param {string} name
 * @param {string} wanted
 * @param {unknown} value
 */
export function expected(name, wanted, value, Kind = TypeError) {
  return new Kind(`${name || "options"}: expected ${wanted}, but got ${show(value)}`);
}

/**
 * @param {string} name Of an object, or empty for the options of a call.
 * @param {string} key
 */
export function memberName(name, key) {
  return name ? `${name}.${key}` : key;
}

/** @returns {Reader<number>} */
export function number(least = -LARGEST_NUMBER, greatest = LARGEST_NUMBER) {
  return (value, name) => {
    if (typeof value !== "number") {
      throw expected(name, "a number", value);
    }
    if (!(value >= least && value <= greatest)) {
      throw expected(name, `a number from ${least} to ${greatest}`, value, RangeError);
    }
    return value;
  };
}

export const length = number(0);
export const share = number(0, 1);
export const positive = number(1e-6);

/** @type {Reader<boolean>} */
export function boolean(value, name) {
  if (typeof value !== "boolean") {
    throw expected(name, "true or false", value);
  }
  return value;
}

/** @type {Reader<string>} */
export function string(value, name) {
  if (typeof value !== "string") {
    throw expected(name, "a string", value);
  }
  return value;
}

/**
 * @param {number} count
 * @param {string} form How the error describes the list.
 * @returns {Reader<number[]>}
 */
export function numbers(count, form, item = number()) {
  return (value, name) => {
    if (!Array.isArray(value) || value.length !== count) {
      throw expected(name, form, value);
    }
    return Array.from(value, (member, index) => item(member, `${name}[${index}]`));
  };
}

export const point = numbers(2, "[x, y]");

/**
 * @template T
 * @param {Record<string, T>} choices
 * @returns {Reader<T>}
 */
export function oneOf(choices) {
  return (value, name) => {
    if (typeof value !== "string" || !Object.hasOwn(choices, value)) {
      throw expected(name, `one of ${Object.keys(choices).map(show).join(", ")}`, value);
    }
    return choices[value];
  };
}

/**
 * Reads a name as its place in a C enum that counts from 0.
 * @param {...string} names
 */
export function enumeration(...names) {
  return oneOf(Object.fromEntries(names.map((name, index) => [name, index])));
}

/**
 * @template T
 * @param {Reader<T>} reader
 * @returns {Reader<T | null>}
 */
export function orNull(reader) {
  return (value, name) => (value === null ? null : reader(value, name));
}

/** @type {Reader<Record<string, unknown>>} */
export function anyObject(value, name) {
  if (typeof value !== "object" || value === null || Array.isArray(value)) {
    throw expected(name, "an object", value);
  }
  return /** @type {Record<string, unknown>} */ (value);
}

/**
 * Whether a slip of case, of spelling, or of a letter or two makes one word of the other.
 * @param {string} first
 * @param {string} second
 */
function isNear(first, second) {
  const [a, b] = [first, second].map((word) => word.toLowerCase().replace(/[-_]/g, ""));
  const shorter = Math.min(a.length, b.length);
  let same = 0;
  while (same < shorter && a[same] === b[same]) {
    same++;
  }
  for (let back = 1; same < shorter && a.at(-back) === b.at(-back); back++) {
    same++;
  }
  return Math.max(a.length, b.length) - same <= (shorter > 4 ? 2 : 1);
}

/**
 * Reads an object that may have any of these members. One that is undefined counts as absent.
 * @template {Record<string, Reader<unknown>>} Members
 * @param {Members} members
 * @returns {Reader<{ [Key in keyof Members]?: ReturnType<Members[Key]> }>}
 */
export function object(members) {
  return (value, name) => {
    /** @type {Record<string, any>} */
    const read = {};
    for (const [key, member] of Object.entries(anyObject(value, name))) {
      if (!Object.hasOwn(members, key)) {
        const keys = Object.keys(members);
        const meant = keys.find((known) => isNear(known, key));
        const help = meant ? `did you mean "${meant}"?` : `the options are ${keys.join(", ")}`;
        throw new TypeError(`${memberName(name, key)}: unknown option; ${help}`);
      }
      if (member !== undefined) {
        read[key] = members[key](member, memberName(name, key));
      }
    }
    return read;
  };
}

/** @type {Reader<Pixels>} */
export function pixels(value, name) {
  const { width, height, data } = /** @type {Partial<Pixels>} */ (value ?? {});
  // The tag also knows the arrays of another realm, such as a frame.
  const kind = ArrayBuffer.isView(data) ? data[Symbol.toStringTag] : "";
  if (!data || (kind !== "Uint8ClampedArray" && kind !== "Uint8Array")) {
    throw expected(name, "an ImageData, or { width, height, data } with bytes of RGBA", value);
  }
  const size = 4 * side(width, `${name}.width`) * side(height, `${name}.height`);
  if (data.length !== size) {
    throw expected(`${name}.data`, `${size} bytes for ${width}x${height}`, data.length, RangeError);
  }
  return /** @type {Pixels} */ (value);
}

/** @type {Reader<number>} */
function side(value, name) {
  const count = number(1, 1e6)(value, name);
  if (!Number.isInteger(count)) {
    throw expected(name, "a whole number", value, RangeError);
  }
  return count;
}
