// Shows how long the engine takes for a frame.
import { describePanes, describeSettings } from "./describe.js";
import { byId } from "./dom.js";

/** @import { Pellucid } from "pellucid" */
/** @import { Look } from "./look.js" */

/** The figure is a mean, since some browsers' clocks count only whole milliseconds. */
const FRAMES_IN_MEAN = 12;
/** A trial has more frames than that, so that the first and slowest drop out. */
const FRAMES_IN_TRIAL = 18;

export class Meter {
  /** @type {number[]} In milliseconds. */
  #times = [];
  /** @type {(() => void) | null} */
  #endTrial = null;

  /**
   * Counts a frame of the stage.
   * @param {number} milliseconds
   */
  record(milliseconds) {
    if (this.#endTrial) {
      this.reset();
    }
    this.#show(milliseconds, "a frame");
  }

  reset() {
    this.#endTrial?.();
    this.#endTrial = null;
    this.#times = [];
  }

  /**
   * A still picture has no frames to time. So this scrolls a copy of it out of sight, which is the
   * worst case, and lets one rung be compared with another.
   * @param {Pellucid} pellucid
   * @param {Look} look
   * @param {ImageData} backdrop
   */
  runTrial(pellucid, look, backdrop) {
    const scene = pellucid.scene(describeSettings(look));
    const image = scene.add({ type: "image", source: backdrop });
    const target = new ImageData(scene.width, scene.height);
    describePanes(look).forEach((node) => scene.add(node));
    let frames = 0;
    const step = () => {
      image.set({ rect: [0, frames % 2, look.size[0], look.size[1]] });
      this.#show(scene.draw(target).milliseconds, "if it all scrolls");
      if (++frames < FRAMES_IN_TRIAL) {
        request = requestAnimationFrame(step);
      } else {
        scene.dispose();
      }
    };
    let request = requestAnimationFrame(step);
    this.reset();
    this.#endTrial = () => {
      cancelAnimationFrame(request);
      scene.dispose();
    };
  }

  /**
   * @param {number} milliseconds
   * @param {string} note
   */
  #show(milliseconds, note) {
    this.#times = [...this.#times, milliseconds].slice(-FRAMES_IN_MEAN);
    const mean = this.#times.reduce((sum, time) => sum + time) / this.#times.length;
    byId("frame-time").textContent = `${mean.toFixed(1)} ms`;
    byId("frame-note").textContent = `${note}, on one core`;
    byId("meter").hidden = false;
  }
}
