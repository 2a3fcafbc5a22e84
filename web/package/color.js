// Colours, written as in a scene file.
import { COLOR_NAMES } from "./color-names.js";
import { expected } from "./values.js";

/** @param {string} digits */
function parseHex(digits) {
  const pairs = digits.length > 4 ? digits : digits.replace(/./g, "$&$&");
  return (pairs.match(/../g) ?? []).map((pair) => parseInt(pair, 16) / 255);
}

/** @param {string} list What stands between the brackets of rgb(). */
function parseChannels(list) {
  return list
    .trim()
    .split(/\s*[,/]\s*|\s+/)
    .map((word, index) => {
      const [, digits, percent] = /^([\d.e+-]+)(%?)$/.exec(word) ?? [];
      const whole = index === 3 ? 1 : 255;
      return Number(digits) / (percent ? 100 : whole);
    });
}

/** @param {string} text */
function parse(text) {
  const word = text.trim().toLowerCase().replace("grey", "gray");
  const spelt = Object.hasOwn(COLOR_NAMES, word) ? COLOR_NAMES[word] : word;
  const hex = /^#([\da-f]{3,4}|[\da-f]{6}|[\da-f]{8})$/.exec(spelt);
  const call = /^rgba?\((.*)\)$/.exec(spelt);
  if (hex) {
    return parseHex(hex[1]);
  }
  return call ? parseChannels(call[1]) : [];
}

/**
 * Gives red, green, blue and straight alpha, each from 0 to 1.
 * @type {import("./values.js").Reader<number[]>}
 */
export function color(value, name) {
  const channels = typeof value === "string" ? parse(value) : [];
  if (channels.length < 3 || channels.length > 4 || !channels.every((c) => c >= 0 && c <= 1)) {
    throw expected(name, 'a colour such as "#ff634780", "tomato" or "rgb(255, 99, 71)"', value);
  }
  return [...channels, 1].slice(0, 4);
}
