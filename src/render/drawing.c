/* From a pel_drawing to the node of a context. The scene's own setters check every value. */
#include <pellucid/image.h>
#include <pellucid/outline.h>
#include <pellucid/pose.h>
#include <pellucid/quality.h>
#include <pellucid/theme.h>

#include "base/sized.h"
#include "render/context.h"
#include "scene/node.h"
#include "scene/path.h"
#include "scene/style.h"

static pel_status first_error(const pel_status *statuses, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (statuses[i] != PEL_OK) {
            return statuses[i];
        }
    }
    return PEL_OK;
}

static pel_status set_pose(pel_node *node, const pel_drawing *drawing) {
    if (!HAS_SCENES) {
        bool posed = drawing->rotate != 0 || drawing->tilt.x != 0 || drawing->tilt.y != 0;
        return posed || drawing->matrix ? PEL_ERROR_UNSUPPORTED : PEL_OK;
    }
    const pel_status statuses[] = {
        pel_node_set_rotate(node, drawing->rotate),
        pel_node_set_tilt(node, drawing->tilt),
        pel_node_set_perspective(node, drawing->perspective != 0 ? drawing->perspective
                                                                 : DEFAULT_PERSPECTIVE),
        pel_node_set_origin(node, drawing->origin ? *drawing->origin : (pel_point){0.5F, 0.5F}),
        pel_node_set_matrix(node, drawing->matrix),
    };
    return first_error(statuses, COUNT_OF(statuses));
}

static pel_status set_outline(pel_node *node, const pel_drawing *drawing) {
    const float even[4] = {drawing->radius, drawing->radius, drawing->radius, drawing->radius};
    const float *radii = drawing->radii ? drawing->radii : even;
    const pel_status statuses[] = {
        pel_node_set_rect(node, drawing->rect),
        pel_node_set_snap(node, !drawing->no_snap),
        pel_node_set_radii(node, radii[0], radii[1], radii[2], radii[3]),
        pel_node_set_corner_power(node, drawing->corner_power != 0 ? drawing->corner_power : 2),
        pel_node_set_opacity(node, 1 - drawing->transparency),
        pel_node_set_shadow(node, drawing->shadow_sigma, drawing->shadow_offset,
                            drawing->shadow_color),
        pel_node_set_shadow_spread(node, drawing->shadow_spread),
        pel_node_set_border(node, drawing->border_width, drawing->border_color),
        set_pose(node, drawing),
    };
    return first_error(statuses, COUNT_OF(statuses));
}

/* Finds a path that has this data already, since its tables may still be there. */
static pel_status path_for(pel_context *context, const char *data, pel_path **out) {
    for (int i = 0; i < KEPT_PATHS && context->paths[i]; i++) {
        *out = context->paths[i];
        if (pel_svg_parse(data, &(*out)->path, NULL).as_known) {
            return PEL_OK;
        }
    }
    pel_path **oldest = &context->paths[context->path_count % KEPT_PATHS];
    pel_status status = *oldest ? PEL_OK : pel_path_create(context->scene, oldest);
    if (status != PEL_OK) {
        return status;
    }
    context->path_count++;
    *out = *oldest;
    return pel_path_set_svg(*oldest, data, NULL);
}

static pel_status set_path(pel_context *context, const pel_drawing *drawing) {
    if (!HAS_SCENES) {
        return drawing->path ? PEL_ERROR_UNSUPPORTED : PEL_OK;
    }
    pel_node *node = context->shown;
    pel_path *path = NULL;
    pel_status status = drawing->path ? path_for(context, drawing->path, &path) : PEL_OK;
    if (status != PEL_OK) {
        return status;
    }
    const pel_status statuses[] = {
        pel_node_set_path(node, path, drawing->path_box),
        pel_node_set_stroke(node, drawing->stroke),
        pel_node_set_fill_rule(node, drawing->fill_rule),
    };
    return first_error(statuses, COUNT_OF(statuses));
}

static pel_status set_material(pel_context *context, const pel_drawing *drawing) {
    const pel_color none = {0, 0, 0, 0};
    const pel_point corner = {0, 0};
    const bool glass = context->shown->type == PEL_NODE_GLASS;
    const pel_style *given = drawing->style;
    pel_style *style = context->style;
    style->set = given ? given->set : 0;
    style->preset = given ? given->preset : PEL_PRESET_NONE;
    if (given) {
        style->values = given->values;
    } else if (glass) {
        style->preset = PEL_PRESET_REGULAR;
    }
    pel_shared_touch(&style->shared);
    const pel_status statuses[] = {
        drawing->preset != PEL_PRESET_NONE ? pel_style_set_preset(style, drawing->preset) : PEL_OK,
        drawing->sigma != 0 || drawing->force_sigma
            ? pel_style_set_number(style, PEL_STYLE_BLUR, drawing->sigma)
            : PEL_OK,
        same_bytes(&drawing->tint, &none, sizeof none) && !drawing->force_tint
            ? PEL_OK
            : pel_style_set_color(style, PEL_STYLE_TINT, drawing->tint),
        pel_node_set_style(context->shown, style),
        pel_node_set_theme(pel_scene_root(context->scene), PEL_THEME_DARK, drawing->dark),
        pel_node_set_sampling(context->shown, PEL_SAMPLING_FIXED,
                              drawing->sampling != 0 ? drawing->sampling : 1),
        pel_node_set_contained(context->shown, drawing->contained),
        pel_node_set_materialize(context->shown, 1 - drawing->dematerialize),
        glass ? pel_node_set_press(context->shown,
                                   drawing->press != 0 ? drawing->press_point : corner,
                                   drawing->press)
              : PEL_OK,
    };
    return first_error(statuses, COUNT_OF(statuses));
}

static pel_status set_picture(pel_context *context, const pel_drawing *drawing,
                              const pel_pixels *image) {
    pel_node *node = context->shown;
    pel_status status =
        context->image ? PEL_OK : pel_image_create(context->scene, NULL, &context->image);
    if (status != PEL_OK) {
        return status;
    }
    const pel_status statuses[] = {
        pel_image_attach(context->image, image, NULL, 0),
        pel_node_set_image(node, context->image),
        pel_node_set_crop(node, drawing->crop),
        pel_node_set_transform(node, drawing->transform),
        pel_node_set_fit(node, drawing->fit),
        pel_node_set_filter(node, drawing->filter),
        pel_node_set_content_blur(node, drawing->content_blur),
    };
    return first_error(statuses, COUNT_OF(statuses));
}

static pel_status show_node(pel_context *context, pel_node_type type) {
    pel_node **node = &context->nodes[type];
    pel_status status =
        *node ? PEL_OK : pel_node_create(pel_scene_root(context->scene), type, node);
    if (status != PEL_OK || context->shown == *node) {
        return status;
    }
    if (context->shown) {
        pel_node_set_visible(context->shown, false);
    }
    context->shown = *node;
    return pel_node_set_visible(*node, true);
}

pel_status pel_context_stage(pel_context *context, pel_node_type type, const pel_drawing *drawing,
                             const pel_pixels *image) {
    pel_scratch_claim(context);
    context->has_backdrop = false;
    pel_drawing given;
    pel_status status = pel_sized_read(&given, sizeof given, drawing, "drawing");
    if (status != PEL_OK) {
        return status;
    }
    context->scale = given.scale != 0 ? given.scale : 1;
    status = pel_node_set_scale(pel_scene_root(context->scene), context->scale);
    if (status != PEL_OK) {
        return status;
    }
    status = show_node(context, type);
    if (status != PEL_OK) {
        return status;
    }
    status = set_outline(context->shown, &given);
    if (status != PEL_OK) {
        return status;
    }
    status = set_path(context, &given);
    if (status != PEL_OK) {
        return status;
    }
    context->clip = given.clip ? *given.clip : BOX_ALL;
    context->dither = !given.no_dither;
    context->wants_ink = given.auto_ink;
    context->time_ns = given.time_ns;
    context->wants_lean = given.lean && type != PEL_NODE_IMAGE;
    if (type != PEL_NODE_IMAGE) {
        return set_material(context, &given);
    }
    return HAS_PLANNER ? set_picture(context, &given, image) : PEL_ERROR_UNSUPPORTED;
}
