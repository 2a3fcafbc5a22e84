// The package's entry: loading the engine, and the calls that draw in place.
import { Engine } from "./engine.js";
import { drawInPlace } from "./in-place.js";
import { Scene } from "./scene.js";
import { describeParameters, presetValues } from "./style.js";
import { object } from "./values.js";

/** @import * as api from "./index.d.ts" */

/** @type {typeof api.load} */
export async function load(options) {
  const { wasm } = object({ wasm: (value) => value })(options ?? {}, "");
  // Bundlers recognise this expression, and copy the file.
  const source = wasm ?? new URL("./pellucid.wasm", import.meta.url);
  const engine = await Engine.load(/** @type {api.WasmSource} */ (source));
  return {
    version: engine.text(engine.calls.pel_version()),
    parameters: describeParameters(engine),
    get memoryBytes() {
      return engine.memory.buffer.byteLength;
    },
    blur: (target, given) => drawInPlace(engine, "blur", target, given),
    glass: (target, given) => drawInPlace(engine, "glass", target, given),
    drawImage: (target, source, given) => drawInPlace(engine, "image", target, given, source),
    scene: (given) => new Scene(engine, given),
    preset: (name) => presetValues(engine, name),
  };
}
