// Connects the page's controls and canvas to the engine.
import { Engine } from "./engine.mjs";

const GREATEST_SCALE = 2;
const TIMED_FRAMES = 30;

const canvas = /** @type {HTMLCanvasElement} */ (document.querySelector("canvas"));
const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
const presets = /** @type {HTMLFormElement} */ (document.getElementById("presets"));
const chooser = /** @type {HTMLInputElement} */ (document.getElementById("photo"));
const readout = /** @type {HTMLElement} */ (document.getElementById("time"));
const problem = /** @type {HTMLElement} */ (document.getElementById("problem"));

/** @param {unknown} error */
function report(error) {
  problem.textContent = error instanceof Error ? error.message : String(error);
  problem.hidden = false;
}

/**
 * @param {Blob} file
 * @param {string} name
 * @returns {Promise<ImageBitmap>}
 */
function decode(file, name) {
  return createImageBitmap(file).catch(() => {
    throw new Error(`This browser cannot read ${name} as a picture.`);
  });
}

/**
 * @param {ImageBitmap} photo
 * @returns {ImageData} Its middle, covering the canvas.
 */
function cover(photo) {
  const { width, height } = canvas;
  const sheet = Object.assign(document.createElement("canvas"), { width, height });
  const opaque = { alpha: false };
  const painter = /** @type {CanvasRenderingContext2D} */ (sheet.getContext("2d", opaque));
  const scale = Math.max(width / photo.width, height / photo.height);
  const [across, down] = [photo.width * scale, photo.height * scale];
  painter.imageSmoothingQuality = "high";
  painter.drawImage(photo, (width - across) / 2, (height - down) / 2, across, down);
  return painter.getImageData(0, 0, width, height);
}

class Playground {
  /**
   * @param {Engine} engine
   * @param {ImageBitmap} photo
   */
  constructor(engine, photo) {
    this.engine = engine;
    this.photo = photo;
    /** @type {number[]} */
    this.costs = [];
    this.waiting = false;
  }

  restart() {
    const scale = Math.min(devicePixelRatio, GREATEST_SCALE);
    canvas.width = Math.max(1, Math.round(canvas.clientWidth * scale));
    canvas.height = Math.max(1, Math.round(canvas.clientHeight * scale));
    this.edit(this.engine.calls.start(canvas.width, canvas.height, scale));
    this.engine.setPhoto(cover(this.photo));
    this.applyPreset();
  }

  applyPreset() {
    this.costs = [];
    this.edit(this.engine.calls.setPreset(Number(new FormData(presets).get("preset"))));
  }

  /** @param {File | undefined} file */
  async open(file) {
    if (file) {
      const photo = await decode(file, file.name);
      this.photo.close();
      this.photo = photo;
      problem.hidden = true;
      this.engine.setPhoto(cover(photo));
      this.schedule();
    }
  }

  /** @param {number} status Of a call that changed the scene. */
  edit(status) {
    this.engine.check(status);
    this.schedule();
  }

  schedule() {
    if (!this.waiting && this.engine.calls.due()) {
      this.waiting = true;
      requestAnimationFrame((time) => this.draw(time));
    }
  }

  /** @param {number} time */
  draw(time) {
    this.waiting = false;
    const cost = this.engine.draw(context, time);
    if (cost !== null) {
      this.costs = [...this.costs, cost].slice(-TIMED_FRAMES);
      const median = [...this.costs].sort((a, b) => a - b)[this.costs.length >> 1];
      readout.textContent = `${median.toFixed(1)} ms a frame at ${canvas.width} × ${canvas.height}`;
    }
    this.schedule();
  }
}

async function main() {
  const [engine, response] = await Promise.all([Engine.load("pellucid.wasm"), fetch("photo.jpg")]);
  const playground = new Playground(engine, await decode(await response.blob(), "photo.jpg"));
  const { calls } = engine;
  playground.restart();
  new ResizeObserver(() => playground.restart()).observe(canvas);
  presets.onchange = () => playground.applyPreset();
  chooser.onchange = () => playground.open(chooser.files ? chooser.files[0] : undefined);
  document.ondragover = (event) => event.preventDefault();
  document.ondrop = (event) => {
    event.preventDefault();
    playground.open(event.dataTransfer ? event.dataTransfer.files[0] : undefined);
  };
  canvas.onpointerdown = (event) => {
    canvas.setPointerCapture(event.pointerId);
    playground.edit(calls.grab(event.offsetX, event.offsetY));
  };
  canvas.onpointermove = (event) => playground.edit(calls.drag(event.offsetX, event.offsetY));
  canvas.onlostpointercapture = () => playground.edit(calls.release());
}

addEventListener("error", (event) => report(event.error || event.message));
addEventListener("unhandledrejection", (event) => report(event.reason));
main();
