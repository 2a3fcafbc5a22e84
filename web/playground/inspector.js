// The controls for the panes' shapes, and for the screen.
import { byId } from "./dom.js";
import * as looks from "./look.js";
import { choiceRow, choices, ownLabels, slider } from "./widgets.js";

/** @import { Store } from "./store.js" */

const SCREENS = { fit: "Fit", "466,466": "466²", "800,480": "800×480", "1280,720": "720p" };

/** @param {Store} store */
function wirePaneList(store) {
  const numbers = Array.from({ length: looks.MOST_PANES }, (_, index) => index + 1);
  const list = choices("pane", "Pane to edit", ownLabels(numbers), (n) => store.select(n - 1));
  const add = byId("add-pane");
  const remove = byId("remove-pane");
  byId("pane-list").append(list.element);
  add.addEventListener("click", () => store.addPane());
  remove.addEventListener("click", () => store.removePane());
  store.watch(() => {
    const count = store.look.panes.length;
    for (const number of numbers) {
      list.labelOf(String(number)).hidden = number > count;
    }
    list.show(store.selected + 1);
    // A button that is truly disabled would drop the keyboard's focus.
    add.setAttribute("aria-disabled", String(count === looks.MOST_PANES));
    remove.setAttribute("aria-disabled", String(count === 0));
    byId("pane-controls").hidden = count === 0;
    byId("no-panes").hidden = count > 0;
  });
}

/** @param {Store} store */
export function wireShapeControls(store) {
  const shapes = ownLabels(Object.keys(looks.SHAPES));
  const shape = choices("shape", "Shape", shapes, (value) => store.changePane({ shape: value }));
  const sides = ["width", "height"].map((name, axis) =>
    slider(name, [looks.SMALLEST_PANE, looks.LARGEST_SCREEN[axis], 1], (side) => {
      const rect = [...(store.pane?.rect ?? [])];
      rect[2 + axis] = side;
      store.changePane({ rect });
    }),
  );
  const radius = slider("radius", [0, 0, 1], (value) => store.changePane({ radius: value }));
  const rotate = slider("rotate", [-180, 180, 1], (value) => store.changePane({ rotate: value }));
  const shadow = slider("shadow", [0, 1, 0.01], (value) => store.changePane({ shadow: value }));
  const merge = slider("merge", [0, looks.LARGEST_MERGE, 1], (value) =>
    store.change({ merge: value }),
  );
  byId("shape-controls").prepend(
    ...[shape, ...sides, radius, rotate, shadow, merge].map((control) => control.element),
  );
  wirePaneList(store);
  store.watch(() => {
    const { pane, look } = store;
    if (!pane) {
      return;
    }
    const roundest = Math.ceil(Math.min(...pane.rect.slice(2)) / 2);
    shape.show(pane.shape);
    sides.forEach((side, axis) =>
      side.show(pane.rect[2 + axis], looks.SMALLEST_PANE, look.size[axis]),
    );
    radius.show(Math.min(pane.radius, roundest), 0, roundest);
    radius.element.hidden = "path" in looks.SHAPES[pane.shape];
    rotate.show(pane.rotate);
    shadow.show(pane.shadow);
    merge.show(look.merge);
  });
}

/**
 * @param {Store} store
 * @param {() => number[]} sizeToFit
 */
export function wireScreenControls(store, sizeToFit) {
  const size = choiceRow("size", SCREENS, (value) => {
    const sides = value === "fit" ? sizeToFit() : value.split(",").map(Number);
    store.change(looks.onScreen(store.look, sides));
  });
  const scale = choiceRow("scale", { 1: "1×", 2: "2×", 3: "3×" }, (value) => {
    store.change({ scale: Number(value) });
  });
  const format = choiceRow("format", { rgba8888: "rgba8888", rgb565: "rgb565" }, (value) => {
    store.change({ format: value });
  });
  const rungs = ownLabels(Object.keys(looks.RUNGS));
  const rung = choiceRow("rung", rungs, (value) => store.change({ rung: value }));
  byId("screen-controls").prepend(...[size, scale, format, rung].map((row) => row.element));

  // A size that was made for another window is none of the choices, so that "Fit" can be chosen.
  function showSize() {
    const sides = String(store.look.size);
    size.show(sides === String(sizeToFit()) ? "fit" : sides);
  }
  addEventListener("resize", showSize);
  store.watch(() => {
    const { look } = store;
    scale.show(look.scale);
    format.show(look.format);
    rung.show(look.rung);
    byId("rung-hint").textContent = looks.RUNGS[look.rung];
    showSize();
  });
}
