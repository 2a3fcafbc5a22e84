// Pictures to test with, and their comparison.
import assert from "node:assert/strict";
import { createRequire } from "node:module";

const { PNG } = createRequire(import.meta.url)("pngjs");

/** @typedef {import("../../../web/package/index.d.ts").Pixels} Pixels */

/**
 * @param {number} width
 * @param {number} height
 * @param {(x: number, y: number) => number[]} colorAt
 */
export function paint(width, height, colorAt = () => [0, 0, 0, 0]) {
  const data = new Uint8ClampedArray(4 * width * height);
  for (let at = 0; at < width * height; at++) {
    data.set(colorAt(at % width, Math.floor(at / width)), 4 * at);
  }
  return { width, height, data };
}

/**
 * Blocks, stripes and a ramp, which differ in each channel.
 * @param {number} width
 * @param {number} height
 * @param {(x: number, y: number) => number} alphaAt
 */
export function pattern(width, height, alphaAt = () => 255) {
  return paint(width, height, (x, y) => [
    ((x >> 4) + (y >> 4)) % 2 ? 240 : 20,
    (x + 2 * y) % 23 < 9 ? 210 : 60,
    (3 * x + y) % 256,
    alphaAt(x, y),
  ]);
}

/** @param {Pixels} pixels */
export function copyOf({ width, height, data }) {
  return { width, height, data: Uint8ClampedArray.from(data) };
}

/**
 * @param {Pixels} pixels
 * @param {number} x
 * @param {number} y
 */
export function colorAt({ width, data }, x, y) {
  return [...data.subarray(4 * (y * width + x), 4 * (y * width + x + 1))];
}

/**
 * @param {Pixels} pixels
 * @returns {Buffer}
 */
export function toPng({ width, height, data }) {
  return PNG.sync.write({ width, height, data: Buffer.from(data) }, { deflateLevel: 1 });
}

/**
 * @param {Buffer} file
 * @returns {Pixels}
 */
export function fromPng(file) {
  const { width, height, data } = PNG.sync.read(file);
  return { width, height, data };
}

/**
 * The largest difference in any channel.
 * @param {Pixels} first
 * @param {Pixels} second
 */
export function difference(first, second) {
  assert.deepEqual([first.width, first.height], [second.width, second.height]);
  assert.equal(first.data.length, second.data.length);
  let most = 0;
  for (let at = 0; at < first.data.length; at++) {
    most = Math.max(most, Math.abs(first.data[at] - second.data[at]));
  }
  return most;
}

/**
 * @param {Pixels} actual
 * @param {Pixels} expected
 */
export function assertSame(actual, expected, subject = "the picture", tolerance = 0) {
  const most = difference(actual, expected);
  assert.ok(most <= tolerance, `${subject} differs by up to ${most} levels`);
}
