// The WebAssembly module: loading it, and passing values to and from its C functions.

/** @import { WasmSource } from "./index.d.ts" */

/** @typedef {Record<string, (...values: (number | bigint | boolean)[]) => number>} Calls */

/**
 * An argument of a C function. A list of numbers is passed as floats in memory, which is how
 * WebAssembly passes a pel_point, a pel_rect or a pel_color, as well as an array.
 * @typedef {number | bigint | boolean | readonly number[]} Argument
 */

// Enough for the longest list of arguments: a gradient with 256 offsets and colours.
const ARGUMENT_BYTES = 8192;

/** @param {URL} url */
async function readFile(url) {
  // The name is not a literal, so that a bundler for browsers does not look for the module.
  const name = ["node", "fs/promises"].join(":");
  const files = await import(/* webpackIgnore: true */ /* @vite-ignore */ name);
  return /** @type {BufferSource} */ (await files.readFile(url));
}

/** @param {WasmSource} source */
async function compile(source) {
  if (source instanceof WebAssembly.Module) {
    return source;
  }
  if (typeof source !== "string" && !(source instanceof URL)) {
    return WebAssembly.compile(/** @type {BufferSource} */ (source));
  }
  if (String(source).startsWith("file:") && "process" in globalThis) {
    return WebAssembly.compile(await readFile(new URL(source)));
  }
  const response = await fetch(source);
  if (!response.ok) {
    throw new Error(`the server answered with status ${response.status}`);
  }
  return WebAssembly.compile(await response.arrayBuffer());
}

/** A view of the memory is of no use once that has grown, so none is kept across a call. */
export class Engine {
  /** @param {WebAssembly.Exports} exports */
  constructor(exports) {
    this.memory = /** @type {WebAssembly.Memory} */ (exports.memory);
    this.calls = /** @type {Calls} */ (exports);
    this.calls._initialize();
    this.argumentArea = this.allocate(ARGUMENT_BYTES, "load");
    /** Where a C function may store up to 16 bytes of results. */
    this.result = this.allocate(16, "load");
  }

  /** @param {WasmSource} source */
  static async load(source) {
    /** @type {Engine} */
    let engine;
    /** @type {(clock: number, precision: bigint, out: number) => number} */
    const readClock = (_clock, _precision, out) => {
      engine.view.setBigInt64(out, nanoseconds(performance.now()), true);
      return 0;
    };
    try {
      const imports = { wasi_snapshot_preview1: { clock_time_get: readClock } };
      engine = new Engine((await WebAssembly.instantiate(await compile(source), imports)).exports);
      return engine;
    } catch (cause) {
      const place = typeof source === "string" || source instanceof URL ? source : "wasm";
      const reason = cause instanceof Error ? cause.message : cause;
      throw new Error(`cannot load Pellucid's engine from ${place}: ${reason}`, { cause });
    }
  }

  get view() {
    return new DataView(this.memory.buffer);
  }

  get bytes() {
    return new Uint8Array(this.memory.buffer);
  }

  /**
   * Calls a C function.
   * @param {string} name
   * @param {...Argument} values
   */
  call(name, ...values) {
    let next = this.argumentArea;
    const passed = values.map((value) => {
      if (typeof value !== "object") {
        return value;
      }
      const address = next;
      new Float32Array(this.memory.buffer, address, value.length).set(value);
      next += 4 * value.length;
      return address;
    });
    return this.calls[name](...passed);
  }

  /**
   * Calls a C function that returns a pel_status, and throws if that is an error.
   * @param {string} subject The option or the call that the error names.
   * @param {string} name
   * @param {...Argument} values
   */
  must(subject, name, ...values) {
    this.check(subject, this.call(name, ...values));
  }

  /**
   * Throws if a pel_status is an error.
   * @param {string} subject The option or the call that the error names.
   * @param {number} status
   */
  check(subject, status) {
    if (status !== 0) {
      throw new Error(`${subject}: ${this.statusText(status)}`);
    }
  }

  /**
   * As `must`, for a function whose last argument receives a new handle, which this returns.
   * @param {string} subject
   * @param {string} name
   * @param {...Argument} values
   */
  create(subject, name, ...values) {
    this.must(subject, name, ...values, this.result);
    return this.resultWord;
  }

  get resultWord() {
    return this.view.getUint32(this.result, true);
  }

  /** @param {number} count */
  resultFloats(count) {
    return [...new Float32Array(this.memory.buffer, this.result, count)];
  }

  /**
   * The caller frees the memory.
   * @param {number} size
   * @param {string} subject The option or the call that an error names.
   */
  allocate(size, subject) {
    const address = size < 2 ** 31 ? this.calls.malloc(size) : 0;
    if (address === 0) {
      throw new RangeError(`${subject}: out of memory, of which the engine has at most 2 GiB`);
    }
    return address;
  }

  /** @param {number} address Of a C string. */
  text(address) {
    const { bytes } = this;
    return new TextDecoder().decode(bytes.subarray(address, bytes.indexOf(0, address)));
  }

  /** @param {number} status */
  statusText(status) {
    return this.text(this.calls.pel_status_text(status));
  }
}

/** @param {number} milliseconds */
export function nanoseconds(milliseconds) {
  return BigInt(Math.round(milliseconds * 1e6));
}
