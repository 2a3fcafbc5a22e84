// A look as C that builds a scene and draws it once.
import { describePane } from "../describe.js";
import { TRY_MACRO, body, color, constant, styleSetters } from "./c-text.js";

/** @import { Look, Pane } from "../look.js" */

/** @param {Pane} pane */
function addPane(pane) {
  const { rect, radius, corner_power, path, path_box, rotate, shadow } = describePane(pane);
  const calls = [
    "pel_node_create(parent, PEL_NODE_GLASS, &pane)",
    `pel_node_set_rect(pane, PEL_RECT(${rect.join(", ")}))`,
    radius && `pel_node_set_radius(pane, ${radius})`,
    corner_power && `pel_node_set_corner_power(pane, ${corner_power})`,
    path && "pel_path_create(scene, &path)",
    path && `pel_path_set_svg(path, "${path}", NULL)`,
    path_box && `pel_node_set_path(pane, path, PEL_POINT(${path_box.join(", ")}))`,
    rotate && `pel_node_set_rotate(pane, ${rotate})`,
    shadow &&
      `pel_node_set_shadow(pane, ${shadow.sigma}, PEL_POINT(${shadow.offset.join(", ")}), ` +
        `${color(shadow.color)})`,
    `pel_style_create(scene, ${constant("PRESET", pane.preset)}, &style)`,
  ];
  return [
    ...calls.filter(Boolean).map((call) => `TRY(${call});`),
    ...styleSetters(pane),
    "TRY(pel_node_set_style(pane, style));",
  ];
}

/** @param {Look} look */
function addPanes({ panes, merge, rung }) {
  const hasPath = panes.some((pane) => describePane(pane).path);
  const variables = panes.length > 0 ? ["pel_node *pane;", "pel_style *style;"] : [];
  return body([
    [
      "pel_node *parent;",
      ...variables,
      ...(hasPath ? ["pel_path *path;"] : []),
      "TRY(pel_node_create(pel_scene_root(scene), PEL_NODE_GROUP, &parent));",
      ...(rung === "full" ? ["TRY(pel_node_set_sampling(parent, PEL_SAMPLING_FIXED, 1));"] : []),
      ...(merge > 0 ? [`TRY(pel_node_set_merge(parent, ${merge}));`] : []),
    ],
    ...panes.map(addPane),
    ["return PEL_OK;"],
  ]);
}

/**
 * The definition of draw_look, with the functions that it calls.
 * @param {Look} look
 * @param {string} linkage What stands before its type.
 */
export function drawLookInC(look, linkage) {
  const [width, height] = look.size.map((side) => side * look.scale);
  const format = look.format === "rgb565" ? "PEL_FORMAT_RGB565" : "PEL_FORMAT_XRGB8888";
  const pin =
    look.rung === "full"
      ? ""
      : `\n    TRY(pel_renderer_pin_rung(*renderer, ${constant("RUNG", look.rung)}));`;
  return `static pel_status add_panes(pel_scene *scene) {
${addPanes(look)}
}

static pel_status add_backdrop(pel_scene *scene, const pel_pixels *pixels) {
    pel_node *node;
    pel_image *image;
    TRY(pel_image_create(scene, pixels, &image));
    TRY(pel_node_create(pel_scene_root(scene), PEL_NODE_IMAGE, &node));
    TRY(pel_node_set_rect(node, PEL_RECT(0, 0, ${look.size.join(", ")})));
    TRY(pel_node_set_fit(node, PEL_FIT_COVER));
    return pel_node_set_image(node, image);
}

static pel_status draw(pel_scene *scene, pel_renderer **renderer, const pel_pixels *backdrop,
                       const pel_pixels *target) {
    pel_renderer_options options = PEL_RENDERER_OPTIONS(.width = ${width}, .height = ${height}, .scale = ${look.scale});
    pel_frame *frame;
    TRY(add_backdrop(scene, backdrop));
    TRY(add_panes(scene));
    TRY(pel_renderer_create(scene, &options, renderer));${pin}
    TRY(pel_frame_begin(*renderer, 0, 0, &frame));
    pel_status status = pel_frame_draw(frame, target, 0, 0);
    pel_frame_end(frame, status == PEL_OK);
    return status;
}

/* Draws the panes over the backdrop, into a separate target of ${width}x${height} pixels, such as
 * PEL_PIXELS(.data = screen, .width = ${width}, .height = ${height}, .format = ${format}).
 * For motion, keep the scene and its renderer: they redraw only what changes. */
${linkage}pel_status draw_look(const pel_pixels *backdrop, const pel_pixels *target) {
    pel_scene *scene;
    pel_renderer *renderer = NULL;
    TRY(pel_scene_create(NULL, &scene));
    pel_status status = draw(scene, &renderer, backdrop, target);
    pel_renderer_destroy(renderer);
    pel_scene_destroy(scene); /* with its nodes, styles, paths and image */
    return status;
}`;
}

/** @param {Look} look */
export function asC(look) {
  return `/* C11 or C++20: cc -c look.c $(pkg-config --cflags pellucid) */
#include <pellucid/pellucid.h>

${TRY_MACRO}

${drawLookInC(look, "")}
`;
}
