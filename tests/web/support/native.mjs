// Draws with the library as it is built for this machine: through its command, or from C.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { project, run, write } from "./installed.mjs";
import { fromPng, paint } from "./pictures.mjs";

/** @import { Pixels } from "./pictures.mjs" */

export const root = fileURLToPath(new URL("../../..", import.meta.url));
const build = String(process.env.PELLUCID_NATIVE);
const INCLUDES = ["include", "adapters/lvgl", "tests/lvgl/double"].map(
  (path) => `-I${root}${path}`,
);
const STRICT = ["-Wall", "-Wextra", "-Wpedantic", "-Wshadow", "-Werror"];
const CANVAS = ["-include", `${root}tests/web/hosts/lvgl_canvas.h`];

/** @param {string[]} words */
export function command(words) {
  return run(join(build, "pellucid"), words).toString();
}

/**
 * Runs the command with words that write `output`, and reads that.
 * @param {string[]} words
 * @param {string} output
 */
export function drawnBy(words, output) {
  command(words);
  return fromPng(readFileSync(join(project, output)));
}

/**
 * @param {object} scene
 * @param {string[]} options
 */
export function render(scene, options = []) {
  write("scene.json", JSON.stringify(scene));
  return drawnBy(["render", "scene.json", "-o", "scene.png", ...options], "scene.png");
}

/** @type {Map<string, string>} */
const objects = new Map();

/** @param {string} path From the root of the source. */
function objectOf(path) {
  if (!objects.has(path)) {
    const name = `part-${objects.size}.o`;
    run("cc", ["-std=c11", ...INCLUDES, "-c", root + path, "-o", name]);
    objects.set(path, name);
  }
  return String(objects.get(path));
}

/**
 * The programs of hosts/ take and give XRGB8888, or else RGB565.
 * @param {Pixels} pixels
 * @param {boolean} is565
 */
function pack({ width, height, data }, is565) {
  const words = new (is565 ? Uint16Array : Uint32Array)(width * height);
  words.forEach((_, at) => {
    const [red, green, blue] = [data[4 * at], data[4 * at + 1], data[4 * at + 2]];
    words[at] = is565
      ? ((red >> 3) << 11) | ((green >> 2) << 5) | (blue >> 3)
      : (255 << 24) | (red << 16) | (green << 8) | blue;
  });
  return new Uint8Array(words.buffer);
}

/**
 * @param {Buffer} bytes
 * @param {Pixels} like
 * @param {boolean} is565
 */
function unpack(bytes, { width, height }, is565) {
  return paint(width, height, (x, y) => {
    const at = y * width + x;
    if (!is565) {
      return [bytes[4 * at + 2], bytes[4 * at + 1], bytes[4 * at], 255];
    }
    const word = bytes.readUInt16LE(2 * at);
    const shares = [(word >> 11) / 31, ((word >> 5) & 63) / 63, (word & 31) / 31, 1];
    return shares.map((share) => Math.round(share * 255));
  });
}

/**
 * Builds the playground's C or LVGL code into a program, with no warning, and runs that.
 * @param {string} code
 * @param {"c11" | "c++20"} standard
 * @param {Pixels} backdrop
 * @param {boolean} is565
 */
export function drawnByCode(code, standard, backdrop, is565) {
  const isLvgl = code.includes("add_look");
  const call = /add_look\(.*backdrop/.test(code)
    ? "add_look(screen, backdrop)"
    : "add_look(screen)";
  const entry = isLvgl
    ? `show_look(lv_obj_t *screen, const pel_pixels *backdrop) { (void)backdrop; return ${call}; }`
    : "show_look(const pel_pixels *from, const pel_pixels *to) { return draw_look(from, to); }";
  const isC = standard === "c11";
  const source = write(
    isC ? "look.c" : "look.cpp",
    `${code}
${isC ? "" : 'extern "C" '}pel_status ${entry}
`,
  );
  const lvglParts = [
    "tests/web/hosts/lvgl_host.c",
    "tests/web/hosts/lvgl_canvas.c",
    "adapters/lvgl/pellucid_lvgl.c",
    ...["base", "display", "widget"].map((name) => `tests/lvgl/double/${name}.c`),
  ];
  run(isC ? "cc" : "c++", [
    `-std=${standard}`,
    ...STRICT,
    ...INCLUDES,
    ...(isLvgl ? CANVAS : []),
    source,
    ...(isLvgl ? lvglParts : ["tests/web/hosts/plain_host.c"]).map(objectOf),
    join(build, "src/libpellucid.a"),
    "-lm",
    "-pthread",
    "-o",
    "look",
  ]);
  const words = [backdrop.width, backdrop.height, is565 ? 2 : 4].map(String);
  return unpack(run(join(project, "look"), words, pack(backdrop, is565)), backdrop, is565);
}
