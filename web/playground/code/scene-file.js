// A look as a scene file.
import { describePanes, describeSettings } from "../describe.js";
import { literal } from "./literal.js";

/** @param {import("../look.js").Look} look */
export function asSceneFile(look) {
  // These two belong to the output, and so are options of the command.
  const { format, rung, ...settings } = describeSettings(look);
  const options = (format ? ` --format ${format}` : "") + (rung ? ` --rung ${rung}` : "");
  const nodes = [{ type: "image", source: "backdrop.png", fit: "cover" }, ...describePanes(look)];
  return `// Save this as look.json, beside backdrop.png, and run:
// pellucid render look.json -o look.png${options}
${literal({ version: 1, ...settings, nodes }, (key) => `"${key}"`)}
`;
}
