/* The deck drawn by pixman, with care and without. */
#include <pixman.h>

#include "deck.h"

struct painter {
    pixman_image_t *wallpaper, *cards[CARDS][MAX_PARTS];
    pixman_image_t *originals[CARDS]; /* if the cards are scaled copies */
    pixman_image_t *composed;         /* upright; it may be one of the next two */
    pixman_image_t *converted;        /* upright, in the target's format; it may be the target */
    pixman_image_t *target;
    pixman_image_t *backdrop; /* the wallpaper, converted and turned beforehand */
    pixman_image_t
        *masks[CYCLE_FRAMES]; /* a disc for the corners, or a whole card for each frame */
};

static pixman_image_t *checked(pixman_image_t *image) {
    must(image ? PEL_OK : PEL_ERROR_MEMORY, "pixman_image_create_bits");
    return image;
}

static pixman_image_t *wrap(const pel_pixels *pixels, pixman_format_code_t format, int top,
                            int bottom) {
    return checked(pixman_image_create_bits(format, pixels->width, bottom - top,
                                            (uint32_t *)canvas_row(pixels, top),
                                            (int)pixels->stride));
}

static pixman_image_t *create_mask(int width, int height, int radius) {
    pixman_image_t *mask = checked(pixman_image_create_bits(PIXMAN_a8, width, height, NULL, 0));
    uint8_t *row = (uint8_t *)pixman_image_get_data(mask);
    for (int y = 0; y < height; y++, row += pixman_image_get_stride(mask)) {
        for (int x = 0; x < width; x++) {
            float coverage = deck_coverage((pel_box){0, 0, width, height}, radius, x, y);
            row[x] = (int)(510 * coverage + 1) / 2;
        }
    }
    return mask;
}

static pixman_image_t *create_like_screen(const struct run *run, pixman_format_code_t format) {
    return checked(
        pixman_image_create_bits(format, run->settings->width, run->settings->height, NULL, 0));
}

/* With `working` as the format of sources and of the composed picture. */
static void start(struct run *run, pixman_filter_t filter, pixman_format_code_t working,
                  bool composes_in_8888) {
    struct painter *painter = run->state;
    const struct settings *settings = run->settings;
    struct deck deck = deck_at(settings, 0);
    painter->wallpaper = wrap(&run->sources[0], working, 0, settings->height);
    for (int i = 0; i < CARDS; i++) {
        for (int part = 0; part < deck.parts; part++) {
            pixman_image_t *image = wrap(&run->sources[1 + i], working, deck.source_edges[part],
                                         deck.source_edges[part + 1]);
            pixman_image_set_filter(image, filter, NULL, 0);
            pixman_image_set_repeat(image, PIXMAN_REPEAT_PAD);
            painter->cards[i][part] = image;
        }
    }
    pixman_format_code_t format = settings->format == PEL_FORMAT_RGB565 ? PIXMAN_r5g6b5 : working;
    painter->target = wrap(&run->target, format, 0, run->target.height);
    painter->converted =
        settings->turned ? create_like_screen(run, format) : pixman_image_ref(painter->target);
    painter->composed = format != working && composes_in_8888
                            ? create_like_screen(run, working)
                            : pixman_image_ref(painter->converted);
}

static pel_box whole(pixman_image_t *image) {
    return (pel_box){0, 0, pixman_image_get_width(image), pixman_image_get_height(image)};
}

static void copy(pixman_image_t *to, pixman_image_t *from, pel_box box) {
    if (box.x0 < box.x1) {
        pixman_image_composite32(PIXMAN_OP_SRC, from, NULL, to, box.x0, box.y0, 0, 0, box.x0,
                                 box.y0, box.x1 - box.x0, box.y1 - box.y0);
    }
}

/* Where the screen's rows from `top` to `bottom` lie in the target. */
static pel_box rows_in_target(const struct painter *painter, int top, int bottom) {
    int width = pixman_image_get_width(painter->converted);
    return painter->converted == painter->target ? (pel_box){0, top, width, bottom}
                                                 : (pel_box){top, 0, bottom, width};
}

/* Converting first leaves half the bytes to turn, and both steps have a fast path. */
static void present(struct painter *painter, int top, int bottom) {
    int width = pixman_image_get_width(painter->converted);
    if (painter->composed != painter->converted) {
        copy(painter->converted, painter->composed, (pel_box){0, top, width, bottom});
    }
    if (painter->converted != painter->target) {
        pixman_transform_t turn = {{{0, -pixman_fixed_1, pixman_int_to_fixed(width)},
                                    {pixman_fixed_1, 0, 0},
                                    {0, 0, pixman_fixed_1}}};
        pixman_image_set_transform(painter->converted, &turn);
        copy(painter->target, painter->converted, rows_in_target(painter, top, bottom));
    }
}

/* The wallpaper is still, so it is put into the target's format and orientation only once. */
static pixman_image_t *create_backdrop(struct run *run) {
    struct painter *painter = run->state;
    if (painter->composed == painter->target && run->settings->format != PEL_FORMAT_RGB565) {
        return pixman_image_ref(painter->wallpaper);
    }
    pixman_image_t *backdrop = checked(pixman_image_create_bits(
        pixman_image_get_format(painter->target), run->target.width, run->target.height, NULL, 0));
    copy(painter->composed, painter->wallpaper, whole(painter->composed));
    present(painter, 0, run->settings->height);
    copy(backdrop, painter->target, whole(backdrop));
    return backdrop;
}

static void start_careful(struct run *run, pixman_filter_t filter, bool composes_in_8888) {
    struct painter *painter = run->state;
    int radius = deck_at(run->settings, 0).radius;
    start(run, filter, PIXMAN_a8r8g8b8, composes_in_8888);
    painter->masks[0] = create_mask(2 * radius, 2 * radius, radius);
    painter->backdrop = create_backdrop(run);
}

static void start_bilinear(struct run *run) {
    start_careful(run, PIXMAN_FILTER_BILINEAR, true);
}

/* Scales straight into the target's format. On RGB565 that is less work for pixman on some CPUs,
 * and more on others, so both ways are raced. */
static void start_direct(struct run *run) {
    start_careful(run, PIXMAN_FILTER_BILINEAR, false);
}

static void start_nearest(struct run *run) {
    start_careful(run, PIXMAN_FILTER_NEAREST, true);
}

static void start_naive(struct run *run) {
    struct painter *painter = run->state;
    start(run, PIXMAN_FILTER_BILINEAR, PIXMAN_x8r8g8b8, false);
    for (int frame = 0; frame < CYCLE_FRAMES; frame++) {
        struct deck deck = deck_at(run->settings, frame);
        pel_box card = deck.cards[0];
        painter->masks[frame] = create_mask(card.x1 - card.x0, card.y1 - card.y0, deck.radius);
    }
}

static void release(pixman_image_t **images, size_t count) {
    for (size_t i = 0; i < count && images[i]; i++) {
        pixman_image_unref(images[i]);
    }
}

static void stop(struct run *run) {
    struct painter *painter = run->state;
    pixman_image_t *others[] = {painter->wallpaper, painter->composed, painter->converted,
                                painter->target, painter->backdrop};
    release(others, COUNT_OF(others));
    release(painter->originals, CARDS);
    release(painter->masks, CYCLE_FRAMES);
    for (int i = 0; i < CARDS; i++) {
        release(painter->cards[i], MAX_PARTS);
    }
}

static void scale_cards(struct painter *painter, const struct deck *deck) {
    for (int i = 0; i < CARDS; i++) {
        for (int part = 0; part < deck->parts; part++) {
            pel_box source = whole(painter->cards[i][part]);
            double width = deck->cards[i].x1 - deck->cards[i].x0;
            double height = deck->edges[part + 1] - deck->edges[part];
            pixman_transform_t transform;
            pixman_transform_init_scale(
                &transform, (pixman_fixed_t)(source.x1 / width * pixman_fixed_1 + 0.5),
                (pixman_fixed_t)(source.y1 / height * pixman_fixed_1 + 0.5));
            pixman_image_set_transform(painter->cards[i][part], &transform);
        }
    }
}

/* Draws `box` of a card: copied, or through the mask whose corner is at (mask_x, mask_y). */
static void draw_card(struct painter *painter, const struct deck *deck, int card, pel_box box,
                      pixman_image_t *mask, int mask_x, int mask_y) {
    for (int part = 0; part < deck->parts; part++) {
        int top = box.y0 > deck->edges[part] ? box.y0 : deck->edges[part];
        int bottom = box.y1 < deck->edges[part + 1] ? box.y1 : deck->edges[part + 1];
        if (top < bottom) {
            pixman_image_composite32(
                mask ? PIXMAN_OP_OVER : PIXMAN_OP_SRC, painter->cards[card][part], mask,
                painter->composed, box.x0 - deck->cards[card].x0, top - deck->edges[part],
                box.x0 - mask_x, top - mask_y, box.x0, top, box.x1 - box.x0, bottom - top);
        }
    }
}

static void draw_rounded_card(struct painter *painter, const struct deck *deck, int card) {
    pel_box box = deck->cards[card];
    int radius = deck->radius;
    const pel_box interiors[] = {{box.x0 + radius, box.y0, box.x1 - radius, box.y0 + radius},
                                 {box.x0, box.y0 + radius, box.x1, box.y1 - radius},
                                 {box.x0 + radius, box.y1 - radius, box.x1 - radius, box.y1}};
    for (size_t i = 0; i < COUNT_OF(interiors); i++) {
        draw_card(painter, deck, card, interiors[i], NULL, 0, 0);
    }
    for (int i = 0; i < 4; i++) {
        int right = i % 2, low = i / 2;
        int x = right ? box.x1 - radius : box.x0, y = low ? box.y1 - radius : box.y0;
        pel_box corner = {x, y, x + radius, y + radius};
        copy(painter->composed, painter->wallpaper, corner);
        draw_card(painter, deck, card, corner, painter->masks[0], x - right * radius,
                  y - low * radius);
    }
}

static void draw_visible(struct run *run, struct deck deck) {
    struct painter *painter = run->state;
    int width = run->settings->width, top = deck.cards[0].y0, bottom = deck.cards[0].y1, x = 0;
    copy(painter->target, painter->backdrop, rows_in_target(painter, 0, top));
    for (int i = 0; i < CARDS; i++) {
        copy(painter->composed, painter->wallpaper, (pel_box){x, top, deck.cards[i].x0, bottom});
        draw_rounded_card(painter, &deck, i);
        x = deck.cards[i].x1;
    }
    copy(painter->composed, painter->wallpaper, (pel_box){x, top, width, bottom});
    present(painter, top, bottom);
    copy(painter->target, painter->backdrop,
         rows_in_target(painter, bottom, run->settings->height));
}

static void draw_careful(struct run *run, int frame) {
    struct deck deck = deck_at(run->settings, frame);
    scale_cards(run->state, &deck);
    draw_visible(run, deck);
}

static void start_cached(struct run *run) {
    struct painter *painter = run->state;
    struct deck deck = deck_at(run->settings, 0);
    start_bilinear(run);
    scale_cards(painter, &deck);
    for (int i = 0; i < CARDS; i++) {
        pel_box box = deck.cards[i];
        pixman_image_t *scaled = checked(
            pixman_image_create_bits(PIXMAN_a8r8g8b8, box.x1 - box.x0, box.y1 - box.y0, NULL, 0));
        painter->originals[i] = painter->cards[i][0];
        painter->cards[i][0] = scaled;
        copy(scaled, painter->originals[i], whole(scaled));
    }
}

static void draw_cached(struct run *run, int frame) {
    struct painter *painter = run->state;
    struct deck deck = deck_at(run->settings, frame);
    pel_box patch = {deck.patch.x0 * deck.scale - 1, deck.patch.y0 * deck.scale - 1,
                     deck.patch.x1 * deck.scale + 2, deck.patch.y1 * deck.scale + 2};
    for (int i = 0; i < CARDS && run->settings->drag == DRAG_PATCHED; i++) {
        copy(painter->cards[i][0], painter->originals[i], patch);
    }
    draw_visible(run, deck);
}

static void draw_naive(struct run *run, int frame) {
    struct painter *painter = run->state;
    struct deck deck = deck_at(run->settings, frame);
    scale_cards(painter, &deck);
    copy(painter->composed, painter->wallpaper, whole(painter->composed));
    for (int i = 0; i < CARDS; i++) {
        pel_box box = deck.cards[i];
        draw_card(painter, &deck, i, box, painter->masks[frame % CYCLE_FRAMES], box.x0, box.y0);
    }
    present(painter, 0, run->settings->height);
}

const struct engine pixman_bilinear = {"pixman bilinear", 45,           sizeof(struct painter),
                                       start_bilinear,    draw_careful, .stop = stop};
const struct engine pixman_direct = {"pixman direct", 45,           sizeof(struct painter),
                                     start_direct,    draw_careful, .stop = stop};
const struct engine pixman_nearest = {"pixman nearest", 20,           sizeof(struct painter),
                                      start_nearest,    draw_careful, .stop = stop};
const struct engine pixman_naive = {"pixman naive", 45,         sizeof(struct painter),
                                    start_naive,    draw_naive, .stop = stop};
const struct engine pixman_cached = {"pixman cached", 45,          sizeof(struct painter),
                                     start_cached,    draw_cached, .stop = stop};
