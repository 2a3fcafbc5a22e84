#include "deck.h"

#include <math.h>
#include <string.h>

#include "screen.h"

enum {
    CACHE_LINE_PIXELS = 16,
    ROWS_AHEAD = 2
};

static int nearest(float value) {
    return (int)floorf(value + 0.5F);
}

struct deck deck_at(const struct settings *settings, int frame) {
    /* From 0.7 to 0.9 and back, in fractions that a float holds exactly. */
    static const int scales[CYCLE_FRAMES] = {179, 193, 208, 223, 230, 215, 201, 186};
    int width = settings->width, height = settings->height;
    static const int slides[CYCLE_FRAMES] = {0, 3, 5, 2, -1, -4, -5, -2};
    const int dragged_scale = 205;
    int slide = settings->drag ? slides[frame % CYCLE_FRAMES] * width / 80 : 0;
    struct deck deck = {
        .scale = (float)(settings->drag ? dragged_scale : scales[frame % CYCLE_FRAMES]) / 256,
        .patch = {width * 7 / 16, height / 3, width * 9 / 16, height / 3 + width / 8},
        .radius = width / 21,
        .parts = settings->grouped_cards ? MAX_PARTS : 1,
        .source_edges = {0, height / 12, height - height / 10}};
    deck.source_edges[deck.parts] = height;
    int card_width = nearest((float)width * deck.scale);
    int top = (height - nearest((float)height * deck.scale)) / 2;
    for (int part = 0; part <= deck.parts; part++) {
        deck.edges[part] = top + nearest((float)deck.source_edges[part] * deck.scale);
    }
    for (int i = 0; i < CARDS; i++) {
        int left = slide + (width - card_width) / 2 + (i - 1) * (card_width + width / 48);
        deck.cards[i] = (pel_box){left, top, left + card_width, deck.edges[deck.parts]};
    }
    return deck;
}

float deck_coverage(pel_box box, int radius, int x, int y) {
    float across = fmaxf((float)(box.x0 + radius - x) - 0.5F, (float)(x + radius - box.x1) + 0.5F);
    float down = fmaxf((float)(box.y0 + radius - y) - 0.5F, (float)(y + radius - box.y1) + 0.5F);
    if (across <= 0 || down <= 0) {
        return 1;
    }
    return fmaxf(0, fminf(0.5F + (float)radius - hypotf(across, down), 1));
}

static pel_box on_screen(pel_box box, const struct settings *settings) {
    box.x0 = box.x0 > 0 ? box.x0 : 0;
    box.x1 = box.x1 < settings->width ? box.x1 : settings->width;
    return box;
}

/* The float reference */

struct tap {
    int first, second;
    double share;
};

/* Output pixel `index` of `count` samples the source from `begin` up to `end`. */
static struct tap tap_at(int index, int count, int begin, int end) {
    double place = fmax(0, fmin((index + 0.5) * (end - begin) / count - 0.5, end - begin - 1));
    return (struct tap){begin + (int)floor(place), begin + (int)ceil(place), place - floor(place)};
}

static double sample_row(const uint8_t *row, struct tap tap) {
    return row[4 * tap.first] * (1 - tap.share) + row[4 * tap.second] * tap.share;
}

static void draw_ideal_part(struct model *ideal, const struct deck *deck, pel_box card,
                            pel_box visible, int part, const pel_pixels *source) {
    for (int y = deck->edges[part]; y < deck->edges[part + 1]; y++) {
        struct tap down = tap_at(y - deck->edges[part], deck->edges[part + 1] - deck->edges[part],
                                 deck->source_edges[part], deck->source_edges[part + 1]);
        for (int x = visible.x0; x < visible.x1; x++) {
            struct tap across = tap_at(x - card.x0, card.x1 - card.x0, 0, source->width);
            float coverage = deck_coverage(card, deck->radius, x, y);
            float *levels = model_at(ideal, x, y);
            for (int c = 0; c < 3; c++) {
                double above = sample_row(canvas_row(source, down.first) + c, across);
                double below = sample_row(canvas_row(source, down.second) + c, across);
                levels[c] += (float)(above + (below - above) * down.share - levels[c]) * coverage;
            }
        }
    }
}

struct model deck_ideal(const struct settings *settings, const pel_pixels *sources, int frame) {
    struct model ideal = ideal_from_canvas(&sources[0]);
    struct deck deck = deck_at(settings, frame);
    for (int i = 0; i < CARDS; i++) {
        for (int part = 0; part < deck.parts; part++) {
            draw_ideal_part(&ideal, &deck, deck.cards[i], on_screen(deck.cards[i], settings), part,
                            &sources[1 + i]);
        }
    }
    return ideal;
}

/* Pellucid */

struct cards {
    struct screen screen;
    pel_node *nodes[CARDS];
    pel_image *images[CARDS][MAX_PARTS];
};

static void start_pellucid(struct run *run) {
    struct cards *cards = run->state;
    struct deck deck = deck_at(run->settings, 0);
    bool grouped = run->settings->grouped_cards;
    screen_start(run);
    for (int i = 0; i < CARDS; i++) {
        pel_node *card = screen_add(pel_scene_root(cards->screen.scene),
                                    grouped ? PEL_NODE_GROUP : PEL_NODE_IMAGE, (pel_rect){0});
        cards->nodes[i] = card;
        MUST(pel_node_set_radius(card, (float)deck.radius));
        if (grouped) {
            MUST(pel_node_set_clip(card, true));
        }
        for (int part = 0; part < deck.parts; part++) {
            pel_pixels pixels = run->sources[1 + i];
            pixels.data = canvas_row(&pixels, deck.source_edges[part]);
            pixels.height = deck.source_edges[part + 1] - deck.source_edges[part];
            pel_rect rect = {0, deck.source_edges[part], pixels.width, pixels.height};
            MUST(pel_image_create(cards->screen.scene, &pixels, &cards->images[i][part]));
            MUST(pel_node_set_image(grouped ? screen_add(card, PEL_NODE_IMAGE, rect) : card,
                                    cards->images[i][part]));
        }
    }
}

static void draw_pellucid(struct run *run, int frame) {
    struct cards *cards = run->state;
    struct deck deck = deck_at(run->settings, frame);
    for (int i = 0; i < CARDS; i++) {
        pel_box box = deck.cards[i];
        MUST(pel_node_set_rect(cards->nodes[i],
                               (pel_rect){box.x0, box.y0, box.x1 - box.x0, box.y1 - box.y0}));
        if (run->settings->grouped_cards) {
            MUST(pel_node_set_scale(cards->nodes[i], deck.scale));
        }
        for (int part = 0; part < deck.parts && run->settings->drag == DRAG_NONE; part++) {
            MUST(pel_image_damage(cards->images[i][part], NULL, 0));
        }
        if (run->settings->drag == DRAG_PATCHED) {
            MUST(pel_image_damage(cards->images[i][0], &deck.patch, 1));
        }
    }
    screen_draw(run);
}

/* The memory limit: every cache line of the visible sources is read, and a frame is written. */

static void move_span(struct run *run, int x, int y, int count, const uint8_t *source, int read) {
    size_t pixel_bytes = pel_format_bytes(run->target.format);
    if (count > 0) {
        memcpy((uint8_t *)run->target.data + ((size_t)y * run->settings->width + x) * pixel_bytes,
               source, count * pixel_bytes);
    }
    for (int i = count * (int)pixel_bytes / 4; i < read; i += CACHE_LINE_PIXELS) {
        (void)((const volatile uint8_t *)source)[4 * i];
    }
}

/* The processor does not foresee the next of three short rows that are read in turns. */
static void prefetch_row(const pel_pixels *source, int y, int width) {
    for (int x = 0; y < source->height && x < width; x += CACHE_LINE_PIXELS) {
        __builtin_prefetch(canvas_row(source, y) + 4 * x);
    }
}

static void draw_limit(struct run *run, int frame) {
    struct deck deck = deck_at(run->settings, frame);
    int width = run->settings->width, height = run->settings->height;
    int top = deck.cards[0].y0, bottom = deck.cards[0].y1, source_row = 0;
    for (int y = 0; y < height; y++) {
        const uint8_t *wallpaper = canvas_row(&run->sources[0], y);
        int x = 0;
        if (y >= top && y < bottom) {
            int rows_end = (y + 1 - top) * height / (bottom - top);
            for (int i = 0; i < CARDS; i++) {
                pel_box box = on_screen(deck.cards[i], run->settings);
                move_span(run, x, y, box.x0 - x, wallpaper + 4 * x, box.x0 - x);
                int read = (int)((float)(box.x1 - box.x0) / deck.scale) - 1;
                for (int r = source_row; r < rows_end; r++) {
                    prefetch_row(&run->sources[1 + i], r + ROWS_AHEAD, read);
                    move_span(run, box.x0, y, r == source_row ? box.x1 - box.x0 : 0,
                              canvas_row(&run->sources[1 + i], r), read);
                }
                x = box.x1;
            }
            source_row = rows_end;
        }
        move_span(run, x, y, width - x, wallpaper + 4 * x, width - x);
    }
}

/* Cards that keep their size can be cached, and then a frame is a copy. */
static void copy_wallpaper(struct run *run, int frame) {
    (void)frame;
    copy_limit.draw(run, 0);
}

static const struct engine pellucid = {
    "pellucid",    50,          sizeof(struct cards),     start_pellucid,
    draw_pellucid, screen_stop, .prepare = screen_prepare};
static const struct engine limit = {"memory limit", .draw = draw_limit};
static const struct engine drag_limit = {"memory limit", .draw = copy_wallpaper};

const struct family deck_family = {DECK_SOURCES, .pellucid = &pellucid, .limit = &limit};
const struct family drag_family = {DECK_SOURCES, .pellucid = &pellucid, .limit = &drag_limit};
