// Puts the parts of the page together.
import { BackdropChooser } from "./backdrop-chooser.js";
import { wireCodePanel } from "./code-panel.js";
import { byId } from "./dom.js";
import { wireHandles } from "./handles.js";
import { wireScreenControls, wireShapeControls } from "./inspector.js";
import { followAddress } from "./location.js";
import { LARGEST_SCALE, LARGEST_SCREEN, SMALLEST_SCREEN, clamp, defaultLook } from "./look.js";
import { paintPresets, wireMaterialControls } from "./material.js";
import { Stage } from "./stage.js";
import { Store } from "./store.js";

/** The size of screen that fills the room which the stage has now. */
function sizeToFit() {
  const { clientWidth, clientHeight } = byId("room");
  return [clientWidth, clientHeight].map((side, axis) =>
    clamp(side, SMALLEST_SCREEN[axis], LARGEST_SCREEN[axis]),
  );
}

function lookToFit() {
  return defaultLook(sizeToFit(), clamp(Math.ceil(devicePixelRatio), 1, LARGEST_SCALE));
}

export async function run() {
  // All that does not need the engine works while it loads, and no choice made then is lost.
  const store = new Store(lookToFit());
  const linkToLook = followAddress(store, lookToFit);
  const chooser = new BackdropChooser(store);
  wireHandles(store);
  wireShapeControls(store);
  wireScreenControls(store, sizeToFit);
  byId("reset").addEventListener("click", () => store.replace(lookToFit()));

  const { load } = await import("pellucid");
  const pellucid = await load();
  const stage = new Stage(pellucid, store, chooser, (pixels) => paintPresets(pellucid, pixels));
  wireMaterialControls(pellucid, store);
  wireCodePanel(pellucid, store, linkToLook, () => stage.stillBackdrop());
  byId("version").textContent = pellucid.version;
  document.body.classList.add("running");
}
