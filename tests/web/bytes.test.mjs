// The package draws the bytes of the native library, from options that are the scene file's.
import assert from "node:assert/strict";
import { test } from "node:test";
import { load, write } from "./support/installed.mjs";
import { render } from "./support/native.mjs";
import {
  assertSame,
  colorAt,
  copyOf,
  difference,
  paint,
  pattern,
  toPng,
} from "./support/pictures.mjs";

/** @import { Pixels } from "./support/pictures.mjs" */

const pellucid = await load();
const SIZE = /** @type {const} */ ([331, 243]);

/** @type {Record<string, Pixels>} */
const FILES = {
  "ground.png": pattern(...SIZE),
  "card.png": pattern(150, 97),
  "veil.png": pattern(64, 48, (x, y) => (5 * x + 3 * y) % 256),
};
for (const [name, pixels] of Object.entries(FILES)) {
  write(name, toPng(pixels));
}

/**
 * Puts pixels in place of the names of files.
 * @param {object} options
 */
function withPixels(options) {
  return JSON.parse(JSON.stringify(options), (_, value) =>
    typeof value === "string" && value in FILES ? FILES[value] : value,
  );
}

const rect = [40, 30, 220, 140];
const STAR = "M50 0L79 90L2 35H98L21 90Z";

/** @type {[type: "blur" | "glass" | "image", options: Record<string, any>][]} */
const IN_PLACE = [
  ["blur", { sigma: 7, rect, radius: [0, 10, 20, 60], saturation: 1.6, contrast: 0.8, noise: 0.1 }],
  ["blur", { sigma: 9, tint: "rgba(255, 99, 71, 0.3)", opacity: 0.8, contained: true, rect }],
  ["blur", { sigma: 12, progressive: {} }],
  ["blur", { sigma: 12, progressive: { type: "radial" }, mask: "veil.png", rect }],
  ["glass", { rect, radius: 40 }],
  ...["regular-dark", "auto", "clear", "chrome", "thick", "lens"].map(
    (style) => /** @type {["glass", object]} */ (["glass", { rect, radius: 50, style }]),
  ),
  ["glass", { rect, style: { band: 20, depth: 30, profile: "snell", high_pass: true, wide: 6 } }],
  ["glass", { rect, path: STAR, path_box: [100, 100], fill_rule: "evenodd", style: "clear" }],
  ["glass", { rect, path: STAR, stroke: 14, border: { color: "LightGrey" } }],
  ["glass", { rect, shadow: {}, border: {}, press: {} }],
  ["glass", { rect, radius: 30, corner_power: 4, rotate: 20, press: { point: [50, 50] } }],
  ["glass", { rect, materialize: 0.6, sampling: 0.25, shadow: { spread: 4, offset: [3, 8] } }],
  ["image", { source: "card.png" }],
  ["image", { source: "card.png", rect: [10.3, 20.6, 60, 50], snap: false, fit: "contain" }],
  ["image", { source: "veil.png", rect, fit: "cover", transform: "flipped-90", radius: 20 }],
  ["image", { source: "card.png", rect, crop: [5, 6, 40, 30], filter: "nearest" }],
  ["image", { source: "card.png", rect, tilt: [20, -30], perspective: 400, origin: [0, 1] }],
  ["image", { source: "card.png", rect, matrix: [1, 0.2, 0, 0, 1, 0, 0, 0, 1], content_blur: 2 }],
];

for (const [type, options] of IN_PLACE) {
  test(`${type} in place with ${JSON.stringify(options)}`, () => {
    const nodes = [
      { type: "image", source: "ground.png" },
      { type, ...options },
    ];
    const expected = render({ size: SIZE, theme: { sampling: "full" }, nodes });
    const target = copyOf(FILES["ground.png"]);
    const { source, ...rest } = withPixels(options);
    const result = source
      ? pellucid.drawImage(target, source, rest)
      : pellucid[/** @type {"blur"} */ (type)](target, rest);
    assert.equal(result, target);
    assert.ok(difference(target, FILES["ground.png"]) > 20);
    assertSame(target, expected);
  });
}

// A blur with only a sigma takes a way of its own, through bands of 65,536 pixels.
for (const [width, height] of [
  [1, 1],
  [2, 300],
  [37, 5],
  [1403, 211],
]) {
  test(`a plain blur of ${width}x${height}, at any sigma`, () => {
    const picture = pattern(width, height);
    write("plain.png", toPng(picture));
    for (const sigma of [0, 0.4, 1, 2.5, 4, 9, 16, 48, 5000]) {
      const nodes = [
        { type: "image", source: "plain.png" },
        { type: "blur", sigma, sampling: "full" },
      ];
      assertSame(pellucid.blur(copyOf(picture), { sigma }), render({ nodes }), `sigma ${sigma}`);
    }
  });
}

test("a blur keeps transparency, even if only the last pixels have any", () => {
  for (const alphaAt of [
    (/** @type {number} */ x) => x % 256,
    (/** @type {number} */ x, /** @type {number} */ y) => (x === 400 && y === 200 ? 0 : 255),
  ]) {
    const picture = pattern(401, 201, alphaAt);
    write("clear.png", toPng(picture));
    const nodes = [
      { type: "image", source: "clear.png" },
      { type: "blur", sigma: 2, sampling: "full" },
    ];
    const blurred = pellucid.blur(copyOf(picture), { sigma: 2 });
    assert.ok(colorAt(blurred, 400, 200)[3] < 255);
    assertSame(blurred, render({ background: "transparent", nodes }));
  }
});

test("a scale and a theme apply in place", () => {
  const theme = { dark: true, increase_contrast: true, render_scale: 0.5 };
  const pane = { rect: /** @type {const} */ ([10, 10, 120, 70]), radius: 20 };
  const nodes = [
    { type: "image", source: "ground.png" },
    { type: "glass", ...pane },
  ];
  assertSame(
    pellucid.glass(copyOf(FILES["ground.png"]), { ...pane, scale: 2, theme }),
    render({ size: SIZE.map((side) => side / 2), scale: 2, theme, nodes }),
  );
});

test("a Buffer or a view into a larger array will do, and nothing around it is touched", () => {
  const picture = FILES["card.png"];
  for (const options of [{ sigma: 5 }, { sigma: 5, saturation: 2 }]) {
    const whole = Buffer.alloc(picture.data.length + 6, 7);
    whole.set(picture.data, 3);
    const target = pellucid.blur({ ...picture, data: whole.subarray(3, -3) }, options);
    assertSame(target, pellucid.blur(copyOf(picture), options));
    assert.deepEqual([...whole.subarray(0, 3), ...whole.subarray(-3)], Array(6).fill(7));
  }
});

test("a picture can be drawn on itself", () => {
  const picture = FILES["card.png"];
  const target = copyOf(picture);
  const options = { rect: /** @type {const} */ ([20, 20, 60, 40]) };
  pellucid.drawImage(target, target, options);
  assertSame(target, pellucid.drawImage(copyOf(picture), picture, options));
});

const SCENE = {
  version: 1,
  size: [200, 150],
  scale: 1.5,
  background: "#123",
  theme: { style: { preset: "clear", blur: 2 } },
  nodes: [
    { type: "rect", gradient: ["tomato", [0.7, "#00f8"], "rgb(10% 90% 28% / 50%)"] },
    {
      type: "image",
      source: "card.png",
      rect: [20, 10, 150, 97],
      radius: 12,
      shadow: { sigma: 5 },
    },
    {
      type: "group",
      rect: [10, 60, 180, 80],
      merge: 30,
      scale: 0.9,
      theme: { dark: true },
      children: [
        { type: "glass", rect: [0, 0, 70, 70], radius: 35 },
        { type: "glass", rect: [76, 10, 90, 50], radius: 25, style: "thick" },
      ],
    },
    {
      type: "group",
      rect: [120, 5, 70, 40],
      clip: true,
      radius: 9,
      backdrop: "shared",
      children: [
        { type: "blur", sigma: 4 },
        { type: "rect", rect: [9, 9, 20, 20], color: "auto" },
      ],
    },
  ],
};

/** @type {[settings: object, words: string[]][]} */
const OUTPUTS = [
  [{}, []],
  [{ format: "rgb565" }, ["--format", "rgb565"]],
  [{ rung: "frost" }, ["--rung", "frost"]],
];

for (const [settings, words] of OUTPUTS) {
  test(`a scene with ${JSON.stringify(settings)}`, () => {
    const scene = pellucid.scene({ ...withPixels(SCENE), ...settings });
    const target = paint(scene.width, scene.height);
    scene.draw(target, { time: 0 });
    assertSame(target, render(SCENE, words));
  });
}
