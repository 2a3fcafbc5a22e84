// Keeps the browser's address and the look in step.
import { fromFragment, toFragment } from "./address.js";
import { notify } from "./messages.js";

/** Browsers refuse to change the address much more often than this. */
const LEAST_INTERVAL_MS = 350;

/**
 * Returns a function that gives a link to the present look.
 * @param {import("./store.js").Store} store
 * @param {() => import("./look.js").Look} makeDefault
 */
export function followAddress(store, makeDefault) {
  let written = store.look;
  let timer = 0;

  function read() {
    const look = fromFragment(location.hash);
    if (!look && location.hash) {
      notify("This address is damaged, so the default look is shown.");
    }
    store.replace(look ?? makeDefault());
  }

  function write() {
    if (written !== store.look) {
      written = store.look;
      history.replaceState(null, "", toFragment(written));
    }
  }

  function writeSoon() {
    if (!timer && written !== store.look) {
      write();
      timer = setTimeout(() => {
        timer = 0;
        writeSoon();
      }, LEAST_INTERVAL_MS);
    }
  }

  read();
  written = store.look;
  store.watch(writeSoon);
  addEventListener("hashchange", read);
  // A reload may follow at once on the end of a gesture. A key that repeats has not ended.
  let isRepeating = false;
  for (const type of /** @type {const} */ (["keydown", "keyup"])) {
    addEventListener(type, ({ repeat }) => (isRepeating = repeat), true);
  }
  for (const type of ["pointerup", "keyup", "change", "click"]) {
    addEventListener(type, () => isRepeating || write());
  }
  return () => new URL(toFragment(store.look), location.href).href;
}
