/* Panes of glass on a phone's screen, over a picture that is a different one every frame. */
#include <math.h>
#include <stdlib.h>

#include "gl_panes.h"
#include "opencv.h"
#include "pane_parts.h"
#include "posed.h"
#include "screen.h"

enum {
    SOURCES = 2,
    MAX_PANES = 30
};

struct panes {
    int count;
    struct model_pane at[MAX_PANES];
};

/* From 0 up to `peak` and back, by one a step. */
static int zigzag(int step, int peak) {
    return peak - abs(step % (2 * peak) - peak);
}

static void add_pane(struct panes *panes, int x, int y, int width, int height, double radius) {
    panes->at[panes->count++] =
        (struct model_pane){.box = {x, y, x + width, y + height}, .radius = radius};
}

/* Changes of size outlast the cycle, and no radius ever comes again, or caches would hold them. */
static void add_six_panes(struct panes *panes, enum arrangement arrangement, int step) {
    static const pel_rect rects[] = {{40, 2160, 1000, 168}, {84, 1100, 144, 144},
                                     {340, 1100, 144, 144}, {596, 1100, 144, 144},
                                     {852, 1100, 144, 144}, {160, 140, 760, 144}};
    const double golden_ratio = 1.6180339887;
    bool swelling = arrangement == SIX_PANES_SWELLING;
    int wider = arrangement == SIX_PANES ? 0 : zigzag(step, 31);
    int taller = swelling ? zigzag(step, 23) - 11 : 0;
    for (size_t i = 0; i < COUNT_OF(rects); i++) {
        pel_rect rect = rects[i];
        int width = (int)rect.width + (swelling ? wider - 15 : wider);
        int height = (int)rect.height + taller;
        double radius = fmin(width, height) / 2 - (swelling ? fmod(step * golden_ratio, 1) : 0);
        add_pane(panes, (int)rect.x, (int)rect.y, width, height, radius);
    }
}

/* In device pixels, and without their style. */
static struct panes panes_at(const struct settings *settings, int step) {
    struct panes panes = {0};
    int swing = zigzag(step, CYCLE_FRAMES / 2);
    if (settings->bare) {
        return panes;
    }
    if (settings->arrangement == BIG_PANE) {
        add_pane(&panes, 90, 600, 900, 1200, 96);
    } else if (settings->arrangement == GLASS_LIST) {
        for (int i = 0; i < MAX_PANES; i++) {
            add_pane(&panes, 20 + i % 2 * 530, 8 + i / 2 * 156 + 13 * swing, 510, 140, 48);
        }
    } else if (settings->arrangement == PLAYGROUND) {
        for (int i = 0; i < 3; i++) {
            add_pane(&panes, 40 + 23 * (i % 2 ? 4 - swing : swing), 60 + 800 * i + 7 * swing, 900,
                     640, 96);
        }
    } else {
        add_six_panes(&panes, settings->arrangement, step);
    }
    return panes;
}

/* The mean over enough steps for every size to come. */
static double pane_area(const struct settings *settings) {
    const int steps = 1000;
    double area = 0;
    for (int step = 0; step < steps; step++) {
        struct panes panes = panes_at(settings, step);
        for (int i = 0; i < panes.count; i++) {
            pel_box box = panes.at[i].box;
            area += (box.x1 - box.x0) * (box.y1 - box.y0);
        }
    }
    return area / steps;
}

static const pel_pixels *source_at(const struct settings *settings, const pel_pixels *sources,
                                   int frame) {
    return &sources[settings->arrangement == GLASS_LIST ? 0 : frame % SOURCES];
}

static pel_style *create_style(pel_scene *scene, pel_preset preset) {
    static const float numbers[] = {
        [PEL_STYLE_BLUR] = 12,          [PEL_STYLE_BAND] = 48,    [PEL_STYLE_DEPTH] = 56,
        [PEL_STYLE_DISPERSION] = 0.12F, [PEL_STYLE_BEVEL] = 2.5F, [PEL_STYLE_SPECULAR] = 0.5F,
        [PEL_STYLE_CONTOUR] = 0.2F};
    pel_style *style = NULL;
    MUST(pel_style_create(scene, preset, &style));
    if (preset == PEL_PRESET_NONE) {
        MUST(pel_style_set_color(style, PEL_STYLE_TINT, (pel_color){1, 1, 1, 0.15F}));
        for (size_t key = PEL_STYLE_BLUR; key < COUNT_OF(numbers); key++) {
            MUST(numbers[key] > 0 ? pel_style_set_number(style, key, numbers[key]) : PEL_OK);
        }
    }
    return style;
}

static struct panes styled_panes_at(const struct settings *settings, int step) {
    struct panes panes = panes_at(settings, step);
    pel_scene *scene = NULL;
    MUST(pel_scene_create(NULL, &scene));
    const pel_style *style = create_style(scene, settings->preset);
    for (int i = 0; i < panes.count; i++) {
        struct model_pane *pane = &panes.at[i];
        model_pane_set_style(pane, style, screen_scale(settings));
        if (settings->preset != PEL_PRESET_NONE) {
            const float side =
                fminf((float)(pane->box.x1 - pane->box.x0), (float)(pane->box.y1 - pane->box.y0));
            pane->style[PEL_STYLE_BAND] *= model_preset_share(side / screen_scale(settings));
            pane->style[PEL_STYLE_DEPTH] *= model_preset_share(side / screen_scale(settings));
        }
    }
    pel_scene_destroy(scene);
    return panes;
}

static struct model draw_ideal(const struct settings *settings, const pel_pixels *sources,
                               int frame) {
    struct model ideal = ideal_from_canvas(source_at(settings, sources, frame));
    struct model shared = ideal_from_canvas(source_at(settings, sources, frame));
    struct panes panes = styled_panes_at(settings, frame);
    for (int i = 0; i < panes.count; i++) {
        model_draw_pane(&ideal, settings->arrangement == GLASS_LIST ? &shared : &ideal,
                        &panes.at[i]);
    }
    free(shared.levels);
    return ideal;
}

/* Pellucid */

struct glazing {
    struct screen screen;
    pel_node *nodes[MAX_PANES];
    int step;
};

static void start_pellucid(struct run *run) {
    struct glazing *glazing = run->state;
    screen_start(run);
    pel_scene *scene = glazing->screen.scene;
    pel_node *group = screen_add(pel_scene_root(scene), PEL_NODE_GROUP, (pel_rect){0});
    MUST(pel_node_set_shared_backdrop(group, run->settings->arrangement == GLASS_LIST));
    MUST(pel_node_set_style(group, create_style(scene, run->settings->preset)));
    for (int i = 0; i < panes_at(run->settings, 0).count; i++) {
        glazing->nodes[i] = screen_add(group, PEL_NODE_GLASS, (pel_rect){0});
    }
}

static void draw_pellucid(struct run *run, int frame) {
    struct glazing *glazing = run->state;
    struct panes panes = panes_at(run->settings, glazing->step++);
    float scale = screen_scale(run->settings);
    for (int i = 0; i < panes.count; i++) {
        pel_box box = panes.at[i].box;
        MUST(pel_node_set_rect(glazing->nodes[i],
                               (pel_rect){box.x0 / scale, box.y0 / scale, (box.x1 - box.x0) / scale,
                                          (box.y1 - box.y0) / scale}));
        MUST(pel_node_set_radius(glazing->nodes[i], (float)panes.at[i].radius / scale));
        pose_node(glazing->nodes[i], run->settings->pose, frame);
    }
    if (run->settings->arrangement != GLASS_LIST) {
        screen_attach(run, frame % SOURCES);
    }
    screen_draw(run);
}

/* OpenCV */

struct opencv_panes {
    struct opencv_pane *at[MAX_PANES];
    int count;
    pel_box *surroundings;
};

static void start_opencv(struct run *run) {
    struct opencv_panes *made = run->state;
    struct panes panes = styled_panes_at(run->settings, 0);
    made->surroundings =
        panes_surroundings(panes.at, panes.count, run->target.width, run->target.height);
    for (; made->count < panes.count; made->count++) {
        made->at[made->count] =
            opencv_pane_create(&panes.at[made->count], run->target.width, run->target.height);
    }
}

static void draw_opencv(struct run *run, int frame) {
    struct opencv_panes *made = run->state;
    const pel_pixels *source = source_at(run->settings, run->sources, frame);
    for (const pel_box *box = made->surroundings; box->x0 < box->x1; box++) {
        canvas_copy(&run->target, source, *box);
    }
    for (int i = 0; i < made->count; i++) {
        opencv_pane_draw(made->at[i], &run->target, source);
    }
}

static void stop_opencv(struct run *run) {
    struct opencv_panes *made = run->state;
    for (int i = 0; i < made->count; i++) {
        opencv_pane_destroy(made->at[i]);
    }
    free(made->surroundings);
}

/* A plain shader on llvmpipe */

struct shaded {
    struct gl_screen screen;
    struct gl_panes *panes;
};

static void start_shader(struct run *run) {
    struct shaded *shaded = run->state;
    struct panes panes = styled_panes_at(run->settings, 0);
    gl_screen_init(&shaded->screen, run);
    shaded->panes = gl_panes_create(panes.at, panes.count, run->target.width, run->target.height);
}

static void draw_shader(struct run *run, int frame) {
    const struct shaded *shaded = run->state;
    gl_panes_draw(shaded->panes, shaded->screen.target.framebuffer,
                  shaded->screen.textures[frame % SOURCES]);
}

static void show_shader(struct run *run) {
    const struct shaded *shaded = run->state;
    gl_screen_read(&shaded->screen, &run->target);
}

static void stop_shader(struct run *run) {
    struct shaded *shaded = run->state;
    gl_panes_destroy(shaded->panes);
    gl_screen_finish(&shaded->screen);
}

static void draw_one_pass(struct run *run, int frame) {
    const pel_pixels *source = source_at(run->settings, run->sources, frame);
    struct panes panes = panes_at(run->settings, frame);
    for (int i = 0; i < panes.count; i++) {
        canvas_copy(&run->target, source, panes.at[i].box);
    }
}

static const struct engine pellucid = {
    "pellucid",  38,          sizeof(struct glazing), start_pellucid, draw_pellucid,
    screen_stop, screen_show, screen_prepare};
const struct engine opencv_glass = {
    "OpenCV blur and remap", 38, sizeof(struct opencv_panes), start_opencv, draw_opencv,
    .stop = stop_opencv};
const struct engine shader_glass = {"shader on llvmpipe", 38,          sizeof(struct shaded),
                                    start_shader,         draw_shader, stop_shader,
                                    .show = show_shader};
static const struct engine one_pass = {"memory limit", .draw = draw_one_pass};

const struct family glass_family = {.source_count = SOURCES,
                                    .text_shares = {0.3F, 0.3F},
                                    .ideal = draw_ideal,
                                    .work = pane_area,
                                    .pellucid = &pellucid,
                                    .limit = &one_pass};
