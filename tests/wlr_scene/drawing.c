/* Seeded scenes and edits. Without effects the picture is wlr_scene's own; with them, it is the one
 * that a first frame would draw. */
#include "../library/support/random.h"
#include "desk.h"

#include <wlr/render/wlr_renderer.h>

/* Before 0.18, buffer nodes have fewer settings, and wlroots' pixman renderer draws crops, turns
 * and translucent rects wrongly, so that it cannot judge them. */
#define MODERN (WLR_VERSION_MINOR > 15)
#if MODERN
#define PARENT(child) (&(child)->parent->node)
#else
#define PARENT(child) ((child)->parent)
#endif

enum {
    MOST_NODES = 24,
    SEEDS = 16,
    STEPS = 40,
    SIDE = 48 /* of every buffer */
};

struct entry {
    struct wlr_scene_node *node; /* NULL for none */
    struct wl_listener destroy;
    bool is_tree;
    struct wlr_buffer *picture;
};

static struct {
    struct random random;
    struct entry entries[MOST_NODES];
    bool judged; /* by wlr_scene: no effects, and no scaling, whose filters differ */
    int scale;
} play;

static int below(int limit) {
    return random_int(&play.random, 0, limit - 1);
}

static uint32_t any_color(bool opaque) {
    const uint32_t color = (uint32_t)below(1 << 24);
    return opaque || below(2) ? 0xff000000 | color : 0x80000000 | (color & 0x7f7f7f);
}

static struct wlr_box any_box(int room) {
    const int x = below(room - 1);
    const int y = below(room - 1);
    return (struct wlr_box){x, y, 1 + below(room - x), 1 + below(room - y)};
}

/* The top half stays opaque, for an opaque region. */
static struct wlr_box scribble(struct wlr_buffer *picture) {
    const struct wlr_box box = any_box(SIDE);
    picture_fill(picture, box, any_color(box.y < SIDE / 2));
    return box;
}

static struct wlr_buffer *any_picture(void) {
    struct wlr_buffer *picture = picture_create(
        SIDE, SIDE, below(3) ? PEL_FORMAT_ARGB8888 : PEL_FORMAT_XBGR8888, any_color(true));
    for (int i = 0; i < 6; i++) {
        scribble(picture);
    }
    return picture;
}

static void on_destroy(struct wl_listener *listener, void *event) {
    (void)event;
    struct entry *entry = wl_container_of(listener, entry, destroy);
    wl_list_remove(&listener->link);
    wlr_buffer_drop(entry->picture);
    *entry = (struct entry){0};
}

static struct wlr_scene_node *any_tree(const struct wlr_scene_node *not_within) {
    const struct entry *entry = &play.entries[below(MOST_NODES)];
    for (struct wlr_scene_node *node = entry->is_tree ? entry->node : NULL; node != not_within;
         node = PARENT(node)) {
        if (node == NULL || node == desk.root) {
            return node ? entry->node : desk.root;
        }
    }
    return desk.root;
}

static void change_view(struct entry *entry) {
    struct wlr_scene_buffer *node = (struct wlr_scene_buffer *)entry->node;
    const bool plain = play.judged && !MODERN;
    const enum wl_output_transform transform = plain ? 0 : below(8);
    struct wlr_box crop = {0, 0, SIDE, SIDE};
    if (!plain && below(2)) {
        crop = (struct wlr_box){2 * below(8), 2 * below(8), 16 + 2 * below(9), 16 + 2 * below(9)};
    }
    const bool turned = transform & WL_OUTPUT_TRANSFORM_90;
    const int width =
        play.judged ? (turned ? crop.height : crop.width) / play.scale : 8 + below(99);
    const int height =
        play.judged ? (turned ? crop.width : crop.height) / play.scale : 8 + below(99);
    wlr_scene_buffer_set_source_box(node,
                                    &(struct wlr_fbox){crop.x, crop.y, crop.width, crop.height});
    wlr_scene_buffer_set_transform(node, transform);
    wlr_scene_buffer_set_dest_size(node, width, height);
#if MODERN
    struct wlr_fbox top = {0, 0, 1, (SIDE / 2.0 - crop.y) / crop.height};
    wlr_fbox_transform(&top, &top, transform, 1, 1);
    pixman_region32_t opaque;
    pixman_region32_init_rect(&opaque, (int)(top.x * width) + 1, (int)(top.y * height) + 1,
                              (unsigned)(top.width * width) - 2,
                              (unsigned)(top.height * height) - 2);
    wlr_scene_buffer_set_opaque_region(node, &opaque);
    pixman_region32_fini(&opaque);
    wlr_scene_buffer_set_opacity(node, below(3) ? 1 : 0.5F);
#endif
}

static void change_pixels(struct entry *entry) {
#if MODERN
    struct wlr_scene_buffer *node = wlr_scene_buffer_from_node(entry->node);
    /* wlr_scene does not tell of a change in place under an opaque node, and effects show those. */
    if (play.judged && below(2)) {
        const struct wlr_box box = scribble(entry->picture);
        pixman_region32_t damage;
        pixman_region32_init_rect(&damage, box.x, box.y, box.width, box.height);
        wlr_scene_buffer_set_buffer_with_damage(node, entry->picture, &damage);
        pixman_region32_fini(&damage);
    } else {
        struct wlr_buffer *old = entry->picture;
        entry->picture = any_picture();
        wlr_scene_buffer_set_buffer(node, entry->picture);
        wlr_buffer_drop(old);
    }
#else
    change_view(entry);
#endif
}

static void change_effects(struct wlr_scene_node *node) {
    const pel_color shade = {0, 0, 0, (float)below(2) / 2};
    assert_int_equal(pel_wlr_set_radius(desk.adapter, node, (float)below(3) * 9), PEL_OK);
    assert_int_equal(pel_wlr_set_backdrop(desk.adapter, node, below(3), NULL), PEL_OK);
    assert_int_equal(pel_wlr_set_shadow(desk.adapter, node, 4, (pel_point){0, 3}, shade), PEL_OK);
}

static void create(struct entry *entry) {
    struct wlr_scene_node *parent = any_tree(NULL);
    const int kind = below(4);
    if (kind == 0) {
        entry->is_tree = true;
        entry->node = add_tree(parent, below(30), below(30));
    } else if (kind == 1) {
        entry->node = add_rect(parent, any_box(140), any_color(play.judged && !MODERN));
    } else {
        entry->picture = any_picture();
        entry->node = &wlr_scene_buffer_create(AS_PARENT(parent), entry->picture)->node;
        wlr_scene_node_set_position(entry->node, below(150) - 20, below(130) - 20);
        change_view(entry);
    }
    entry->destroy.notify = on_destroy;
    wl_signal_add(&entry->node->events.destroy, &entry->destroy);
}

static void edit(void) {
    struct entry *entry = &play.entries[below(MOST_NODES)];
    struct wlr_scene_node *node = entry->node;
    const int choice = below(12);
    if (!node) {
        create(entry);
    } else if (choice == 0) {
        wlr_scene_node_destroy(node);
    } else if (choice == 1) {
        wlr_scene_node_set_enabled(node, below(3));
    } else if (choice == 2) {
        wlr_scene_node_raise_to_top(node);
    } else if (choice == 3) {
        wlr_scene_node_lower_to_bottom(node);
    } else if (choice == 4) {
        wlr_scene_node_reparent(node, AS_PARENT(any_tree(node)));
    } else if (choice == 5 && entry->picture) {
        change_view(entry);
    } else if (choice <= 7 && entry->picture) {
        change_pixels(entry);
    } else if (choice <= 9 && !play.judged) {
        change_effects(node);
    } else {
        wlr_scene_node_set_position(node, below(150) - 20, below(130) - 20);
    }
}

static void begin(uint32_t seed, bool judged, int scale) {
    play.random = (struct random){seed};
    play.judged = judged;
    play.scale = scale;
    for (size_t i = 0; i < MOST_NODES; i++) {
        wlr_scene_node_destroy(play.entries[i].node);
    }
    for (int i = 0; i < 2 * MOST_NODES; i++) {
        edit();
    }
}

static struct wlr_output_cursor *add_cursor(struct monitor *monitor) {
    struct wlr_output_cursor *cursor = wlr_output_cursor_create(monitor->output);
    struct wlr_buffer *picture = picture_create(12, 16, PEL_FORMAT_ARGB8888, 0x80407000);
    wlr_output_lock_software_cursors(monitor->output, true);
#if MODERN
    assert_true(wlr_output_cursor_set_buffer(cursor, picture, 3, 2));
#else
    assert_true(wlr_output_cursor_set_image(cursor, (uint8_t *)picture_pixels(picture), 12 * 4, 12,
                                            16, 3, 2));
#endif
    wlr_buffer_drop(picture);
    return cursor;
}

/* wlr_scene's own damage tracking is not on trial. */
static void draw_whole_plainly(struct monitor *judge) {
    const int x = judge->view->x;
    wlr_scene_output_set_position(judge->view, x + 1, judge->view->y);
    wlr_scene_output_set_position(judge->view, x, judge->view->y);
    monitor_draw_plainly(judge);
}

static void the_picture_is_wlr_scenes(void **state) {
    (void)state;
    for (uint32_t seed = 0; seed < SEEDS; seed++) {
        const struct setting setting = {seed < 8 ? 1 : 2, MODERN ? seed % 8 : 0, 0};
        struct monitor *ours = monitor_add(setting);
        struct monitor *judge = monitor_add(setting);
        struct wlr_output_cursor *cursors[] = {add_cursor(ours), add_cursor(judge)};
        wlr_scene_output_set_position(ours->view, 7, -5);
        wlr_scene_output_set_position(judge->view, 7, -5);
        begin(seed, true, (int)setting.scale);
        for (int step = 0; step < STEPS; step++) {
            const double x = below(1000) / 10.0;
            const double y = below(900) / 10.0;
            for (size_t i = 0; i < 2 && step % 3 == 0; i++) {
                wlr_output_cursor_move(cursors[i], x, y);
            }
            edit();
            ours->holds = (size_t)below(MOST_HELD + 1);
            monitor_draw(ours);
            draw_whole_plainly(judge);
            if (monitors_differ(ours, judge, 2) > 0) {
                fail_msg("seed %u, step %d: %zu pixels", seed, step,
                         monitors_differ(ours, judge, 2));
            }
        }
        wlr_output_destroy(ours->output);
        wlr_output_destroy(judge->output);
    }
}

static struct monitor *add_at(struct setting setting, int x) {
    struct monitor *monitor = monitor_add(setting);
    wlr_scene_output_set_position(monitor->view, x, 0);
    pel_renderer_set_sampling(pel_wlr_renderer(desk.adapter, monitor->output), PEL_SAMPLING_FIXED,
                              1);
    return monitor;
}

static void every_output_shows_what_a_first_frame_would(void **state) {
    (void)state;
    static const float scales[] = {1, 1.5F, 2, 1.25F};
    for (uint32_t seed = 0; seed < SEEDS; seed++) {
        const struct setting settings[] = {
            {scales[seed % 4], seed % 8, seed % 3 ? 0 : PEL_FORMAT_RGB565}, {1, 0, 0}};
        struct monitor *monitors[] = {add_at(settings[0], 0), add_at(settings[1], 90)};
        begin(100 + seed, false, 1);
        for (int step = 0; step < STEPS; step++) {
            const int which = below(2);
            edit();
            edit();
            monitors[which]->holds = (size_t)below(MOST_HELD + 1);
            wlr_output_schedule_frame(monitors[which]->output);
            monitor_draw(monitors[which]);
            if (step % 4 == 3) {
                struct monitor *fresh = add_at(settings[which], monitors[which]->view->x);
                monitor_draw(fresh);
                if (monitors_differ(monitors[which], fresh, 0) > 0) {
                    fail_msg("seed %u, step %d", seed, step);
                }
                wlr_output_destroy(fresh->output);
            }
        }
        wlr_output_destroy(monitors[0]->output);
        wlr_output_destroy(monitors[1]->output);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        DESK_TEST(the_picture_is_wlr_scenes),
        DESK_TEST(every_output_shows_what_a_first_frame_would),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
