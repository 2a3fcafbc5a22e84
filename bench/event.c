/* Leaves a screen so that its next frame is one of the slow ones. */
#include <malloc.h>

#include "clock.h"
#include "screen.h"

static void draw_unseen(struct run *run, pel_node *first) {
    for (pel_node *node = first; node; node = pel_node_next_sibling(node)) {
        MUST(pel_node_set_visible(node, false));
    }
    screen_draw(run);
    for (pel_node *node = first; node; node = pel_node_next_sibling(node)) {
        MUST(pel_node_set_visible(node, true));
    }
}

/* A blur under the wallpaper fills the cache while all else is away. Once it is covered, its
 * layers stand in the way. */
static void fill_cache(struct run *run) {
    struct screen *screen = run->state;
    pel_node *root = pel_scene_root(screen->scene);
    if (!screen->decoy) {
        const float whole = PEL_MAX_OUTPUT_SIDE;
        pel_node *wallpaper = pel_node_first_child(root);
        pel_style *style = NULL;
        screen->decoy = screen_add(root, PEL_NODE_BLUR, (pel_rect){0, 0, whole, whole});
        MUST(pel_style_create(screen->scene, PEL_PRESET_NONE, &style));
        MUST(pel_style_set_number(style, PEL_STYLE_BLUR, 0.9F / screen_scale(run->settings)));
        MUST(pel_node_set_style(screen->decoy, style));
        MUST(pel_node_place(screen->decoy, root, wallpaper));
    }
    draw_unseen(run, pel_node_next_sibling(screen->decoy));
}

static void draw_at_other_tier(struct run *run) {
    const struct screen *screen = run->state;
    float fraction = screen_fraction(run->settings);
    MUST(pel_renderer_set_sampling(screen->renderer, PEL_SAMPLING_FIXED, fraction < 1 ? 1 : 0.25F));
    screen_draw(run);
    MUST(pel_renderer_set_sampling(screen->renderer, PEL_SAMPLING_FIXED, fraction));
}

/* On a display there is time between frames, in which the pool's threads fall asleep. */
static void let_threads_rest(void) {
    const int64_t rest_ns = 2000000;
    int64_t end = nanoseconds_on(CLOCK_MONOTONIC) + rest_ns;
    while (nanoseconds_on(CLOCK_MONOTONIC) < end) {
    }
}

void screen_prepare(struct run *run, int frame) {
    (void)frame;
    struct screen *screen = run->state;
    enum event event = run->settings->event;
    if (event == EVENT_TRIM) {
        MUST(pel_renderer_trim(screen->renderer));
    } else if (event == EVENT_NEW_RENDERER || event == EVENT_NEW_PAGES) {
        pel_renderer_destroy(screen->renderer);
        screen->renderer = NULL;
    } else if (event == EVENT_APPEARANCE) {
        draw_unseen(run,
                    pel_node_next_sibling(pel_node_first_child(pel_scene_root(screen->scene))));
    } else if (event == EVENT_TIER) {
        draw_at_other_tier(run);
    } else if (event == EVENT_EVICTION) {
        fill_cache(run);
    }
    if (event == EVENT_NEW_PAGES) {
        malloc_trim(0);
    }
    if (run->settings->threads > 1) {
        let_threads_rest();
    }
}
