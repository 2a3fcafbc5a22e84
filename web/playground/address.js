// A look as the fragment of an address: "#look=", its JSON in base64url, a dot and a checksum.
// The checksum finds damage that still parses. Anyone can compute one, so values are checked too.
import * as looks from "./look.js";
import { PARAMETERS } from "./parameters.js";

/** @import { Look } from "./look.js" */
/** @typedef {(value: any) => boolean} Test */

/** @type {(least: number, greatest: number) => Test} */
const between = (least, greatest) => (value) =>
  typeof value === "number" && value >= least && value <= greatest;

/** @type {(least: number, greatest: number) => Test} */
const whole = (least, greatest) => (value) =>
  Number.isInteger(value) && between(least, greatest)(value);

/** @type {(choices: unknown[]) => Test} */
const among = (choices) => (value) => choices.includes(value);

/** @type {(tests: Test[]) => Test} */
const tuple = (tests) => (value) =>
  Array.isArray(value) && value.length === tests.length && tests.every((test, i) => test(value[i]));

/** @type {(tests: Record<string, Test>) => Test} An object with some of these members. */
const someOf = (tests) => (value) =>
  value?.constructor === Object &&
  Object.entries(value).every(([key, member]) => Object.hasOwn(tests, key) && tests[key](member));

/** @type {(tests: Record<string, Test>) => Test} */
const allOf = (tests) => (value) =>
  someOf(tests)(value) && Object.keys(value).length === Object.keys(tests).length;

/** @type {Test} */
const isColor = (value) => typeof value === "string" && /^#[\da-f]{8}$/.test(value);

const isStyle = someOf(
  Object.fromEntries(
    PARAMETERS.map(({ name, range, choices }) => {
      if (range) {
        return [name, between(range[0], range[1])];
      }
      return [name, choices ? among(choices) : isColor];
    }),
  ),
);

const isPane = allOf({
  rect: tuple(Array(4).fill(Number.isInteger)),
  shape: among(Object.keys(looks.SHAPES)),
  radius: whole(0, looks.LARGEST_RADIUS),
  rotate: whole(-180, 180),
  shadow: between(0, 1),
  preset: among(looks.PRESETS),
  style: isStyle,
});

const isLook = allOf({
  size: tuple([0, 1].map((axis) => whole(looks.SMALLEST_SCREEN[axis], looks.LARGEST_SCREEN[axis]))),
  scale: whole(1, looks.LARGEST_SCALE),
  backdrop: among(looks.BACKDROPS),
  format: among(["rgba8888", "rgb565"]),
  rung: among(Object.keys(looks.RUNGS)),
  merge: whole(0, looks.LARGEST_MERGE),
  panes: (value) => Array.isArray(value) && value.length <= looks.MOST_PANES && value.every(isPane),
});

/**
 * The 32-bit FNV-1a hash.
 * @param {string} text
 */
function checksum(text) {
  let hash = 0x811c9dc5;
  for (const character of text) {
    hash = Math.imul(hash ^ character.charCodeAt(0), 0x01000193);
  }
  return (hash >>> 0).toString(36);
}

/** @param {Look} look */
export function toFragment(look) {
  const base64 = btoa(JSON.stringify(look));
  const text = base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
  return `#look=${text}.${checksum(text)}`;
}

/**
 * @param {string} fragment
 * @returns {Look | null} Null if it is damaged.
 */
export function fromFragment(fragment) {
  const [, text, sum] = /^#look=([\w-]+)\.(\w+)$/.exec(fragment) ?? [];
  if (!text || sum !== checksum(text)) {
    return null;
  }
  let look;
  try {
    look = JSON.parse(atob(text.replaceAll("-", "+").replaceAll("_", "/")));
  } catch {
    return null;
  }
  return isLook(look) ? looks.onScreen(look, look.size) : null;
}
