// Pellucid in WebAssembly, as playground.c exports it.

/**
 * Calls that can fail return a pel_status, and pointers are offsets in the memory.
 * @typedef {object} Exports
 * @property {WebAssembly.Memory} memory
 * @property {() => void} _initialize
 * @property {(width: number, height: number, scale: number) => number} start
 * @property {() => number} photo
 * @property {() => number} canvas
 * @property {() => number} photoChanged
 * @property {(preset: number) => number} setPreset
 * @property {(x: number, y: number) => number} grab
 * @property {(x: number, y: number) => number} drag
 * @property {() => number} release
 * @property {() => number} due
 * @property {(milliseconds: number) => number} draw
 * @property {() => number} changed
 * @property {(status: number) => number} statusText
 */

export class Engine {
  /** @param {Exports} calls */
  constructor(calls) {
    this.calls = calls;
  }

  /**
   * @param {string} url
   * @returns {Promise<Engine>}
   */
  static async load(url) {
    const response = await fetch(url);
    if (!response.ok) {
      throw new Error(`Cannot load ${url}: ${response.status}`);
    }
    /** @type {(clock: number, precision: bigint, out: number) => number} */
    const clock = (_clock, _precision, out) => {
      const now = BigInt(Math.round(performance.now() * 1e6));
      new DataView(calls.memory.buffer).setBigUint64(out, now, true);
      return 0;
    };
    const imports = { wasi_snapshot_preview1: { clock_time_get: clock } };
    const { instance } = await WebAssembly.instantiate(await response.arrayBuffer(), imports);
    const calls = /** @type {Exports} */ (instance.exports);
    calls._initialize();
    return new Engine(calls);
  }

  /** @param {number} status */
  check(status) {
    if (status !== 0) {
      const text = new Uint8Array(this.calls.memory.buffer, this.calls.statusText(status));
      throw new Error(`Pellucid: ${new TextDecoder().decode(text.subarray(0, text.indexOf(0)))}`);
    }
  }

  /** @param {ImageData} picture Of the canvas's size. */
  setPhoto(picture) {
    new Uint8Array(this.calls.memory.buffer).set(picture.data, this.calls.photo());
    this.check(this.calls.photoChanged());
  }

  /**
   * Draws what has changed.
   * @param {CanvasRenderingContext2D} context
   * @param {number} time In milliseconds.
   * @returns {number | null} The milliseconds that the engine took, if it drew anything.
   */
  draw(context, time) {
    const started = performance.now();
    this.check(this.calls.draw(time));
    const cost = performance.now() - started;
    // A view does not outlive the growth of the memory, so none is kept.
    const { buffer } = this.calls.memory;
    const { width, height } = context.canvas;
    const [x0, y0, x1, y1] = new Int32Array(buffer, this.calls.changed(), 4);
    const bytes = new Uint8ClampedArray(buffer, this.calls.canvas(), width * height * 4);
    context.putImageData(new ImageData(bytes, width), 0, 0, x0, y0, x1 - x0, y1 - y0);
    return x1 > x0 ? cost : null;
  }
}
