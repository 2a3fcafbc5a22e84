/* One-call drawing. */
#include "base/argument.h"
#include "render/context.h"
#include "scene/node.h"

struct call {
    pel_node_type type;
    const pel_drawing *drawing;
    const pel_pixels *pixels, *image;
    int32_t *reach;
};

/* Runs a call in the caller's context, or in one of its own. */
static pel_status with_context(pel_context *context,
                               pel_status (*run)(pel_context *, const struct call *),
                               struct call call) {
    if (context) {
        return run(context, &call);
    }
    pel_status status = pel_context_create(NULL, &context);
    if (status != PEL_OK) {
        return status;
    }
    status = run(context, &call);
    pel_context_destroy(context);
    return status;
}

/* `copy` gets the image's description, with no release. */
static pel_status accept_image(const pel_pixels *image, const struct buffer *target,
                               pel_pixels *copy) {
    struct buffer buffer;
    pel_status status = pel_buffer_init_image(&buffer, image, "image", copy);
    copy->release = NULL;
    return status == PEL_OK && pel_buffers_overlap(&buffer, target) ? PEL_ERROR_OVERLAP : status;
}

/* Checks a call's buffers, and makes the scene show its drawing. */
static pel_status stage_call(pel_context *context, const struct call *call, struct buffer *target) {
    pel_status status = pel_buffer_init(target, call->pixels, "pixels");
    if (status != PEL_OK) {
        return status;
    }
    if (max_int(target->width, target->height) > PEL_MAX_OUTPUT_SIDE) {
        return PEL_ERROR_LIMIT;
    }
    pel_pixels image;
    status = call->type == PEL_NODE_IMAGE ? accept_image(call->image, target, &image) : PEL_OK;
    if (status != PEL_OK) {
        return status;
    }
    return pel_context_stage(context, call->type, call->drawing, &image);
}

/* Fills read the ground before any of it is written, and the output reads each pixel only where it
 * stores it. */
static pel_status draw_in_place(pel_context *context, const struct call *call) {
    struct ground ground = {0};
    pel_status status = stage_call(context, call, &ground.buffer);
    if (status != PEL_OK) {
        return status;
    }
    const struct view view = {.size = {ground.buffer.width, ground.buffer.height}};
    pel_box box;
    pel_box backdrop;
    status = pel_context_begin(context, view, &box, &backdrop);
    if (status != PEL_OK || box_empty(box)) {
        return status;
    }
    pel_measuring_feed(context, &ground, box_span(pel_measuring_begin(context, box), 1));
    pel_measuring_end(context);
    if (context_is_planned(context)) {
        pel_context_fill(context, &ground, box);
    } else {
        pel_lean_feed(context, &ground, box_span(backdrop, 1));
    }
    context->has_backdrop = true;
    return pel_context_output(context, &ground, box);
}

pel_status pel_blur(pel_context *context, const pel_pixels *pixels, const pel_drawing *drawing) {
    return with_context(context, draw_in_place,
                        (struct call){PEL_NODE_BLUR, drawing, .pixels = pixels});
}

pel_status pel_glass(pel_context *context, const pel_pixels *pixels, const pel_drawing *drawing) {
    return with_context(context, draw_in_place,
                        (struct call){PEL_NODE_GLASS, drawing, .pixels = pixels});
}

pel_status pel_draw_image(pel_context *context, const pel_pixels *pixels, const pel_pixels *image,
                          const pel_drawing *drawing) {
    return with_context(context, draw_in_place,
                        (struct call){PEL_NODE_IMAGE, drawing, pixels, .image = image});
}

static int32_t reach_of(const pel_context *context, const struct look *pane) {
    const pel_box box = pane->shape.box;
    const bool measured = pane->material.adapts || context->wants_ink;
    return max_int(pel_pane_reach(pane), measured ? max_int(box_width(box), box_height(box)) : 0);
}

/* Where it lies does not matter, so it is measured at the corner of the screen that was last drawn
 * on. */
static pel_status measure_reach(pel_context *context, const struct call *call) {
    const int32_t *last = context->plan.list.view.size;
    const struct view view = {
        .size = {max_int(last[0], LEAN_LEAST_SCREEN), max_int(last[1], LEAN_LEAST_SCREEN)}};
    pel_status status = pel_context_stage(context, call->type, call->drawing, NULL);
    if (status != PEL_OK) {
        return status;
    }
    pel_rect rect = context->shown->rect;
    /* Two pixels more, for what snapping may add. */
    float spare = rect.width > 0 && rect.height > 0 ? 2 / context->scale : 0;
    pel_node_set_rect(context->shown, (pel_rect){0, 0, rect.width + spare, rect.height + spare});
    struct look lean;
    if (pel_lean_resolve(context, view, &lean)) {
        *call->reach = look_is_lean(&lean) ? reach_of(context, &lean) : 0;
        return PEL_OK;
    }
    pel_box box;
    status = HAS_PLANNER ? pel_context_resolve(context, view, &box) : PEL_ERROR_UNSUPPORTED;
    if (status == PEL_OK) {
        const struct look *look = pel_context_look(context);
        *call->reach = look ? reach_of(context, look) : 0;
    }
    return status;
}

pel_status pel_drawing_reach(pel_context *context, pel_node_type type, const pel_drawing *drawing,
                             int32_t *out) {
    if (!out) {
        return REFUSE_NULL(out);
    }
    if (type != PEL_NODE_BLUR && type != PEL_NODE_GLASS) {
        return refuse("type", "is not blur or glass");
    }
    return with_context(context, measure_reach, (struct call){type, drawing, .reach = out});
}
