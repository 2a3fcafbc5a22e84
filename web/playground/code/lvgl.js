// A look as code for LVGL 9. Each pane is a widget's background where the adapter can draw it so.
// Any other look is a scene that is drawn on a canvas widget.
import { describePane } from "../describe.js";
import { TRY_MACRO, body, constant, styleSetters } from "./c-text.js";
import { drawLookInC } from "./c.js";

/** @import { Pellucid } from "pellucid" */
/** @import { Look, Pane } from "../look.js" */

/** In device pixels. */
const WIDEST_LEAN_SIGMA = 44;
/** The sigma of the blur that a unit of scatter adds. */
const SCATTER_SIGMA = 0.6;

/**
 * Follows the list under "Lean panes" in docs/firmware.md. A pane that cannot be lean is drawn in
 * full on a widget, but the rung simplifies it.
 * @param {Pellucid} pellucid
 * @param {Pane} pane
 * @param {number} scale
 */
function canBeLean(pellucid, pane, scale) {
  const style = { ...pellucid.preset(pane.preset), ...pane.style };
  const fine = Math.hypot(style.blur, SCATTER_SIGMA * style.scatter);
  const wide = style.fine_share < 1 ? style.wide : 0;
  return (
    !describePane(pane).path &&
    !(style.mirror || style.high_pass || style.noise) &&
    Math.max(fine, wide) * scale <= WIDEST_LEAN_SIGMA &&
    (pane.preset !== "auto" || wide > 0)
  );
}

/**
 * What the look has that a widget's background cannot.
 * @param {Look} look
 * @param {Pellucid} pellucid
 */
function beyondWidgets({ panes, merge, rung, scale }, pellucid) {
  const areLean = panes.every((pane) => canBeLean(pellucid, pane, scale));
  return [
    merge > 0 && "merged panes",
    panes.some((pane) => pane.rotate !== 0) && "a turn",
    panes.some((pane) => pane.shadow > 0) && "a shadow",
    rung !== "full" && rung !== "lean" && `the rung "${rung}"`,
    rung === "lean" && !areLean && 'the rung "lean" for a pane that cannot be lean',
  ].filter(Boolean);
}

/** @param {Pane} pane */
function hasOwnStyle(pane) {
  return Object.keys(pane.style).length > 0;
}

/**
 * @param {Look} look
 * @param {Pane} pane
 * @param {number} index
 */
function addWidget({ scale, rung }, pane, index) {
  const { rect, radius = 0, corner_power, path, path_box } = describePane(pane);
  const preset = constant("PRESET", pane.preset);
  // C++ wants these in the order of the struct.
  const members = [
    corner_power && `.corner_power = ${corner_power}`,
    scale !== 1 && `.scale = ${scale}`,
    hasOwnStyle(pane) ? ".style = style" : `.preset = ${preset}`,
    path && `.path = "${path}"`,
    path_box && `.path_box = {${path_box.join(", ")}}`,
    rung === "lean" && ".lean = true",
  ]
    .filter(Boolean)
    .join(path ? ",\n        " : ", ");
  const place = [...rect, radius].map((length) => length * scale).join(", ");
  const drawing = `glass${index + 1}`;
  return [
    ...(hasOwnStyle(pane) ? [`TRY(pel_context_create_style(styles, ${preset}, &style));`] : []),
    ...styleSetters(pane),
    `pel_drawing ${drawing} = PEL_DRAWING(${members});`,
    `TRY(add_pane(screen, ${place}, &${drawing}));`,
  ];
}

/**
 * @param {Look} look
 * @param {string} display
 */
function asWidgets(look, display) {
  const styles = [
    "static pel_context *styles; /* It owns the styles, which must outlive the panes. */",
    "pel_style *style;",
    "if (!styles) TRY(pel_context_create(NULL, &styles));",
  ];
  return `/* For LVGL 9.4 or later, with pellucid_lvgl.c in the build, on ${display}. */
#include "pellucid_lvgl.h"

${TRY_MACRO}

static inline pel_status add_pane(lv_obj_t *parent, int32_t x, int32_t y, int32_t width,
                                  int32_t height, int32_t radius, const pel_drawing *glass) {
    lv_obj_t *widget = lv_obj_create(parent);
    lv_obj_remove_style_all(widget);
    lv_obj_set_pos(widget, x, y);
    lv_obj_set_size(widget, width, height);
    lv_obj_set_style_radius(widget, radius, LV_PART_MAIN);
    return pel_lvgl_set_pane(widget, PEL_NODE_GLASS, glass, NULL);
}

/* Lays the panes over whatever the screen shows. They take their memory from lv_malloc, and turn
 * lean, then plain, if LV_MEM_SIZE is too small. */
pel_status add_look(lv_obj_t *screen) {
${body([
  look.panes.some(hasOwnStyle) ? styles : [],
  ...look.panes.map((pane, index) => addWidget(look, pane, index)),
  [...(look.panes.length > 0 ? [] : ["(void)screen;"]), "return PEL_OK;"],
])}
}
`;
}

/**
 * @param {Look} look
 * @param {string} display
 * @param {string} reason What keeps it from being made of widgets.
 */
function asCanvas(look, display, reason) {
  const [width, height] = look.size.map((side) => side * look.scale);
  const format = look.format === "rgb565" ? "RGB565" : "XRGB8888";
  return `/* For LVGL 9, on ${display}.
 * This look has ${reason}.
 * A widget's own glass cannot, so the look is drawn over a picture, on a canvas widget. */
#include <pellucid/pellucid.h>

#include "lvgl.h"

${TRY_MACRO}

${drawLookInC(look, "static ")}

/* Adds a canvas that shows the panes over the backdrop. Its buffer comes from lv_malloc. */
pel_status add_look(lv_obj_t *screen, const pel_pixels *backdrop) {
    static lv_draw_buf_t *buffer;
    if (!buffer) buffer = lv_draw_buf_create(${width}, ${height}, LV_COLOR_FORMAT_${format}, LV_STRIDE_AUTO);
    if (!buffer) return PEL_ERROR_MEMORY;
    pel_pixels target = PEL_PIXELS(.data = buffer->data, .width = ${width}, .height = ${height},
                                   .stride = (ptrdiff_t)buffer->header.stride,
                                   .format = PEL_FORMAT_${format});
    TRY(draw_look(backdrop, &target));
    lv_canvas_set_draw_buf(lv_canvas_create(screen), buffer);
    return PEL_OK;
}
`;
}

/**
 * @param {Look} look
 * @param {Pellucid} pellucid
 */
export function asLvgl(look, pellucid) {
  const size = look.size.map((side) => side * look.scale).join("x");
  const display = `a display of ${size} in ${look.format === "rgb565" ? "RGB565" : "XRGB8888"}`;
  const reason = beyondWidgets(look, pellucid).join(" and ");
  return reason ? asCanvas(look, display, reason) : asWidgets(look, display);
}
