// Usage: node blur.mjs PACKAGE_FOLDER PHOTOGRAPH, or `./dev bench-web`.
// Times one Gaussian blur of a whole picture in Pellucid, @napi-rs/canvas and stackblur-canvas.
// Every result is first compared with an exact Gaussian, and then the libraries take turns.
import { createRequire } from "node:module";
import { cpus } from "node:os";
import { pathToFileURL } from "node:url";

const require = createRequire(import.meta.url);
const { createCanvas, loadImage } = require("@napi-rs/canvas");
const stackblur = require("stackblur-canvas");

const CASES = [
  [1920, 1080, 4],
  [1920, 1080, 16],
  [1920, 1080, 48],
  [640, 480, 16],
];
const WARM_UP_TURNS = 5;
const TURNS = 15;
const LEAST_DECIBELS = 38;

const [packageFolder, photographPath] = process.argv.slice(2);
const { load } = await import(pathToFileURL(`${packageFolder}/index.js`));
const pellucid = await load();
const photograph = await loadImage(photographPath);

/**
 * A way to blur. Only `run` is timed: it starts with the picture in the library's own kind of
 * buffer, and leaves the result in one.
 * @typedef {{ library: string, reset(): void, run(): void, result(): Uint8ClampedArray }} Way
 */

/** @typedef {{ width: number, height: number, data: Uint8ClampedArray }} Pixels */

/**
 * @param {string} library
 * @param {Pixels} picture
 * @param {(target: Pixels) => void} blur
 * @returns {Way}
 */
function inPlace(library, picture, blur) {
  const { width, height } = picture;
  const target = { width, height, data: picture.data.slice() };
  return {
    library,
    reset: () => target.data.set(picture.data),
    run: () => blur(target),
    result: () => target.data,
  };
}

/**
 * From one canvas to another, which is the least work that this library can be given. A canvas only
 * records calls until it is read, so reading one pixel makes it draw.
 * @param {any} source
 * @param {number} sigma
 * @param {string} operation
 * @returns {Way}
 */
function betweenCanvases(source, sigma, operation) {
  const { width, height } = source;
  const context = createCanvas(width, height).getContext("2d");
  context.globalCompositeOperation = operation;
  return {
    library: "@napi-rs/canvas, canvas to canvas",
    reset() {
      context.filter = "none";
      context.clearRect(0, 0, width, height);
      context.getImageData(0, 0, 1, 1);
      context.filter = `blur(${sigma}px)`;
    },
    run() {
      context.drawImage(source, 0, 0);
      context.getImageData(0, 0, 1, 1);
    },
    result: () => context.getImageData(0, 0, width, height).data,
  };
}

/**
 * The job that the other two libraries do: from an ImageData to an ImageData.
 * @param {Pixels} picture
 * @param {number} sigma
 * @returns {Way}
 */
function throughCanvases(picture, sigma) {
  const source = createCanvas(picture.width, picture.height);
  const inner = betweenCanvases(source, sigma, "source-over");
  let result = picture.data;
  return {
    library: "@napi-rs/canvas, on ImageData",
    reset: inner.reset,
    run() {
      source.getContext("2d").putImageData(picture, 0, 0);
      inner.run();
      result = inner.result();
    },
    result: () => result,
  };
}

/**
 * The other libraries are driven in several ways, and the fastest counts.
 * @param {number} width
 * @param {number} height
 * @param {number} sigma
 */
function waysToBlur(width, height, sigma) {
  const canvas = createCanvas(width, height);
  canvas.getContext("2d").drawImage(photograph, 0, 0, width, height);
  const picture = canvas.getContext("2d").getImageData(0, 0, width, height);
  // A stack blur is a triangle, whose variance is radius * (radius + 2) / 6.
  const radius = Math.round(Math.sqrt(6 * sigma * sigma + 1) - 1);
  const ways = [
    inPlace("pellucid", picture, (target) => pellucid.blur(target, { sigma })),
    ...[stackblur.imageDataRGB, stackblur.imageDataRGBA].map((blur) =>
      inPlace("stackblur-canvas", picture, (target) => blur(target, 0, 0, width, height, radius)),
    ),
    ...["source-over", "copy"].map((operation) => betweenCanvases(canvas, sigma, operation)),
    throughCanvases(picture, sigma),
  ];
  return { picture, ways };
}

/**
 * Exact values on a grid of places, away from the edges, which each library treats differently.
 * @param {Pixels} picture
 * @param {number} sigma
 */
function exactSamples({ width, height, data }, sigma) {
  const reach = Math.ceil(3.5 * sigma);
  const weights = Array.from({ length: 2 * reach + 1 }, (_, i) =>
    Math.exp(-((i - reach) ** 2) / (2 * sigma * sigma)),
  );
  const whole = weights.reduce((a, b) => a + b) ** 2;
  const samples = [];
  for (let y = reach; y < height - reach; y += 47) {
    for (let x = reach; x < width - reach; x += 47) {
      const at = 4 * (y * width + x) + (samples.length % 3);
      let sum = 0;
      for (let down = -reach; down <= reach; down++) {
        for (let across = -reach; across <= reach; across++) {
          const value = data[at + 4 * (down * width + across)];
          sum += value * weights[down + reach] * weights[across + reach];
        }
      }
      samples.push([at, sum / whole]);
    }
  }
  return samples;
}

/**
 * @param {Uint8ClampedArray} data
 * @param {number[][]} samples
 */
function decibels(data, samples) {
  const error = samples.reduce((sum, [at, exact]) => sum + (data[at] - exact) ** 2, 0);
  return 10 * Math.log10(255 ** 2 / (error / samples.length));
}

/**
 * The lesser of the time that passes and the processor's time. On a busy machine the first would
 * count other programs against the slower libraries, and the second counts every thread.
 * @param {() => void} run
 */
function millisecondsOf(run) {
  const [usage, started] = [process.cpuUsage(), performance.now()];
  run();
  const passed = performance.now() - started;
  const { user, system } = process.cpuUsage(usage);
  return Math.min(passed, (user + system) / 1000);
}

/**
 * @param {number} width
 * @param {number} height
 * @param {number} sigma
 */
function measure(width, height, sigma) {
  const { picture, ways } = waysToBlur(width, height, sigma);
  const samples = exactSamples(picture, sigma);
  const entries = ways.map((way) => {
    way.reset();
    way.run();
    const accuracy = decibels(way.result(), samples);
    if (!(accuracy >= LEAST_DECIBELS)) {
      throw new Error(`${way.library} is ${accuracy.toFixed(1)} dB from a Gaussian of ${sigma}`);
    }
    return { way, accuracy, times: /** @type {number[]} */ ([]) };
  });
  for (let turn = 0; turn < WARM_UP_TURNS + TURNS; turn++) {
    for (const { way, times } of entries) {
      way.reset();
      times.push(millisecondsOf(way.run));
    }
  }
  return entries
    .map(({ way, accuracy, times }) => ({
      library: way.library,
      accuracy,
      median: times.slice(WARM_UP_TURNS).sort((a, b) => a - b)[TURNS >> 1],
    }))
    .sort((a, b) => a.median - b.median);
}

console.log(`Node ${process.version} on ${cpus()[0].model}: medians of ${TURNS} turns`);
for (const [width, height, sigma] of CASES) {
  const results = measure(width, height, sigma);
  const own = results.find(({ library }) => library === "pellucid")?.median ?? NaN;
  const best = results.filter(
    ({ library }, index) => results.findIndex((other) => other.library === library) === index,
  );
  console.log(`${width}x${height}, sigma ${sigma}`);
  for (const { library, median, accuracy } of best) {
    console.log(
      `  ${library.padEnd(34)}${median.toFixed(2).padStart(7)} ms` +
        `${(median / own).toFixed(1).padStart(6)}x  ${accuracy.toFixed(1)} dB`,
    );
  }
}
