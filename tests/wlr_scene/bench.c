/* Usage: wlr_scene_bench [FOLDER]
 * Times a 1080p desktop under wlr_scene's pixman renderer, and under the adapter without effects
 * and with them. Each has a compositor and a client of its own, and they take turns. The time is
 * all of the compositor's: handling the commit, moving the window, drawing and committing. With a
 * FOLDER, each one's last frame is saved there as a PPM file. */
#include "guest.h"
#include "shared/clock.h"

#include <math.h>
#include <pellucid/pellucid.h>
#include <pellucid/wlr_scene.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <wlr/backend/headless.h>
#include <wlr/interfaces/wlr_output.h>
#include <wlr/render/allocator.h>
#include <wlr/render/pixman.h>

enum {
    WIDTH = 1920,
    HEIGHT = 1080,
    TITLE_HEIGHT = 32,
    RADIUS = 12,
    WINDOWS = 5,
    SCROLLED = 3,
    DRAGGED = 4,
    SCROLL_STEP = 6,
    LAP = 120, /* frames, in which the dragged window goes once around */
    TURN = 10, /* frames that each draws before the next has its turn */
    LAPS = 15
};

enum entrant {
    WLR_SCENE,
    NO_EFFECTS,
    EFFECTS,
    ENTRANTS
};

static const char *const names[ENTRANTS] = {"wlr_scene", "no-effects", "effects"};

/* From the bottom up, without their title bars. */
static const struct wlr_box windows[WINDOWS] = {{60, 90, 760, 520},
                                                {1180, 70, 680, 480},
                                                {1060, 560, 780, 440},
                                                {300, 220, 900, 680},
                                                {800, 330, 720, 480}};
static const struct wlr_box panel = {460, 984, 1000, 80};

struct desktop {
    struct wl_display *display;
    struct wlr_output *output;
    struct wlr_scene_output *view;
    struct wl_listener commit;
    struct wlr_buffer *shown; /* held until the next commit, as by a display */
    pel_wlr *adapter;         /* NULL for wlr_scene alone */

    struct guest *guest;
    struct sheet *pages[2];
    struct surface *scrolled;
    struct wlr_scene_node *dragged;
    int frame;
};

static void require(bool success, const char *what) {
    if (!success) {
        fprintf(stderr, "wlr_scene_bench: %s\n", what);
        abort();
    }
}

/* Lines of something like text, from line `top` of an endless page. */
static void write_page(struct sheet *sheet, int top) {
    for (int y = 0; y < sheet->height; y++) {
        const uint32_t row = (uint32_t)(y + top);
        for (int x = 0; x < sheet->width; x++) {
            const uint32_t hash = (row / 2 * 977 + (uint32_t)x / 2) * 2654435761U;
            const bool ink = row % 22 < 12 && x % 61 > 8 && hash >> 30 == 0;
            sheet->pixels[y * sheet->width + x] = ink ? 0xff202428 : 0xfff4f2ee;
        }
    }
}

static void add_wallpaper(struct guest *guest, struct wlr_scene_node *root) {
    struct sheet *sheet = sheet_create(guest, WIDTH, HEIGHT, WL_SHM_FORMAT_XRGB8888, 0);
    for (uint32_t y = 0; y < HEIGHT; y++) {
        for (uint32_t x = 0; x < WIDTH; x++) {
            sheet->pixels[y * WIDTH + x] = (x / 8) << 16 | (60 + y / 8) << 8 | (90 + (x + y) % 128);
        }
    }
    surface_create(guest, root, 0, 0, sheet);
}

/* Toolkits give their windows alpha and an opaque region, and terminals and players give none. */
static void add_window(struct desktop *desktop, struct wlr_scene_node *root, int index,
                       bool effects) {
    static const float title_color[] = {0.2F, 0.22F, 0.26F, 1};
    const struct wlr_box box = windows[index];
    const uint32_t format = index % 2 ? WL_SHM_FORMAT_ARGB8888 : WL_SHM_FORMAT_XRGB8888;
    struct wlr_scene_node *tree = &wlr_scene_tree_create(AS_PARENT(root))->node;
    struct wlr_scene_rect *title =
        wlr_scene_rect_create(AS_PARENT(tree), box.width, TITLE_HEIGHT, title_color);
    wlr_scene_node_set_position(&title->node, 0, -TITLE_HEIGHT);
    wlr_scene_node_set_position(tree, box.x, box.y);
    struct sheet *sheet = sheet_create(desktop->guest, box.width, box.height, format, 0);
    write_page(sheet, 1000 * index);
    struct surface *surface = surface_create(desktop->guest, tree, 0, 0, sheet);
    surface_set_opaque(surface, (struct wlr_box){0, 0, box.width, box.height});
    surface_commit(surface);
    if (index == SCROLLED) {
        desktop->scrolled = surface;
        desktop->pages[0] = sheet;
        desktop->pages[1] = sheet_create(desktop->guest, box.width, box.height, format, 0);
    } else if (index == DRAGGED) {
        desktop->dragged = tree;
    }
    if (effects) {
        pel_wlr_set_radius(desktop->adapter, tree, RADIUS);
        pel_wlr_set_shadow(desktop->adapter, tree, 12, (pel_point){0, 6},
                           (pel_color){0, 0, 0, 0.4F});
    }
}

static void add_panel(struct desktop *desktop, struct wlr_scene_node *root, bool effects) {
    struct sheet *sheet =
        sheet_create(desktop->guest, panel.width, panel.height, WL_SHM_FORMAT_ARGB8888, 0x20202020);
    for (int x = 28; x + 56 < panel.width; x += 74) {
        sheet_fill(sheet, (struct wlr_box){x, 12, 56, 56},
                   0xff305080 + (uint32_t)x * 0x2f11 % 0x7f7f7f);
    }
    struct surface *surface = surface_create(desktop->guest, root, panel.x, panel.y, sheet);
    if (effects) {
        pel_wlr_set_radius(desktop->adapter, surface->node, 24);
        pel_wlr_set_backdrop(desktop->adapter, surface->node, PEL_WLR_BACKDROP_GLASS, NULL);
    }
}

static void on_commit(struct wl_listener *listener, void *data) {
    const struct wlr_output_event_commit *event = data;
    struct desktop *desktop = wl_container_of(listener, desktop, commit);
    wlr_buffer_unlock(desktop->shown);
    desktop->shown = wlr_buffer_lock(COMMITTED_BUFFER(event));
}

static void desktop_init(struct desktop *desktop, enum entrant entrant) {
    struct wl_display *display = wl_display_create();
    struct wlr_backend *backend = wlr_headless_backend_create(BACKEND_HOME(display));
    struct wlr_renderer *renderer = wlr_pixman_renderer_create();
    struct wlr_scene *scene = wlr_scene_create();
    desktop->display = display;
    require(wlr_backend_start(backend), "no backend");
    desktop->output = wlr_headless_add_output(backend, WIDTH, HEIGHT);
    wlr_output_send_frame(desktop->output);
    require(wlr_output_init_render(desktop->output, wlr_allocator_autocreate(backend, renderer),
                                   renderer) &&
                enable_output(desktop->output),
            "no output");
    require(entrant == WLR_SCENE || pel_wlr_create(scene, NULL, &desktop->adapter) == PEL_OK,
            "no adapter");
    desktop->view = wlr_scene_output_create(scene, desktop->output);
    desktop->commit.notify = on_commit;
    wl_signal_add(&desktop->output->events.commit, &desktop->commit);
    wlr_renderer_init_wl_shm(renderer, display);
    create_compositor(display, renderer);
    desktop->guest = guest_join(display);
    add_wallpaper(desktop->guest, ROOT(scene));
    for (int i = 0; i < WINDOWS; i++) {
        add_window(desktop, ROOT(scene), i, entrant == EFFECTS);
    }
    add_panel(desktop, ROOT(scene), entrant == EFFECTS);
}

/* The dragged window crosses the others, and dips under the panel. */
static struct wlr_box dragged_box(int frame) {
    const double angle = 2 * M_PI * frame / LAP;
    struct wlr_box box = windows[DRAGGED];
    box.x += (int)lround(300 * cos(angle));
    box.y += (int)lround(220 * sin(angle));
    return box;
}

/* Returns the compositor's nanoseconds. */
static int64_t play_frame(struct desktop *desktop) {
    const int frame = ++desktop->frame;
    const struct wlr_box dragged = dragged_box(frame);
    write_page(desktop->pages[frame % 2], frame * SCROLL_STEP);
    surface_attach(desktop->scrolled, desktop->pages[frame % 2], NULL);
    wl_surface_commit(desktop->scrolled->proxy);
    wl_display_flush(desktop->guest->display);

    const int64_t start = time_now();
    wl_event_loop_dispatch(wl_display_get_event_loop(desktop->display), 0);
    wlr_scene_node_set_position(desktop->dragged, dragged.x, dragged.y);
    wlr_output_send_frame(desktop->output);
    require(desktop->adapter ? pel_wlr_output_commit(desktop->adapter, desktop->view)
                             : commit_scene(desktop->view),
            "a frame failed");
    const int64_t duration = time_now() - start;
    require(guest_sync(desktop->guest), "the client failed");
    return duration;
}

static void read_screen(const struct desktop *desktop, uint32_t *pixels) {
    void *data = NULL;
    uint32_t format = 0;
    size_t stride = 0;
    require(wlr_buffer_begin_data_ptr_access(desktop->shown, WLR_BUFFER_DATA_PTR_ACCESS_READ, &data,
                                             &format, &stride),
            "the screen cannot be read");
    for (size_t y = 0; y < HEIGHT; y++) {
        memcpy(pixels + y * WIDTH, (const char *)data + y * stride, WIDTH * sizeof *pixels);
    }
    wlr_buffer_end_data_ptr_access(desktop->shown);
}

static uint32_t screens[ENTRANTS][WIDTH * HEIGHT];

static size_t count_unlike_wlr_scene(enum entrant entrant, struct wlr_box box) {
    size_t count = 0;
    for (int y = box.y; y < box.y + box.height; y++) {
        for (int x = box.x; x < box.x + box.width; x++) {
            const uint32_t ours = screens[entrant][y * WIDTH + x];
            const uint32_t theirs = screens[WLR_SCENE][y * WIDTH + x];
            for (int shift = 0; shift < 24; shift += 8) {
                count += abs((int)(ours >> shift & 0xff) - (int)(theirs >> shift & 0xff)) > 1;
            }
        }
    }
    return count;
}

static void check_pictures(const struct desktop *desktops) {
    for (int i = 0; i < ENTRANTS; i++) {
        read_screen(&desktops[i], screens[i]);
    }
    const struct wlr_box top = dragged_box(desktops->frame);
    const struct wlr_box scrolled = windows[SCROLLED];
    require(count_unlike_wlr_scene(NO_EFFECTS, (struct wlr_box){0, 0, WIDTH, HEIGHT}) == 0,
            "without effects, the picture is not wlr_scene's");
    require(count_unlike_wlr_scene(EFFECTS, (struct wlr_box){top.x, top.y, top.width, 400}) == 0 &&
                count_unlike_wlr_scene(EFFECTS,
                                       (struct wlr_box){scrolled.x, scrolled.y, 150, 600}) == 0,
            "with effects, a window's contents are wrong");
    require(
        count_unlike_wlr_scene(EFFECTS, (struct wlr_box){top.x, top.y - TITLE_HEIGHT, 2, 2}) > 0 &&
            count_unlike_wlr_scene(EFFECTS, (struct wlr_box){top.x - 4, top.y, 4, 400}) > 0 &&
            count_unlike_wlr_scene(EFFECTS, (struct wlr_box){panel.x + 30, panel.y + 72, 99, 4}) >
                0,
        "a corner, a shadow or the glass is missing");
}

static void save_screen(const char *folder, enum entrant entrant) {
    char path[4096];
    snprintf(path, sizeof path, "%s/%s.ppm", folder, names[entrant]);
    FILE *file = fopen(path, "wb");
    require(file, "cannot write in that folder");
    fprintf(file, "P6 %d %d 255\n", WIDTH, HEIGHT);
    for (size_t i = 0; i < (size_t)WIDTH * HEIGHT * 3; i++) {
        fputc((int)(screens[entrant][i / 3] >> (16 - i % 3 * 8) & 0xff), file);
    }
    require(fclose(file) == 0, "cannot write in that folder");
}

static int compare(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

/* Adds each one's mean milliseconds a frame. */
static void play_lap(struct desktop *desktops, double *milliseconds, bool checked) {
    for (int turn = 0; turn < LAP / TURN; turn++) {
        for (int i = 0; i < ENTRANTS; i++) {
            const int entrant = (turn + i) % ENTRANTS;
            for (int frame = 0; frame < TURN; frame++) {
                milliseconds[entrant] += (double)play_frame(&desktops[entrant]) / NS_PER_MS / LAP;
            }
        }
        if (checked) {
            check_pictures(desktops);
        }
    }
}

int main(int count, char **words) {
    static struct desktop desktops[ENTRANTS];
    double times[ENTRANTS][LAPS];
    double ratios[ENTRANTS][LAPS];
    for (int i = 0; i < ENTRANTS; i++) {
        desktop_init(&desktops[i], (enum entrant)i);
    }
    play_lap(desktops, (double[ENTRANTS]){0}, true);
    for (int lap = 0; lap < LAPS; lap++) {
        double milliseconds[ENTRANTS] = {0};
        play_lap(desktops, milliseconds, false);
        for (int i = 0; i < ENTRANTS; i++) {
            times[i][lap] = milliseconds[i];
            ratios[i][lap] = milliseconds[i] / milliseconds[WLR_SCENE];
        }
    }
    check_pictures(desktops);
    printf("wlroots %s, pixman %s; one thread; the median of %d laps of %d frames\n",
           WLR_VERSION_STR, pixman_version_string(), LAPS, LAP);
    for (int i = 0; i < ENTRANTS; i++) {
        qsort(times[i], LAPS, sizeof times[i][0], compare);
        qsort(ratios[i], LAPS, sizeof ratios[i][0], compare);
        printf("%-10s %6.3f ms a frame, %.2f of wlr_scene's time (%.2f to %.2f)\n", names[i],
               times[i][LAPS / 2], ratios[i][LAPS / 2], ratios[i][0], ratios[i][LAPS - 1]);
        if (count > 1) {
            save_screen(words[1], (enum entrant)i);
        }
    }
    return 0;
}
