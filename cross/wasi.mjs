// Usage: node cross/wasi.mjs PROGRAM [ARGUMENT...]
// Runs a WASI program, which may open the files under the current directory.
import { readFileSync } from "fs";
import { setFlagsFromString } from "v8";
import { WASI } from "wasi";

// Node 20 can crash when it collects garbage inside a fast call to WASI.
setFlagsFromString("--no-turbo-fast-api-calls");

const args = process.argv.slice(2);
const wasi = new WASI({ version: "preview1", args, preopens: { ".": "." }, returnOnExit: true });
const program = new WebAssembly.Module(readFileSync(args[0]));
const instance = new WebAssembly.Instance(program, { wasi_snapshot_preview1: wasi.wasiImport });
process.exitCode = wasi.start(instance);
