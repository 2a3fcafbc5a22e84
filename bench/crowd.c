/* Many things of one kind over a wallpaper, to see how cost grows with their count. */
#include <math.h>
#include <stdlib.h>

#include "screen.h"

enum {
    SOURCES = 2,
    DOT = 16, /* the side of a rect, or of a box of damage */
    CARD_WIDTH = 192,
    CARD_HEIGHT = 216,
    ROW_HEIGHT = 48
};

struct throng {
    struct screen screen;
    pel_node **nodes;
    pel_image **images;
    pel_box *boxes;
    pel_node *mover, *list;
};

/* However many are taken, they spread evenly over the screen. */
static pel_rect scattered(const struct settings *settings, int index) {
    const double across = 0.7548776662, down = 0.5698402910;
    return (pel_rect){floor(fmod(0.5 + index * across, 1) * (settings->width - 2 * DOT)),
                      floor(fmod(0.5 + index * down, 1) * (settings->height - DOT)), DOT, DOT};
}

/* Cells fill the screen row by row, and each holds its rect in the middle. */
static pel_rect in_cell(const struct settings *settings, int index, int columns, int rows,
                        float share) {
    int width = settings->width / columns, height = settings->height / rows;
    int x = index % columns * width, y = index / columns * height;
    return (pel_rect){x + width * (1 - share) / 2, y + height * (1 - share) / 2, width * share,
                      height * share};
}

static pel_rect pane_rect(const struct settings *settings, int index) {
    if (settings->count == 0) {
        return in_cell(settings, 0, 1, 1, settings->crowd == VIDEO_SHEET ? 1 : 0.9F);
    }
    if (settings->crowd == SMALL_PANES) {
        return in_cell(settings, index, 75, 40, 0.7F);
    }
    /* Still panes keep to the upper half, away from what moves. */
    return settings->crowd == STILL_PANES ? in_cell(settings, index, 40, 32, 0.7F)
                                          : in_cell(settings, index, 10, 6, 0.7F);
}

static pel_node *add_dot(pel_node *root, pel_rect rect) {
    pel_node *node = screen_add(root, PEL_NODE_RECT, rect);
    MUST(pel_node_set_color(node, (pel_color){0.9F, 0.4F, 0.1F, 0.8F}));
    MUST(pel_node_set_radius(node, 4));
    return node;
}

static pel_node *add_card(struct run *run, pel_node *root, int index) {
    struct throng *throng = run->state;
    pel_rect cell = in_cell(run->settings, index, 20, 10, 1);
    pel_pixels pixels = run->sources[1];
    pixels.data = canvas_row(&pixels, (int)cell.y) + 4 * (int)cell.x;
    pixels.width = CARD_WIDTH;
    pixels.height = CARD_HEIGHT;
    pel_node *node = screen_add(root, PEL_NODE_IMAGE, cell);
    MUST(pel_image_create(throng->screen.scene, &pixels, &throng->images[index]));
    MUST(pel_node_set_image(node, throng->images[index]));
    MUST(pel_node_set_radius(node, 12));
    return node;
}

/* It is as large as the screen lets it be. */
static pel_rect star_rect(const struct settings *settings, int shift, int shrink) {
    return (pel_rect){20 + shift, 20, settings->width - 60 - 2 * shrink,
                      settings->height - 40 - shrink};
}

static pel_node *add_star(struct run *run, pel_node *parent) {
    struct throng *throng = run->state;
    pel_node *node = screen_add(parent, PEL_NODE_GLASS, star_rect(run->settings, 0, 0));
    pel_path *path = NULL;
    MUST(pel_path_create(throng->screen.scene, &path));
    MUST(pel_path_set_svg(path, "M50 0L63 35L100 38L71 61L81 100L50 78L19 100L29 61L0 38L37 35Z",
                          NULL));
    MUST(pel_node_set_path(node, path, (pel_point){100, 100}));
    return node;
}

static pel_node *add_member(struct run *run, pel_node *parent, int index) {
    const struct settings *settings = run->settings;
    pel_node *node = NULL;
    switch (settings->crowd) {
    case RESIZING_CARDS:
        return add_card(run, parent, index);
    case LIVE_PANES:
    case STILL_PANES:
    case SMALL_PANES:
    case VIDEO_SHEET:
        node = screen_add(parent, PEL_NODE_GLASS, pane_rect(settings, index));
        MUST(pel_node_set_radius(node, 24));
        return node;
    case MOVING_STAR:
    case APPEARING_STAR:
    case RESIZING_STAR:
        return add_star(run, parent);
    case DISTINCT_SHADOWS:
        node = add_dot(parent, scattered(settings, index));
        MUST(pel_node_set_shadow(node, 2 + 2.0F * (float)index / (float)settings->count,
                                 (pel_point){0, 2}, (pel_color){0, 0, 0, 0.4F}));
        return node;
    case SCROLLING_ROWS:
        return add_dot(parent, (pel_rect){16, index * ROW_HEIGHT, settings->width - 32, 44});
    default:
        return add_dot(parent, scattered(settings, index));
    }
}

/* With no count, there is one pane nearly as large as the screen. */
static int members(const struct settings *settings) {
    return settings->count > 0 ? settings->count : 1;
}

static void start(struct run *run) {
    struct throng *throng = run->state;
    const struct settings *settings = run->settings;
    enum crowd crowd = settings->crowd;
    screen_start(run);
    pel_node *root = pel_scene_root(throng->screen.scene);
    throng->nodes = (pel_node **)must_allocate(members(settings) * sizeof(pel_node *));
    throng->images = (pel_image **)must_allocate(members(settings) * sizeof(pel_image *));
    throng->boxes = must_allocate(members(settings) * sizeof(pel_box));
    if (crowd == SCROLLING_ROWS) {
        throng->list = screen_add(root, PEL_NODE_GROUP, (pel_rect){0});
        MUST(
            pel_node_set_radius(screen_add(root, PEL_NODE_GLASS, (pel_rect){24, 24, 520, 72}), 36));
    }
    for (int i = 0; i < members(settings); i++) {
        pel_rect dot = scattered(settings, i);
        if (crowd == CLIENT_DAMAGE) {
            throng->boxes[i] = (pel_box){dot.x, dot.y, dot.x + DOT, dot.y + DOT};
        } else {
            throng->nodes[i] = add_member(run, throng->list ? throng->list : root, i);
        }
    }
    if (crowd == STILL_RECTS || crowd == STILL_PANES) {
        throng->mover = add_dot(root, (pel_rect){0});
    }
}

static void animate(struct run *run, int index, int frame) {
    struct throng *throng = run->state;
    const struct settings *settings = run->settings;
    pel_node *node = throng->nodes[index];
    pel_rect rect = pel_node_rect(node);
    if (settings->crowd == MOVING_RECTS) {
        rect.x += frame % 2 ? -3.0F : 3.0F;
        MUST(pel_node_set_rect(node, rect));
    } else if (settings->crowd == MOVING_STAR || settings->crowd == RESIZING_STAR) {
        bool moves = settings->crowd == MOVING_STAR;
        MUST(
            pel_node_set_rect(node, star_rect(settings, moves ? 2 * frame : 0, moves ? 0 : frame)));
    } else if (settings->crowd == APPEARING_STAR) {
        MUST(pel_node_set_materialize(node, (float)(frame + 1) / CYCLE_FRAMES));
    } else if (settings->crowd == BLINKING_RECTS) {
        MUST(pel_node_set_color(node, (pel_color){0.9F, 0.1F * (float)frame, 0.1F, 0.8F}));
    } else {
        MUST(pel_node_set_rect(node, in_cell(settings, index, 20, 10, 0.7F + 0.025F * frame)));
        MUST(pel_image_damage(throng->images[index], NULL, 0));
    }
}

/* The backdrop changes around each pane, and so by as much for every one. */
static void damage_backdrop(struct run *run, int frame) {
    struct throng *throng = run->state;
    const struct settings *settings = run->settings;
    if (settings->count == 0) {
        screen_attach(run, frame % SOURCES);
        return;
    }
    pel_rect last = in_cell(settings, settings->count - 1, 10, 6, 1);
    pel_box boxes[] = {{0, 0, settings->width, last.y},
                       {0, last.y, last.x + last.width, last.y + last.height}};
    MUST(pel_image_damage(throng->screen.wallpaper, boxes, COUNT_OF(boxes)));
}

static void draw(struct run *run, int frame) {
    struct throng *throng = run->state;
    const struct settings *settings = run->settings;
    if (throng->mover) {
        MUST(pel_node_set_rect(throng->mover, (pel_rect){1900 + 5 * frame, 1700, DOT, DOT}));
    } else if (settings->crowd == CLIENT_DAMAGE) {
        MUST(pel_image_damage(throng->screen.wallpaper, throng->boxes, settings->count));
    } else if (throng->list) {
        MUST(pel_node_set_rect(throng->list, (pel_rect){0, -5000 * ROW_HEIGHT - 13 * frame, 0, 0}));
    } else if (settings->crowd == LIVE_PANES || settings->crowd == VIDEO_SHEET) {
        damage_backdrop(run, frame);
    } else if (settings->event == EVENT_NONE) {
        for (int i = 0; i < members(settings); i++) {
            animate(run, i, frame);
        }
    }
    screen_draw(run);
}

static void stop(struct run *run) {
    struct throng *throng = run->state;
    free((void *)throng->nodes);
    free((void *)throng->images);
    free(throng->boxes);
    screen_stop(run);
}

static double work(const struct settings *settings) {
    return settings->count > 0 ? settings->count : settings->width * settings->height;
}

static const struct engine pellucid = {"pellucid", NOT_JUDGED,   sizeof(struct throng),    start,
                                       draw,       .stop = stop, .prepare = screen_prepare};

const struct family crowd_family = {.source_count = SOURCES,
                                    .text_shares = {0.3F, 0.3F},
                                    .work = work,
                                    .pellucid = &pellucid,
                                    .limit = &copy_limit};
