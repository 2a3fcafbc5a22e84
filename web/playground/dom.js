// Finding and making elements. Text only ever goes into the page as text.

/** @param {string} id */
export function byId(id) {
  const found = document.getElementById(id);
  if (!found) {
    throw new Error(`the page has no element "${id}"`);
  }
  return found;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string | number>} attributes
 * @param {...(Node | string)} children
 */
export function element(tag, attributes, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    made.setAttribute(name, String(value));
  }
  made.append(...children);
  return made;
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {CanvasRenderingContext2DSettings} [settings]
 */
export function contextOf(canvas, settings) {
  const context = canvas.getContext("2d", settings);
  if (!context) {
    throw new Error("the browser has no memory for another canvas");
  }
  return context;
}

/**
 * A canvas outside the page, whose pixels will be read.
 * @param {number} width
 * @param {number} height
 */
export function scratchContext(width, height) {
  return contextOf(element("canvas", { width, height }), { willReadFrequently: true });
}

/** @param {CanvasRenderingContext2D} context */
export function pixelsOf(context) {
  return context.getImageData(0, 0, context.canvas.width, context.canvas.height);
}
