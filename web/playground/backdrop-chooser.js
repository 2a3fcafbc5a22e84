// Choosing a backdrop, and loading its pictures. Whatever order loads end in, the last choice wins.
import { byId, pixelsOf, scratchContext } from "./dom.js";
import { PHOTOGRAPHS } from "./look.js";
import { notify, reasonOf } from "./messages.js";
import { choices } from "./widgets.js";

/**
 * A backdrop whose pictures are loaded.
 * @typedef {{ name: string, pictures: ImageData[] }} Source
 */

/** Larger pictures are reduced to this as they are opened, since no screen here needs more. */
const LONGEST_SIDE = 4096;

const LABELS = {
  brushes: "Brushes",
  mountains: "Mountains",
  dandelions: "Dandelions",
  fig: "Fig",
  text: "Text",
  moving: "Moving",
  own: "Yours",
};

/** @param {Blob} file */
async function decode(file) {
  const image = new Image();
  image.src = URL.createObjectURL(file);
  try {
    await image.decode();
  } catch {
    throw new Error("it is damaged, or is not a picture that this browser reads");
  } finally {
    URL.revokeObjectURL(image.src);
  }
  const sides = [image.naturalWidth || 1024, image.naturalHeight || 1024];
  const share = Math.min(LONGEST_SIDE / Math.max(...sides), 1);
  const [width, height] = sides.map((side) => Math.ceil(side * share));
  const context = scratchContext(width, height);
  context.imageSmoothingQuality = "high";
  context.drawImage(image, 0, 0, width, height);
  return pixelsOf(context);
}

/** @param {string} name */
async function fetchPhotograph(name) {
  const response = await fetch(`photos/${name}.webp`);
  if (!response.ok) {
    throw new Error(`the server answered with status ${response.status}`);
  }
  return decode(await response.blob());
}

export class BackdropChooser {
  /** @type {Source | null} The last choice that loaded. */
  source = null;
  /** Whether a later choice is still on its way. */
  isLoading = false;
  /** Called when either of those changes. */
  onChange = () => {};

  #store;
  /** @type {Map<string, ImageData>} The photographs that have loaded, and the visitor's "own". */
  #loaded = new Map();
  #wanted = "";
  /** Counts choices, so that a load can tell whether it has been overtaken. */
  #choices = 0;

  /** @param {import("./store.js").Store} store */
  constructor(store) {
    this.#store = store;
    const row = choices("backdrop", "Backdrop", LABELS, (backdrop) => store.change({ backdrop }));
    byId("backdrops").append(row.element);
    store.watch(() => {
      const { backdrop } = store.look;
      row.show(backdrop);
      row.labelOf("own").hidden = backdrop !== "own" && !this.#loaded.has("own");
      if (backdrop !== this.#wanted) {
        const subject = backdrop === "own" ? "Your picture" : `The backdrop “${backdrop}”`;
        this.#load(backdrop, subject, () => this.#picturesOf(backdrop));
      }
    });
    this.#acceptFiles();
  }

  #acceptFiles() {
    const input = /** @type {HTMLInputElement} */ (byId("file"));
    byId("open").addEventListener("click", () => input.click());
    input.addEventListener("change", () => {
      this.#open(input.files?.[0]);
      // Otherwise choosing the same file again would be no change, and go unreported.
      input.value = "";
    });
    addEventListener("dragover", (event) => event.preventDefault());
    addEventListener("drop", (event) => {
      event.preventDefault();
      this.#open(event.dataTransfer?.files[0]);
    });
  }

  /** @param {File | undefined} file */
  #open(file) {
    if (file) {
      this.#load("own", `“${file.name}”`, async () => [await decode(file)]);
      this.#store.change({ backdrop: "own" });
    }
  }

  /** @param {string} name */
  async #picturesOf(name) {
    if (name === "own" && !this.#loaded.has(name)) {
      throw new Error("an address holds only the panes, so open the picture again");
    }
    const names = { text: [], moving: PHOTOGRAPHS }[name] ?? [name];
    return Promise.all(
      names.map(async (each) => {
        const picture = this.#loaded.get(each) ?? (await fetchPhotograph(each));
        this.#loaded.set(each, picture);
        return picture;
      }),
    );
  }

  /**
   * @param {string} name
   * @param {string} subject How a message names it.
   * @param {() => Promise<ImageData[]>} getPictures
   */
  async #load(name, subject, getPictures) {
    const choice = ++this.#choices;
    this.#wanted = name;
    this.isLoading = true;
    this.onChange();
    const [outcome] = await Promise.allSettled([getPictures()]);
    if (choice !== this.#choices) {
      return;
    }
    if (outcome.status === "rejected") {
      notify(`${subject} cannot be shown: ${reasonOf(outcome.reason)}.`);
      // The page of text needs nothing from the network.
      this.#wanted = "";
      this.#store.change({ backdrop: this.source?.name ?? "text" });
      return;
    }
    if (name === "own") {
      this.#loaded.set(name, outcome.value[0]);
    }
    this.source = { name, pictures: outcome.value };
    this.isLoading = false;
    this.onChange();
  }
}
