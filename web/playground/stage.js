// The canvas: keeps a scene in step with the look, and draws it when it is due.
import { paintBackdrop } from "./backdrop-art.js";
import { describePane, describeSettings } from "./describe.js";
import { byId } from "./dom.js";
import { notify, reasonOf, showLoading } from "./messages.js";
import { Meter } from "./meter.js";

/** @import { Pellucid, Scene, SceneNode } from "pellucid" */
/** @import { BackdropChooser, Source } from "./backdrop-chooser.js" */
/** @import { Look } from "./look.js" */
/** @import { Store } from "./store.js" */

/**
 * A scene, and what it was made from.
 * @typedef {object} Shown
 * @property {Scene} scene
 * @property {SceneNode<"image">} image
 * @property {SceneNode<"group">} group
 * @property {SceneNode<"glass">[]} panes
 * @property {Look} look
 * @property {Source} source
 * @property {ImageData} backdrop
 */

const UNITS_A_SECOND = 60;

/** Takes away the options that a pane's description may leave out. */
const PLAIN_PANE = { path: null, corner_power: 2, rotate: 0, shadow: null };

/**
 * @param {Look} first
 * @param {Look} second
 */
function haveSamePixels(first, second) {
  const [a, b] = [first, second].map(({ size, scale, format }) => `${size} ${scale} ${format}`);
  return a === b;
}

export class Stage {
  #canvas = /** @type {HTMLCanvasElement} */ (byId("picture"));
  #pause = byId("pause");
  #meter = new Meter();
  #pellucid;
  #store;
  #chooser;
  #onBackdrop;
  /** @type {Shown | null} */
  #shown = null;
  #isScheduled = false;
  #isPaused = false;
  /** How far a moving backdrop has gone, in units. */
  #travelled = 0;
  /** @type {number | null} The time of the last frame, if the backdrop was moving then. */
  #movedAt = null;

  /**
   * @param {Pellucid} pellucid
   * @param {Store} store
   * @param {BackdropChooser} chooser
   * @param {(pixels: ImageData) => void} onBackdrop Told of each backdrop that is painted.
   */
  constructor(pellucid, store, chooser, onBackdrop) {
    this.#pellucid = pellucid;
    this.#store = store;
    this.#chooser = chooser;
    this.#onBackdrop = onBackdrop;
    chooser.onChange = () => this.#schedule();
    store.watch(() => this.#schedule());
    this.#pause.addEventListener("click", () => this.#setPaused(!this.#isPaused));
    this.#setPaused(matchMedia("(prefers-reduced-motion: reduce)").matches);
  }

  /** What lies under the panes now, or null if nothing has loaded yet. */
  stillBackdrop() {
    return this.#shown && this.#still(this.#shown);
  }

  /** @param {Shown} shown */
  #still(shown) {
    const [, top, width, height] = this.#view(shown);
    const rows = shown.backdrop.data.slice(4 * width * top, 4 * width * (top + height));
    return new ImageData(rows, width, height);
  }

  /** @param {boolean} isPaused */
  #setPaused(isPaused) {
    this.#isPaused = isPaused;
    this.#pause.textContent = isPaused ? "Play" : "Pause";
    this.#schedule();
  }

  #schedule() {
    this.#canvas.setAttribute("aria-busy", "true");
    if (this.#isScheduled) {
      return;
    }
    this.#isScheduled = true;
    requestAnimationFrame((time) => {
      this.#isScheduled = false;
      try {
        this.#frame(time);
      } catch (error) {
        this.#discard();
        notify(`This look cannot be drawn: ${reasonOf(error)}.`);
      }
    });
  }

  /** @param {number} time */
  #frame(time) {
    const { source, isLoading } = this.#chooser;
    showLoading(isLoading ? "Loading the backdrop…" : "");
    if (!source) {
      return;
    }
    const last = this.#shown;
    const shown = this.#sceneFor(source, this.#store.look);
    this.#updatePanes(shown, this.#store.look);
    const isMoving = source.name === "moving" && !this.#isPaused;
    this.#pause.hidden = source.name !== "moving";
    if (isMoving) {
      this.#travelled += (Math.min(time - (this.#movedAt ?? time), 100) * UNITS_A_SECOND) / 1000;
    }
    this.#movedAt = isMoving ? time : null;
    shown.image.set({ crop: this.#view(shown), moving: isMoving });
    const { boxes, milliseconds } = shown.scene.draw(this.#canvas, { time });
    if (shown !== last && !isMoving) {
      this.#meter.runTrial(this.#pellucid, shown.look, this.#still(shown));
    } else if (shown === last && boxes.length > 0) {
      this.#meter.record(milliseconds);
    }
    if (isMoving || shown.scene.due < Infinity) {
      this.#schedule();
    } else {
      this.#canvas.setAttribute("aria-busy", String(isLoading));
    }
  }

  /**
   * The part of the backdrop that is on the screen, in its pixels.
   * @param {Shown} shown
   */
  #view({ backdrop, scene, look }) {
    const period = backdrop.height - scene.height;
    const top = period > 0 ? Math.round(this.#travelled * look.scale) % period : 0;
    return /** @type {const} */ ([0, top, scene.width, scene.height]);
  }

  /**
   * Makes a new scene if more has changed than the panes. A rung gets a new one too, so that what
   * is drawn and timed owes nothing to the rung before.
   * @param {Source} source
   * @param {Look} look
   */
  #sceneFor(source, look) {
    const last = this.#shown;
    const keepsBackdrop = last?.source === source && haveSamePixels(last.look, look);
    if (keepsBackdrop && last.look.rung === look.rung) {
      return last;
    }
    this.#discard();
    const backdrop = keepsBackdrop ? last.backdrop : paintBackdrop(this.#pellucid, source, look);
    if (!keepsBackdrop) {
      this.#onBackdrop(backdrop);
    }
    const scene = this.#pellucid.scene(describeSettings(look));
    const image = scene.add({ type: "image", source: backdrop });
    const group = scene.add({ type: "group" });
    this.#shown = {
      scene,
      image,
      group,
      panes: [],
      look: { ...look, panes: [] },
      source,
      backdrop,
    };
    return this.#shown;
  }

  #discard() {
    this.#shown?.scene.dispose();
    this.#shown = null;
    this.#meter.reset();
  }

  /**
   * @param {Shown} shown
   * @param {Look} look
   */
  #updatePanes(shown, look) {
    shown.panes.splice(look.panes.length).forEach((node) => node.remove());
    shown.group.set({ merge: look.merge });
    look.panes.forEach((pane, index) => {
      const before = shown.look.panes[index];
      if (pane === before) {
        return;
      }
      const { type, style, path, ...options } = { ...PLAIN_PANE, ...describePane(pane) };
      shown.panes[index] ??= shown.group.add({ type });
      // A new path or style would have its tables built again, though the pane had only moved.
      shown.panes[index].set({
        ...options,
        ...(pane.shape === before?.shape ? { path_box: undefined } : { path }),
        ...((pane.style !== before?.style || pane.preset !== before.preset) && { style }),
      });
    });
    shown.look = look;
  }
}
