/* Renderers that draw with OpenGL ES. A program that does not call these links none of that. */
#include "gles/gles.h"
#include "base/argument.h"

#include <pellucid/pellucid.h>

#include "base/sized.h"
#include "render/renderer.h"
#include "scene/node.h"

static struct gles *gles_of(const pel_renderer *renderer) {
    return renderer ? renderer->device : NULL;
}

static bool admit(pel_renderer *renderer) {
    return pel_gles_admit(gles_of(renderer));
}

static void trim(pel_renderer *renderer) {
    pel_textures_shrink(&gles_of(renderer)->textures, 0, true);
}

static int64_t device_time(const pel_renderer *renderer, int64_t since) {
    const struct timer *timer = &gles_of(renderer)->timer;
    int64_t result = pel_timer_result(timer);
    return result > 0 && timer->result_begun_at < since ? -1 : result;
}

static void destroy(pel_renderer *renderer) {
    pel_gles_finish(gles_of(renderer), &renderer->heap);
    pel_heap_release(&renderer->heap, renderer->device, sizeof(struct gles));
}

static const struct device_calls calls = {admit, trim, device_time, destroy};

static pel_status attach(pel_renderer *renderer, const pel_gles_options *options) {
    struct gles *gles = pel_heap_zeroed(&renderer->heap, sizeof *gles);
    if (!gles) {
        return PEL_ERROR_MEMORY;
    }
    renderer->device = gles;
    renderer->device_calls = &calls;
    pel_status status = pel_gles_init(gles, options, &renderer->plan, &renderer->cpu.crew);
    renderer->greatest_side = min_int(gles->device.max_size, PEL_MAX_OUTPUT_SIDE);
    bool fits =
        max_int(renderer->options.width, renderer->options.height) <= renderer->greatest_side;
    return status == PEL_OK && !fits ? PEL_ERROR_LIMIT : status;
}

pel_status pel_gles_renderer_create(pel_scene *scene, const pel_renderer_options *options,
                                    const pel_gles_options *gles, pel_renderer **out) {
    pel_gles_options given;
    pel_renderer *renderer = NULL;
    pel_status status = pel_sized_read(&given, sizeof given, gles, "gles");
    if (status != PEL_OK) {
        return status;
    }
    if (!given.load || !out) {
        return refuse(out ? "gles.load" : "out", "is NULL");
    }
    status = pel_renderer_create(scene, options, &renderer);
    if (status != PEL_OK) {
        return status;
    }
    status = attach(renderer, &given);
    if (status != PEL_OK) {
        pel_renderer_destroy(renderer);
        return status;
    }
    *out = renderer;
    return PEL_OK;
}

pel_status pel_gles_frame_draw(pel_frame *frame, uint32_t framebuffer, bool bottom_up) {
    if (!frame || !frame->open) {
        return frame ? refuse("frame", "has ended") : REFUSE_NULL(frame);
    }
    struct gles *gles = gles_of(frame->renderer);
    if (!gles) {
        return refuse("frame", "is not of a GLES renderer");
    }
    pel_renderer *renderer = frame->renderer;
    const struct gles_output output = {framebuffer, renderer->options.transform, bottom_up,
                                       !renderer->options.no_dither};
    int64_t start = renderer_now(renderer);
    pel_gles_begin(gles, &output);
    if (frame->repaint.count > 0) {
        pel_timer_begin(&gles->timer, &gles->device, start);
    }
    bool accepted = gles->device.status == PEL_OK;
    if (accepted && !frame->filled) {
        pel_gles_fill(gles);
    }
    int64_t filled = renderer_now(renderer);
    pel_status status = pel_gles_output(gles, &frame->repaint, &output);
    if (status != PEL_OK) {
        /* Any texture may have been left half made. */
        frame->spoilt = frame->spoilt || accepted;
        return status;
    }
    /* A software renderer works after the calls return, where the governor would not see it. */
    if (gles->device.software && renderer->governor.budget > 0) {
        gles->device.gl.Finish();
    }
    frame->filled = true;
    frame->stats.backdrop_ns += filled - start;
    frame->stats.draw_ns += renderer_now(renderer) - filled;
    frame->stats.written_px += (uint64_t)pel_damage_area(&frame->repaint);
    return PEL_OK;
}

const char *pel_gles_renderer_error(const pel_renderer *renderer) {
    return gles_of(renderer) ? gles_of(renderer)->device.error : "";
}

static pel_status refuse_renderer(const pel_renderer *renderer) {
    return renderer ? refuse("renderer", "is not a GLES renderer") : REFUSE_NULL(renderer);
}

pel_status pel_gles_renderer_info(const pel_renderer *renderer, pel_gles_info *out) {
    const struct gles *gles = gles_of(renderer);
    if (!gles) {
        return refuse_renderer(renderer);
    }
    const pel_gles_info info = {
        .name = gles->device.name,
        .software = gles->device.software,
        .timed = pel_timer_result(&gles->timer) > 0,
        .max_texture_size = gles->device.max_size,
        .objects_created = gles->device.objects_created,
        .texture_bytes = gles->textures.bytes,
        .uploaded_px = gles->device.uploaded_px,
        .gpu_ns = pel_timer_result(&gles->timer),
    };
    return pel_sized_write(out, &info, sizeof info);
}

/* Warming. The programs are found as a frame would find them, from a scene of samples. */

/* Returns NULL if memory runs out, and any call that is given that fails. */
static pel_node *add_sample(pel_node *parent, pel_node_type type, pel_preset preset) {
    pel_node *node = NULL;
    pel_style *style = NULL;
    if (pel_node_create(parent, type, &node) != PEL_OK ||
        (node_is_pane(node) && pel_style_create(parent->scene, preset, &style) != PEL_OK) ||
        pel_node_set_shadow(node, 8, (pel_point){0, 4}, (pel_color){0, 0, 0, 0.2F}) != PEL_OK) {
        return NULL;
    }
    pel_node_set_style(node, style);
    pel_node_set_rect(node, (pel_rect){0, 0, 200, 100});
    pel_node_set_radius(node, 20);
    return node;
}

/* Returns false if memory runs out. */
static bool add_samples(pel_scene *scene) {
    static const uint32_t pixel = 0;
    const pel_color colors[2] = {{0, 0, 0, 1}, {1, 1, 1, 1}};
    const pel_pixels pixels = {sizeof pixels, (void *)&pixel, 1, 1, .format = PEL_FORMAT_XRGB8888};
    pel_image *image = NULL;
    pel_node *group = add_sample(scene->root, PEL_NODE_GROUP, PEL_PRESET_NONE);
    if (pel_node_set_clip(group, true) != PEL_OK ||
        pel_image_create(scene, &pixels, &image) != PEL_OK ||
        pel_node_set_image(add_sample(group, PEL_NODE_IMAGE, PEL_PRESET_NONE), image) != PEL_OK ||
        pel_node_set_color(add_sample(group, PEL_NODE_RECT, PEL_PRESET_NONE), colors[0]) !=
            PEL_OK ||
        pel_node_set_gradient(add_sample(group, PEL_NODE_RECT, PEL_PRESET_NONE), (pel_point){0, 0},
                              (pel_point){0, 1}, NULL, colors, 2) != PEL_OK) {
        return false;
    }
    for (int preset = PEL_PRESET_NONE; preset <= PEL_PRESET_LENS; preset++) {
        pel_node_type type = preset <= PEL_PRESET_REGULAR ? PEL_NODE_BLUR : PEL_NODE_GLASS;
        if (!add_sample(group, type, (pel_preset)preset)) {
            return false;
        }
    }
    return true;
}

static bool prepare_item(void *gles, struct bin_entry *entry) {
    pel_gles_prepare(gles, item_at_entry(entry));
    return true;
}

/* Returns false if memory runs out. */
static bool prepare_samples(pel_renderer *renderer, pel_scene *samples) {
    static const float fractions[] = {1, 0.5F, LOWEST_FRACTION};
    struct view view = {{1024, 1024}, .scale = renderer->options.scale};
    struct plan *plan = pel_heap_allocate(&renderer->heap, sizeof *plan);
    if (!plan) {
        return false;
    }
    pel_plan_init(plan, &renderer->heap, pel_gles_back_end(), &renderer->cpu.crew.kernels.geometry);
    bool planned = true;
    for (size_t i = 0; i < COUNT_OF(fractions) && planned; i++) {
        view.quality.sampling = (struct sampling){PEL_SAMPLING_FIXED, fractions[i]};
        planned = pel_plan_update(plan, samples, view);
        if (planned) {
            pel_plan_damage(plan, NULL);
            pel_bins_search(&plan->list.bins, view_box(&view), prepare_item, gles_of(renderer));
        }
    }
    pel_plan_finish(plan);
    pel_heap_release(&renderer->heap, plan, sizeof *plan);
    return planned;
}

static pel_status warm_with(pel_renderer *renderer, pel_scene *samples) {
    struct device *device = &gles_of(renderer)->device;
    if (!add_samples(samples)) {
        return PEL_ERROR_MEMORY;
    }
    pel_device_begin(device);
    bool prepared = prepare_samples(renderer, samples);
    pel_status status = pel_device_end(device);
    return status == PEL_OK && !prepared ? PEL_ERROR_MEMORY : status;
}

pel_status pel_gles_renderer_warm(pel_renderer *renderer) {
    pel_status status = gles_of(renderer) ? renderer_idle(renderer) : refuse_renderer(renderer);
    if (status != PEL_OK) {
        return status;
    }
    pel_scene *samples = NULL;
    const pel_scene_options options = {sizeof options, &renderer->heap.allocator};
    status = pel_scene_create(&options, &samples);
    if (status != PEL_OK) {
        return status;
    }
    status = warm_with(renderer, samples);
    pel_scene_destroy(samples);
    return status;
}
