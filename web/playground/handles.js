// An element over each pane, by which pointers and the keyboard move, resize and turn it.
import { byId, element } from "./dom.js";
import { SMALLEST_PANE, clamp } from "./look.js";

/** @import { Pane } from "./look.js" */
/** @import { Store } from "./store.js" */

/**
 * Gives what a drag makes of a pane. Points are in the screen's units.
 * @typedef {(pane: Pane, from: number[], to: number[], size: number[]) => Partial<Pane>} Gesture
 */

const KEY_STEP = 8;
const KEY_TURN = 5;
/** A turn by hand that comes this close to a right angle is taken to mean it. */
const SNAP_DEGREES = 3;

/** @type {Record<string, number[]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** @param {number} degrees */
function wrapAngle(degrees) {
  return Math.round(degrees - 360 * Math.round(degrees / 360));
}

/**
 * @param {number[]} vector
 * @param {number} degrees
 */
function turned([x, y], degrees) {
  const [cos, sin] = [Math.cos, Math.sin].map((of) => of((degrees * Math.PI) / 180));
  return [x * cos - y * sin, x * sin + y * cos];
}

/** @type {Record<string, Gesture>} */
const GESTURES = {
  move({ rect: [x, y, width, height] }, from, to) {
    return { rect: [x + to[0] - from[0], y + to[1] - from[1], width, height] };
  },

  // The opposite corner stays where it is, however the pane is turned.
  resize({ rect, rotate }, from, to, size) {
    const pull = turned([to[0] - from[0], to[1] - from[1]], -rotate);
    const sides = pull.map((more, axis) =>
      clamp(Math.round(rect[2 + axis] + more), SMALLEST_PANE, size[axis]),
    );
    const growth = sides.map((side, axis) => (side - rect[2 + axis]) / 2);
    const shift = turned(growth, rotate);
    return { rect: [...growth.map((half, axis) => rect[axis] + shift[axis] - half), ...sides] };
  },

  turn({ rect: [x, y, width, height], rotate }, from, to) {
    const [start, end] = [from, to].map(
      (point) => (Math.atan2(point[1] - y - height / 2, point[0] - x - width / 2) * 180) / Math.PI,
    );
    const angle = rotate + end - start;
    const square = 90 * Math.round(angle / 90);
    const rect = [x, y, width, height];
    return { rect, rotate: wrapAngle(Math.abs(angle - square) <= SNAP_DEGREES ? square : angle) };
  },
};

/**
 * Each pane follows the one pointer that took hold of it, and ignores others until that lets go.
 * @param {Store} store
 * @param {HTMLElement} handle
 * @param {number} index
 */
function followPointers(store, handle, index) {
  /** @type {{ pointer: number, gesture: Gesture, pane: Pane, from: number[] } | null} */
  let drag = null;

  /** @param {PointerEvent} event */
  function placeOf({ clientX, clientY }) {
    const { left, top, width } = byId("stage").getBoundingClientRect();
    return [clientX - left, clientY - top].map((length) => (length * store.look.size[0]) / width);
  }

  handle.addEventListener("pointerdown", (event) => {
    // On a Mac, a click with Control is the right button.
    if (drag || event.button !== 0 || event.ctrlKey) {
      return;
    }
    const gesture = GESTURES[/** @type {HTMLElement} */ (event.target).dataset.gesture ?? "move"];
    drag = {
      pointer: event.pointerId,
      gesture,
      pane: store.look.panes[index],
      from: placeOf(event),
    };
    handle.setPointerCapture(event.pointerId);
    store.select(index);
  });
  handle.addEventListener("pointermove", (event) => {
    if (drag?.pointer === event.pointerId) {
      store.changePane(drag.gesture(drag.pane, drag.from, placeOf(event), store.look.size), index);
    }
  });
  for (const type of /** @type {const} */ (["pointerup", "pointercancel", "lostpointercapture"])) {
    handle.addEventListener(type, ({ pointerId }) => {
      drag = drag?.pointer === pointerId ? null : drag;
    });
  }
}

/**
 * Returns false for a key that means nothing here. Passing through a pane with Tab does not select
 * it, or the controls could only ever be reached for the last one.
 * @param {Store} store
 * @param {number} index Of the pane that has the focus.
 * @param {KeyboardEvent} event
 */
function obeyKey(store, index, { key, shiftKey, ctrlKey, altKey, metaKey }) {
  const pane = store.look.panes[index];
  // Many keyboards need Alt for a bracket. With an arrow, such keys belong to the browser.
  if (Object.hasOwn(ARROWS, key) && !ctrlKey && !altKey && !metaKey) {
    const step = ARROWS[key].map((way) => way * KEY_STEP);
    store.select(index);
    store.changePane(GESTURES[shiftKey ? "resize" : "move"](pane, [0, 0], step, store.look.size));
  } else if ((key === "[" || key === "]") && !metaKey) {
    store.select(index);
    store.changePane({ rotate: wrapAngle(pane.rotate + (key === "]" ? KEY_TURN : -KEY_TURN)) });
  } else if (key === "Delete" || key === "Backspace") {
    store.select(index);
    store.removePane();
    const next = /** @type {HTMLElement | undefined} */ (byId("panes").children[store.selected]);
    (next ?? byId("add-pane")).focus();
  } else {
    return false;
  }
  return true;
}

/**
 * @param {Store} store
 * @param {number} index
 */
function makeHandle(store, index) {
  const handle = element(
    "button",
    { type: "button", class: "handle", "aria-describedby": "keys" },
    element("span", { class: "grip turn", "data-gesture": "turn", title: "Turn" }),
    element("span", { class: "grip resize", "data-gesture": "resize", title: "Resize" }),
  );
  followPointers(store, handle, index);
  handle.addEventListener("click", () => store.select(index));
  handle.addEventListener("keydown", (event) => {
    if (obeyKey(store, index, event)) {
      event.preventDefault();
    }
  });
  return handle;
}

/** @param {Store} store */
export function wireHandles(store) {
  /** @type {HTMLElement[]} */
  const handles = [];
  store.watch(() => {
    const { size, panes } = store.look;
    byId("stage").style.setProperty("--width", String(size[0]));
    byId("stage").style.setProperty("--height", String(size[1]));
    handles.splice(panes.length).forEach((handle) => handle.remove());
    panes.forEach(({ rect, rotate, preset }, index) => {
      const handle = (handles[index] ??= byId("panes").appendChild(makeHandle(store, index)));
      const [left, top, width, height] = rect.map(
        (length, i) => `${(100 * length) / size[i % 2]}%`,
      );
      Object.assign(handle.style, { left, top, width, height, rotate: `${rotate}deg` });
      handle.setAttribute("aria-label", `Pane ${index + 1}, ${preset}`);
      handle.setAttribute("aria-pressed", String(index === store.selected));
    });
  });
}
