/* The tab bar's nodes. */
#include "widgets/tab_bar.h"

#include "base/argument.h"
#include "base/color.h"
#include "base/number.h"
#include "base/sized.h"
#include "widgets/figures.h"
#include "widgets/stretch.h"

/* Shares of the thickness. */
#define LENS_BAND 0.16F
#define LENS_DEPTH 0.06F
#define RESTING_BAND 0.07F
#define RESTING_DEPTH 0.04F

/* Shares of the lens's swell. */
#define BUTTON_SWELL 0.5F
#define CAPSULE_SWELL 0.2F

#define SHADOW_ALPHA 0.3F
#define LENS_SHADOW_ALPHA 0.2F
#define RESTING_NECK 0.75F /* of the gap, which is too little for either side to bulge */

/* A held lens is brighter, with a stronger rim and an edge, so that it stands off the capsule. */
#define LENS_LIFT 0.02F
#define LENS_EDGE 0.4F
#define RESTING_SPECULAR 0.4F
#define LENS_SPECULAR 0.85F
#define LENS_DISPERSION 0.04F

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

static pel_status build(pel_tab_bar *bar, pel_scene *scene) {
    const pel_tab_bar_options *options = &bar->options;
    pel_status status = pel_style_create(scene, PEL_PRESET_LENS, &bar->lens_style);
    bar->root = add_part(options->parent ? options->parent : pel_scene_root(scene), PEL_NODE_GROUP,
                         &status);
    pel_node *body = add_part(bar->root, PEL_NODE_GROUP, &status);
    bar->capsule = add_part(body, PEL_NODE_GLASS, &status);
    if (options->button) {
        bar->button = add_part(body, PEL_NODE_GLASS, &status);
        bar->button_face = add_part(bar->root, PEL_NODE_GROUP, &status);
    }
    bar->highlight = add_part(bar->root, PEL_NODE_RECT, &status);
    for (uint32_t i = 0; i < options->count; i++) {
        bar->tabs[i] = add_part(bar->root, PEL_NODE_GROUP, &status);
    }
    bar->lens = add_part(bar->root, PEL_NODE_GLASS, &status);
    if (status != PEL_OK) {
        return status;
    }
    pel_node_set_color(bar->highlight, (pel_color){1, 1, 1, 0.2F});
    /* Labels are read through the lens, so it must never be coarse. */
    pel_node_set_sampling(bar->lens, PEL_SAMPLING_FIXED, 1);
    /* Nor does it zoom, which would blur them: place_tabs has them drawn larger instead. */
    pel_style_set_number(bar->lens_style, PEL_STYLE_ZOOM, 1);
    pel_style_set_number(bar->lens_style, PEL_STYLE_DISPERSION, LENS_DISPERSION);
    return pel_node_set_style(bar->lens, bar->lens_style);
}

pel_status pel_tab_bar_create(pel_scene *scene, const pel_tab_bar_options *options,
                              pel_tab_bar **out) {
    pel_tab_bar_options given;
    struct heap heap;
    pel_status status = scene && out ? pel_sized_read(&given, sizeof given, options, "options")
                                     : REFUSE_EITHER_NULL(scene, out);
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
        return refuse("options.selected", "is past the last tab");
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

/* A capsule on the bar's centre line. */
static void place(const pel_tab_bar *bar, pel_node *node, float middle, float length,
                  float thickness) {
    float along = middle - length / 2;
    float across = (bar->thickness - thickness) / 2;
    place_capsule(node, bar->upright ? (pel_rect){across, along, thickness, length}
                                     : (pel_rect){along, across, length, thickness});
}

static float middle_of(const pel_tab_bar *bar, double position) {
    return (float)(bar->inset + (position + 0.5) * bar->pitch);
}

static void place_lens(const pel_tab_bar *bar, double position, float swell) {
    pel_point factors = pel_stretch_factors(tab_bar_pose(bar, &bar->stretch).value);
    float growth = 2 * bar->options.swell * bar->thickness * swell;
    float thickness = bar->thickness - 2 * bar->inset;
    float middle = middle_of(bar, position);
    place(bar, bar->lens, middle, (bar->pitch + growth) * factors.x,
          (thickness + growth) * factors.y);
    place(bar, bar->highlight, middle, bar->pitch * factors.x, thickness * factors.y);
    pel_node_set_opacity(bar->highlight, 1 - swell);
    cast_shadow(bar->lens, bar->thickness / 2, LENS_SHADOW_ALPHA * swell);

    const struct {
        pel_style_key key;
        float resting, held;
    } looks[] = {
        {PEL_STYLE_BAND, RESTING_BAND * bar->thickness, LENS_BAND * bar->thickness},
        {PEL_STYLE_DEPTH, RESTING_DEPTH * bar->thickness, LENS_DEPTH * bar->thickness},
        {PEL_STYLE_LIFT, 0, LENS_LIFT},
        {PEL_STYLE_EDGE, 0, LENS_EDGE},
        {PEL_STYLE_SPECULAR, RESTING_SPECULAR, LENS_SPECULAR},
    };
    for (size_t i = 0; i < COUNT_OF(looks); i++) {
        pel_style_set_number(bar->lens_style, looks[i].key,
                             interpolate(looks[i].resting, looks[i].held, swell));
    }
}

/* Gives the rects in a group the accent, or else the ink that suits the glass under them. */
static void color_rects(const pel_tab_bar *bar, const pel_node *group, bool accented) {
    for (pel_node *node = pel_node_first_child(group); node; node = pel_node_next_sibling(node)) {
        if (pel_node_type_of(node) == PEL_NODE_RECT) {
            pel_node_set_color(node, accented ? bar->accent : (pel_color){1, 1, 1, 1});
            pel_node_set_auto_color(node, !accented);
        }
    }
}

/* A tab grows as the held lens comes over it, and the nearest one has the accent. */
static void place_tabs(const pel_tab_bar *bar, double position, float swell) {
    int32_t nearest = round_int(clamp_double(position, 0, bar->options.count - 1));
    for (int32_t i = 0; i < (int32_t)bar->options.count; i++) {
        float covered = 1 - smooth_step(0.2F, 0.8F, (float)fabs(position - i));
        pel_node_set_scale(bar->tabs[i], interpolate(1, bar->options.zoom, swell * covered));
        if (bar->colors_tabs) {
            color_rects(bar, bar->tabs[i], i == nearest && bar->accent.a > 0);
        }
    }
}

/* The merge is too narrow to show until the capsule and the button have swollen across half of the
 * gap between them, and is whole once they touch. */
static float neck_width(const pel_tab_bar *bar, float swollen_by) {
    float gap = bar->options.gap * bar->thickness;
    float whole = bar->options.neck * bar->thickness;
    float closeness = gap > 0 ? smooth_step(0.5F, 1, swollen_by / gap) : 1;
    return interpolate(fminf(whole, RESTING_NECK * gap), whole, closeness);
}

static void place_moving_parts(const pel_tab_bar *bar) {
    double position = tab_bar_pose(bar, &bar->position).value;
    float swell = (float)fmax(tab_bar_pose(bar, &bar->swell).value, 0);
    float lens_growth = bar->options.swell * bar->thickness;
    float growth = CAPSULE_SWELL * lens_growth * swell;
    place(bar, bar->capsule, bar->capsule_length / 2, bar->capsule_length + 2 * growth,
          bar->thickness + 2 * growth);
    place_tabs(bar, position, swell);
    place_lens(bar, position, swell);
    if (bar->button) {
        float press = (float)tab_bar_pose(bar, &bar->button_swell).value;
        float button_growth = BUTTON_SWELL * lens_growth * press;
        float side = bar->thickness + 2 * button_growth;
        place(bar, bar->button, bar->length - bar->thickness / 2, side, side);
        pel_node_set_press(bar->button, (pel_point){side / 2, side / 2}, press);
        pel_node_set_merge(pel_node_parent(bar->button), neck_width(bar, growth + button_growth));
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

    cast_shadow(bar->capsule, thickness, SHADOW_ALPHA);
    for (uint32_t i = 0; i < options->count; i++) {
        place(bar, bar->tabs[i], middle_of(bar, i), 0, 0);
    }
    if (bar->button) {
        place(bar, bar->button_face, bar->length - thickness / 2, 0, 0);
    }
}

pel_status pel_tab_bar_set_rect(pel_tab_bar *bar, pel_rect rect) {
    if (!bar) {
        return REFUSE_NULL(bar);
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

pel_status pel_tab_bar_set_accent(pel_tab_bar *bar, pel_color accent) {
    if (!bar) {
        return REFUSE_NULL(bar);
    }
    if (!color_accept(&accent)) {
        return PEL_ERROR_NUMBER;
    }
    bar->due |= !bar->colors_tabs || !same_bytes(&accent, &bar->accent, sizeof accent);
    bar->colors_tabs = true;
    bar->accent = accent;
    return PEL_OK;
}

pel_status pel_tab_bar_update(pel_tab_bar *bar, int64_t time_ns) {
    /* An edit that changes nothing tells whether a frame is open. */
    pel_status status =
        bar ? pel_node_set_rect(bar->root, pel_node_rect(bar->root)) : REFUSE_NULL(bar);
    if (status != PEL_OK) {
        return status;
    }
    pel_tab_bar_advance(bar, time_ns);
    struct motion *const motions[] = {&bar->position, &bar->swell, &bar->stretch,
                                      &bar->button_swell};
    /* A lens that is steadily stretched must still be seen to stop. */
    bar->due = bar->stretch.target != 0;
    for (size_t i = 0; i < COUNT_OF(motions); i++) {
        bar->due |= !finish_if_arrived(bar->root, motions[i], bar->now_ns);
    }
    place_moving_parts(bar);
    return PEL_OK;
}
