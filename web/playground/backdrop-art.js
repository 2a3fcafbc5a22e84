// Paints each backdrop, opaque and with a pixel for each of the screen's.
import { pixelsOf, scratchContext } from "./dom.js";

/** @import { Pellucid } from "pellucid" */
/** @import { Source } from "./backdrop-chooser.js" */
/** @import { Look } from "./look.js" */

const SERIF = '"Iowan Old Style", Charter, Georgia, serif';
const SANS = "Inter, system-ui, sans-serif";

const ESSAY = `Light keeps to a straight line until it meets something that slows it down. In glass
it travels at two thirds of its usual speed, and a ray that arrives at a slant swings round as it
enters, like a cart with one wheel in sand. That is all that a lens does. Where the surface is flat,
every ray swings alike and the page beneath looks much as it did. Where it curves away toward the
rim, each ray swings further than its neighbour, and the lines of print bow, crowd together and turn
over. Blue is slowed a little more than red, so the sharpest bends wear a fringe of colour. Roughen
the surface and the rays scatter: the letters melt, and only their tone is left. Drag a pane across
these words, and watch its edge.`.split(/\s+/);

const CARD_COLORS = ["#ff5d47", "#ffc233", "#19c39a", "#3d8bff", "#b768ff"];
/** In the order of the photographs. */
const CARD_TITLES = ["Above the clouds", "Wet paint", "Late summer", "Ripe"];

/**
 * @param {CanvasRenderingContext2D} context
 * @param {number[]} size
 */
function paintPage(context, [width, height]) {
  const margin = Math.round(width * 0.06);
  const columns = Math.ceil(width / 520);
  const columnWidth = (width - margin * (columns + 1)) / columns;
  const titleSize = Math.min(width / 11, 60);
  // The frame time lies over the top corner.
  const titleBaseline = 36 + titleSize;
  const rule = Math.round(titleBaseline + 6 + 0.3 * titleSize);
  context.fillStyle = "#fbf8f1";
  context.fillRect(0, 0, width, height);
  context.fillStyle = "#c8321e";
  context.font = `700 ${titleSize}px ${SERIF}`;
  context.fillText("Why glass bends", margin, titleBaseline);
  context.fillStyle = "#1d1b18";
  context.fillRect(margin, rule, width - 2 * margin, 2);
  context.font = `17px ${SERIF}`;
  let next = 0;
  const word = () => ESSAY[next % ESSAY.length];
  for (let column = 0; column < columns; column++) {
    for (let y = rule + 34; y < height - 16; y += 26) {
      let line = "";
      for (; !line || context.measureText(line + word()).width <= columnWidth; next++) {
        line += `${word()} `;
      }
      context.fillText(line, margin + column * (columnWidth + margin), y);
    }
  }
}

/**
 * What shows through a transparent picture.
 * @param {CanvasRenderingContext2D} context
 * @param {number[]} size
 */
function paintChecks(context, [width, height]) {
  const side = 16;
  for (let y = 0; y * side < height; y++) {
    for (let x = 0; x * side < width; x++) {
      context.fillStyle = (x + y) % 2 ? "#dcdfe4" : "#ffffff";
      context.fillRect(x * side, y * side, side, side);
    }
  }
}

/**
 * A feed of cards, which repeats after `period` units. It is longer than that by the screen's
 * height, so that every view of it is in one piece.
 * @param {Pellucid} pellucid
 * @param {ImageData[]} pictures
 * @param {Look} look
 */
function paintFeed(pellucid, pictures, { size: [width, height], scale }) {
  const [gap, pitch, caption] = [14, 200, 40];
  const period = pitch * pictures.length;
  const columns = Math.max(Math.round(width / 260), 2);
  const cardWidth = Math.floor((width - gap) / columns) - gap;
  const context = scratchContext(width * scale, (period + height) * scale);
  context.scale(scale, scale);
  context.fillStyle = "#12141b";
  context.fillRect(0, 0, width, period + height);
  context.font = `650 15px ${SANS}`;
  const cards = [];
  for (let column = 0; column < columns; column++) {
    for (let row = 0; (row - 1) * pitch < period + height; row++) {
      const [x, y] = [gap + column * (cardWidth + gap), (row - (column % 2) / 2) * pitch];
      const index = (row + column) % pictures.length;
      context.fillStyle = CARD_COLORS[(index + 2 * column) % CARD_COLORS.length];
      context.beginPath();
      context.roundRect(x, y + 20, cardWidth, pitch - gap - 20, [0, 0, 14, 14]);
      context.fill();
      context.fillStyle = "#12141b";
      context.fillText(CARD_TITLES[index], x + 12, y + pitch - gap - 15, cardWidth - 24);
      cards.push({ x, y, index });
    }
  }
  const pixels = pixelsOf(context);
  const sides = /** @type {const} */ ([cardWidth, pitch - gap - caption]);
  const small = pictures.map((picture) =>
    pellucid.drawImage(new ImageData(sides[0] * scale, sides[1] * scale), picture, {
      fit: "cover",
    }),
  );
  const scene = pellucid.scene({
    size: [width, period + height],
    scale,
    nodes: [{ type: "image", source: pixels }],
  });
  for (const { x, y, index } of cards) {
    scene.add({
      type: "image",
      source: small[index],
      rect: [x, y, ...sides],
      radius: [14, 14, 0, 0],
    });
  }
  scene.draw(pixels);
  scene.dispose();
  return pixels;
}

/**
 * On a 16-bit panel the backdrop has 16 bits too, before any pane reads it.
 * @param {Pellucid} pellucid
 * @param {ImageData} pixels
 */
function reduceTo565(pellucid, pixels) {
  const scene = pellucid.scene({
    size: [pixels.width, pixels.height],
    format: "rgb565",
    nodes: [{ type: "image", source: pixels }],
  });
  scene.draw(pixels);
  scene.dispose();
  // The library widens a 16-bit backdrop by repeating its high bits, so these bytes do that too.
  const { data } = pixels;
  for (let at = 0; at < data.length; at += 4) {
    data[at] = ((data[at] >> 3) * 33) >> 2;
    data[at + 1] = ((data[at + 1] >> 2) * 65) >> 4;
    data[at + 2] = ((data[at + 2] >> 3) * 33) >> 2;
  }
}

/**
 * The result is as wide as the screen. One that moves is taller, by the distance after which it
 * repeats.
 * @param {Pellucid} pellucid
 * @param {Source} source
 * @param {Look} look
 */
export function paintBackdrop(pellucid, { name, pictures }, look) {
  const { size, scale } = look;
  let pixels;
  if (name === "moving") {
    pixels = paintFeed(pellucid, pictures, look);
  } else {
    const context = scratchContext(size[0] * scale, size[1] * scale);
    context.scale(scale, scale);
    (name === "text" ? paintPage : paintChecks)(context, size);
    pixels = pixelsOf(context);
    for (const picture of pictures) {
      pellucid.drawImage(pixels, picture, { fit: "cover" });
    }
  }
  if (look.format === "rgb565") {
    reduceTo565(pellucid, pixels);
  }
  return pixels;
}
