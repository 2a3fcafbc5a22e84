/* The tab bar's nodes. */
#include "widgets/tab_bar.h"

#include <math.h>
#include <pellucid/pellucid.h>

#include "base/number.h"
#include "base/sized.h"
#include "widgets/figures.h"

/* Shares of the thickness. */
#define LENS_BAND 0.16F
#define LENS_DEPTH 0.09F
#define RESTING_BAND 0.07F
#define RESTING_DEPTH 0.04F
#define BUTTON_SWELL 0.5F /* of the lens's */
#define SHADOW_SIGMA 0.14F
#define SHADOW_DROP 0.07F

/* A held lens is brighter, with a stronger rim, so that it stands off the capsule. */
#define LENS_LIFT 0.05F
#define RESTING_SPECULAR 0.4F
#define LENS_SPECULAR 0.85F

/* A sliding lens lengthens by the way that it covers in this time, up to a share of a tab. */
#define STRETCH_MS 22.0
#define GREATEST_STRETCH 0.35

#define AT(member) offsetof(pel_tab_bar_options, member)

static const struct figure figures[] = {
    {AT(gap), 0.1F, 0, 10},
    {AT(neck), 0.42F, 0, 10},
    {AT(inset), 0.07F, 0, 0.4F},
    {AT(swell), 0.17F, 0, 10},
    {AT(zoom), 1.2F, 1, 4},
    {AT(slop), 12, 0, GREATEST_FIGURE},
    {AT(resistance), 0.15F, LEAST_FIGURE, 1},
    {AT(fling_ms), 100, 0, LONGEST_MS},
    {AT(speed_window_ms), 120, 1, LONGEST_MS},
    {AT(pause_ms), 80, 1, LONGEST_MS},
    {AT(slide_ms), 440, 1, LONGEST_MS},
    {AT(swell_ms), 300, 1, LONGEST_MS},
    {AT(damping), 0.75F, 0.05F, 1},
};

/* Does nothing after a failure, so that a row of them needs one check. */
static pel_node *add(pel_node *parent, pel_node_type type, pel_status *status) {
    pel_node *node = NULL;
    if (*status == PEL_OK) {
        *status = pel_node_create(parent, type, &node);
    }
    return node;
}

static pel_status build(pel_tab_bar *bar, pel_scene *scene) {
    const pel_tab_bar_options *options = &bar->options;
    pel_status status = pel_style_create(scene, PEL_PRESET_LENS, &bar->lens_style);
    bar->root =
        add(options->parent ? options->parent : pel_scene_root(scene), PEL_NODE_GROUP, &status);
    pel_node *body = add(bar->root, PEL_NODE_GROUP, &status);
    bar->capsule = add(body, PEL_NODE_GLASS, &status);
    if (options->button) {
        bar->button = add(body, PEL_NODE_GLASS, &status);
        bar->button_face = add(bar->root, PEL_NODE_GROUP, &status);
    }
    bar->highlight = add(bar->root, PEL_NODE_RECT, &status);
    for (uint32_t i = 0; i < options->count; i++) {
        bar->tabs[i] = add(bar->root, PEL_NODE_GROUP, &status);
    }
    bar->lens = add(bar->root, PEL_NODE_GLASS, &status);
    if (status != PEL_OK) {
        return status;
    }
    pel_node_set_color(bar->highlight, (pel_color){1, 1, 1, 0.2F});
    /* Labels are read through the lens, so it must never be coarse. */
    pel_node_set_sampling(bar->lens, PEL_SAMPLING_FIXED, 1);
    return pel_node_set_style(bar->lens, bar->lens_style);
}

pel_status pel_tab_bar_create(pel_scene *scene, const pel_tab_bar_options *options,
                              pel_tab_bar **out) {
    pel_tab_bar_options given;
    struct heap heap;
    pel_status status =
        scene && out ? pel_sized_read(&given, sizeof given, options) : PEL_ERROR_ARGUMENT;
    if (status != PEL_OK) {
        return status;
    }
    status = pel_figures_settle(&given, figures, COUNT_OF(figures));
    if (status != PEL_OK) {
        return status;
    }
    status = pel_heap_init(&heap, given.allocator);
    if (status != PEL_OK) {
        return status;
    }
    if (given.count == 0 || given.count > PEL_MAX_TABS) {
        return given.count == 0 ? PEL_ERROR_NUMBER : PEL_ERROR_LIMIT;
    }
    if (given.selected >= given.count) {
        return PEL_ERROR_ARGUMENT;
    }
    pel_tab_bar *bar = pel_heap_allocate(&heap, sizeof *bar);
    if (!bar) {
        return PEL_ERROR_MEMORY;
    }
    *bar = (pel_tab_bar){.heap = heap, .options = given, .now_ns = INT64_MIN};
    bar->selected = (int32_t)given.selected;
    motion_jump(&bar->position, bar->selected);
    status = build(bar, scene);
    if (status == PEL_OK) {
        *out = bar;
    } else {
        pel_tab_bar_destroy(bar);
    }
    return status;
}

pel_status pel_tab_bar_destroy(pel_tab_bar *bar) {
    pel_status status = bar ? pel_node_destroy(bar->root) : PEL_OK;
    if (bar && status == PEL_OK) {
        pel_style_destroy(bar->lens_style);
        pel_heap_release(&bar->heap, bar, sizeof *bar);
    }
    return status;
}

pel_node *pel_tab_bar_node(const pel_tab_bar *bar, pel_tab_bar_part part) {
    if (!bar) {
        return NULL;
    }
    pel_node *const parts[] = {bar->root, bar->capsule, bar->highlight, bar->lens,
                               bar->button_face};
    return (size_t)part < COUNT_OF(parts) ? parts[part] : NULL;
}

pel_node *pel_tab_bar_tab(const pel_tab_bar *bar, uint32_t index) {
    return bar && index < PEL_MAX_TABS ? bar->tabs[index] : NULL;
}

/* A capsule on the bar's centre line. The edits here and below cannot fail: their numbers are
 * finite, and the caller has just made one that tells whether a frame is open. */
static void place(const pel_tab_bar *bar, pel_node *node, float middle, float length,
                  float thickness) {
    float along = middle - length / 2;
    float across = (bar->thickness - thickness) / 2;
    pel_node_set_rect(node, bar->upright ? (pel_rect){across, along, thickness, length}
                                         : (pel_rect){along, across, length, thickness});
    pel_node_set_radius(node, fmaxf(fminf(length, thickness) / 2, 0));
}

static float middle_of(const pel_tab_bar *bar, double position) {
    return (float)(bar->inset + (position + 0.5) * bar->pitch);
}

static void place_lens(const pel_tab_bar *bar) {
    const pel_tab_bar_options *options = &bar->options;
    struct pose pose = pel_tab_bar_pose(bar, &bar->position);
    float swell = (float)fmax(pel_tab_bar_pose(bar, &bar->swell).value, 0);
    float growth = 2 * options->swell * bar->thickness * swell;
    double stretch = fmin(fabs(pose.speed) * STRETCH_MS, GREATEST_STRETCH);
    float length = (float)(bar->pitch * (1 + stretch)) + growth;
    float thickness = bar->thickness - 2 * bar->inset;
    float middle = middle_of(bar, pose.value);
    place(bar, bar->lens, middle, length, thickness + growth);
    place(bar, bar->highlight, middle, length - growth, thickness);
    pel_node_set_opacity(bar->highlight, 1 - swell);

    const struct {
        pel_style_key key;
        float resting, held;
    } looks[] = {
        {PEL_STYLE_ZOOM, 1, options->zoom},
        {PEL_STYLE_BAND, RESTING_BAND * bar->thickness, LENS_BAND * bar->thickness},
        {PEL_STYLE_DEPTH, RESTING_DEPTH * bar->thickness, LENS_DEPTH * bar->thickness},
        {PEL_STYLE_LIFT, 0, LENS_LIFT},
        {PEL_STYLE_SPECULAR, RESTING_SPECULAR, LENS_SPECULAR},
    };
    for (size_t i = 0; i < COUNT_OF(looks); i++) {
        pel_style_set_number(bar->lens_style, looks[i].key,
                             looks[i].resting + (looks[i].held - looks[i].resting) * swell);
    }
}

static void place_moving_parts(const pel_tab_bar *bar) {
    place_lens(bar);
    if (bar->button) {
        float swell = (float)pel_tab_bar_pose(bar, &bar->button_swell).value;
        float side = bar->thickness * (1 + 2 * BUTTON_SWELL * bar->options.swell * swell);
        place(bar, bar->button, bar->length - bar->thickness / 2, side, side);
        pel_node_set_press(bar->button, (pel_point){side / 2, side / 2}, swell);
    }
}

static void lay_out(pel_tab_bar *bar, pel_rect rect) {
    const pel_tab_bar_options *options = &bar->options;
    float thickness = fmaxf(fminf(rect.width, rect.height), 0);
    bar->upright = rect.height > rect.width;
    bar->thickness = thickness;
    bar->length = fmaxf(fmaxf(rect.width, rect.height), 0);
    bar->capsule_length =
        fmaxf(bar->length - (bar->button ? thickness * (1 + options->gap) : 0), 0);
    bar->inset = thickness * options->inset;
    bar->pitch =
        fmaxf((bar->capsule_length - 2 * bar->inset) / (float)options->count, LEAST_FIGURE);

    place(bar, bar->capsule, bar->capsule_length / 2, bar->capsule_length, thickness);
    pel_node_set_shadow(bar->capsule, thickness * SHADOW_SIGMA,
                        (pel_point){0, thickness * SHADOW_DROP}, (pel_color){0, 0, 0, 0.3F});
    for (uint32_t i = 0; i < options->count; i++) {
        place(bar, bar->tabs[i], middle_of(bar, i), 0, 0);
    }
    if (bar->button) {
        pel_node_set_merge(pel_node_parent(bar->button), thickness * options->neck);
        place(bar, bar->button_face, bar->length - thickness / 2, 0, 0);
    }
}

pel_status pel_tab_bar_set_rect(pel_tab_bar *bar, pel_rect rect) {
    if (!bar) {
        return PEL_ERROR_ARGUMENT;
    }
    if (rect.width > GREATEST_FIGURE || rect.height > GREATEST_FIGURE) {
        return PEL_ERROR_NUMBER;
    }
    pel_rect before = pel_node_rect(bar->root);
    pel_status status = pel_node_set_rect(bar->root, rect);
    if (status == PEL_OK && (rect.width != before.width || rect.height != before.height)) {
        lay_out(bar, rect);
        pel_tab_bar_settle(bar);
        place_moving_parts(bar);
    }
    return status;
}

/* So that a move cut short by reduced motion does not come back when that is turned off. */
static bool finish_if_arrived(const pel_tab_bar *bar, struct motion *motion) {
    bool arrived = pel_tab_bar_pose(bar, motion).arrived;
    if (arrived) {
        motion_finish(motion);
    }
    return arrived;
}

pel_status pel_tab_bar_update(pel_tab_bar *bar, int64_t time_ns) {
    pel_status status =
        bar ? pel_node_set_rect(bar->root, pel_node_rect(bar->root)) : PEL_ERROR_ARGUMENT;
    if (status == PEL_OK) {
        tab_bar_advance(bar, time_ns);
        bool position_arrived = finish_if_arrived(bar, &bar->position);
        bool swell_arrived = finish_if_arrived(bar, &bar->swell);
        bool button_arrived = finish_if_arrived(bar, &bar->button_swell);
        bar->due = !position_arrived || !swell_arrived || !button_arrived;
        place_moving_parts(bar);
    }
    return status;
}
