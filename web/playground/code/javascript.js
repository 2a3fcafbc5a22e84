// A look as a module that uses the package.
import { describePanes, describeSettings } from "../describe.js";
import { Verbatim, literal } from "./literal.js";

/** @param {import("../look.js").Look} look */
export function asJavaScript(look) {
  const backdrop = { type: "image", source: new Verbatim("backdrop"), fit: "cover" };
  const scene = { ...describeSettings(look), nodes: [backdrop, ...describePanes(look)] };
  const [width, height] = look.size.map((side) => side * look.scale);
  return `import { load } from "pellucid";

const pellucid = await load();

// The backdrop is an ImageData. The target is a canvas, or an ImageData of ${width}x${height}.
export function drawLook(backdrop, target) {
  const scene = pellucid.scene(${literal(scene, (key) => key, "  ")});
  scene.draw(target);
  return scene;
}
`;
}
