// Holds the look and the selection, and tells the parts of the page when they change.
import { MOST_PANES, newPane, withinReach } from "./look.js";

/** @import { Look, Pane } from "./look.js" */

/** A look is never edited in place, so a part of it that is the same object has not changed. */
export class Store {
  /** @type {(() => void)[]} */
  #watchers = [];

  /** @param {Look} look */
  constructor(look) {
    this.look = look;
    /** The index of the pane that the controls edit, or -1 if there are no panes. */
    this.selected = look.panes.length - 1;
  }

  /** @returns {Pane | undefined} */
  get pane() {
    return this.look.panes[this.selected];
  }

  /**
   * Calls the watcher now, and after each change.
   * @param {() => void} watcher
   */
  watch(watcher) {
    this.#watchers.push(watcher);
    watcher();
  }

  /** @param {Partial<Look>} changes */
  change(changes, selected = this.selected) {
    this.look = { ...this.look, ...changes };
    this.select(selected);
  }

  /** @param {Look} look */
  replace(look) {
    this.change(look, look.panes.length - 1);
  }

  /** @param {number} index */
  select(index) {
    this.selected = Math.min(index, this.look.panes.length - 1);
    this.#watchers.forEach((watcher) => watcher());
  }

  /** @param {Partial<Pane>} changes */
  changePane(changes, index = this.selected) {
    const panes = this.look.panes.map((pane, at) => {
      if (at !== index) {
        return pane;
      }
      const changed = { ...pane, ...changes };
      return { ...changed, rect: withinReach(changed.rect, changed.rotate, this.look.size) };
    });
    this.change({ panes });
  }

  addPane() {
    const { panes } = this.look;
    if (panes.length < MOST_PANES) {
      this.change({ panes: [...panes, newPane(this.look, this.pane)] }, panes.length);
    }
  }

  removePane() {
    this.change({ panes: this.look.panes.filter((_, index) => index !== this.selected) });
  }
}
