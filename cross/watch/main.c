/* The watch: 466x466 in byte-swapped RGB565, drawn in bands of 40 rows, with two capsules over a
 * list that scrolls. The plugin counts the library's calls, and not the host's own drawing. Each
 * picture must be the one that the scalar kernels draw on the whole screen at once.
 *
 * With arguments, it runs only the workloads of those names. */
#include <pellucid/pellucid.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "../count/marks.h"
#include "dial.h"
#include "list.h"

enum {
    BAND_ROWS = 40,
    BAND_PIXELS = WATCH_SIDE * BAND_ROWS,
    SCREEN_BYTES = WATCH_SIDE * WATCH_SIDE * 2,
    PANE_COUNT = 2,
    /* The first frame makes the tables, and is not counted. */
    COUNTED_FRAMES = 2,
    SCROLL_STEP = 7,
    CARD_RADIUS = 24,
    KIB = 1024
};

struct material {
    const char *name;
    pel_node_type type;
    pel_drawing drawing;
};

static const struct material materials[] = {
    {"watch-blur", PEL_NODE_BLUR, {.sigma = 12}},
    {"watch-clear", PEL_NODE_GLASS, {.preset = PEL_PRESET_CLEAR}},
    {"watch-regular", PEL_NODE_GLASS, {.preset = PEL_PRESET_REGULAR}},
    {"watch-auto", PEL_NODE_GLASS, {.preset = PEL_PRESET_AUTO}},
    {"watch-chrome", PEL_NODE_GLASS, {.preset = PEL_PRESET_CHROME}},
    {"watch-thick", PEL_NODE_GLASS, {.preset = PEL_PRESET_THICK}},
    {"watch-lens", PEL_NODE_GLASS, {.preset = PEL_PRESET_LENS}},
    {"lean-blur", PEL_NODE_BLUR, {.sigma = 12, .lean = true}},
    {"lean-clear", PEL_NODE_GLASS, {.preset = PEL_PRESET_CLEAR, .lean = true}},
    {"lean-regular", PEL_NODE_GLASS, {.preset = PEL_PRESET_REGULAR, .lean = true}},
    {"lean-auto", PEL_NODE_GLASS, {.preset = PEL_PRESET_AUTO, .lean = true}},
    {"lean-chrome", PEL_NODE_GLASS, {.preset = PEL_PRESET_CHROME, .lean = true}},
    {"lean-thick", PEL_NODE_GLASS, {.preset = PEL_PRESET_THICK, .lean = true}},
    {"lean-lens", PEL_NODE_GLASS, {.preset = PEL_PRESET_LENS, .lean = true}},
};
static const pel_rect capsules[PANE_COUNT] = {{133, 48, 200, 56}, {93, 346, 280, 72}};
static const pel_rect card_rect = {47, 47, 373, 373};
static const pel_box screen_box = {0, 0, WATCH_SIDE, WATCH_SIDE};

struct heap {
    size_t held, peak;
};

struct watch {
    const struct material *material;
    pel_context *contexts[PANE_COUNT];
    bool counted;
    uint16_t band[BAND_PIXELS];
    uint16_t *screen, *expected;
};

static void must(pel_status status) {
    if (status != PEL_OK) {
        fprintf(stderr, "%s\n", pel_status_text(status));
        exit(EXIT_FAILURE);
    }
}

/* A call of the library, which is counted in all frames but the first. */
#define CALL(watch, call)                                                                          \
    do {                                                                                           \
        if ((watch)->counted) {                                                                    \
            count_begin();                                                                         \
        }                                                                                          \
        pel_status called = (call);                                                                \
        count_end();                                                                               \
        must(called);                                                                              \
    } while (0)

static void *take(size_t size) {
    void *memory = malloc(size);
    must(memory ? PEL_OK : PEL_ERROR_MEMORY);
    return memory;
}

static void *allocate(void *data, size_t size) {
    struct heap *heap = data;
    heap->held += size;
    heap->peak = heap->held > heap->peak ? heap->held : heap->peak;
    return malloc(size);
}

static void release(void *data, void *memory, size_t size) {
    struct heap *heap = data;
    heap->held -= size;
    free(memory);
}

static pel_context *create_context(const pel_allocator *allocator, const char *isa,
                                   pel_context *other) {
    const pel_context_options options = {sizeof options, .allocator = allocator, .isa = isa,
                                         .share_scratch = other};
    pel_context *context = NULL;
    must(pel_context_create(&options, &context));
    return context;
}

static pel_drawing drawing_of(const struct material *material, int pane) {
    pel_drawing drawing = material->drawing;
    drawing.struct_size = sizeof drawing;
    drawing.rect = capsules[pane];
    drawing.radius = drawing.rect.height / 2;
    return drawing;
}

static pel_box rows_of(pel_box box, int32_t y, int32_t most) {
    return (pel_box){box.x0, y, box.x1, y + most < box.y1 ? y + most : box.y1};
}

/* The backdrop is drawn into the band's buffer, which is idle before a frame. */
static void feed_pane(struct watch *watch, int pane, int32_t scroll) {
    const pel_drawing drawing = drawing_of(watch->material, pane);
    pel_context *context = watch->contexts[pane];
    pel_box backdrop;
    CALL(watch, pel_bands_begin(context, watch->material->type, &drawing, WATCH_SIDE, WATCH_SIDE,
                                &backdrop));
    int32_t rows = BAND_PIXELS / (backdrop.x1 - backdrop.x0);
    for (int32_t y = backdrop.y0; y < backdrop.y1; y += rows) {
        const pel_pixels strip = list_draw(watch->band, rows_of(backdrop, y, rows), scroll);
        CALL(watch, pel_bands_feed(context, &strip, backdrop.x0, y));
    }
}

static void draw_frame(struct watch *watch, int32_t scroll) {
    for (int pane = 0; pane < PANE_COUNT; pane++) {
        feed_pane(watch, pane, scroll);
    }
    for (int32_t y = 0; y < WATCH_SIDE; y += BAND_ROWS) {
        const pel_pixels band = list_draw(watch->band, rows_of(screen_box, y, BAND_ROWS), scroll);
        for (int pane = 0; pane < PANE_COUNT; pane++) {
            CALL(watch, pel_bands_draw(watch->contexts[pane], &band, 0, y));
        }
        memcpy(watch->screen + y * WATCH_SIDE, watch->band, (size_t)band.height * WATCH_SIDE * 2);
    }
}

static void check_picture(const struct watch *watch, const char *name) {
    if (memcmp(watch->screen, watch->expected, SCREEN_BYTES) != 0) {
        fprintf(stderr, "the picture of %s is wrong\n", name);
        exit(EXIT_FAILURE);
    }
}

static void announce(const char *name, int frames, float pixels) {
    size_t best = 0;
    while (pel_isa_name(best + 1)) {
        best++;
    }
    printf("run\t%s\t%s\t%d\t%d\n", name, pel_isa_name(best), frames * (int)pixels, frames);
    fflush(stdout);
}

static void count_panes(struct watch *watch, const struct material *material) {
    struct heap heap = {0};
    const pel_allocator allocator = {sizeof allocator, allocate, release, &heap};
    float pixels = 0;
    for (int pane = 0; pane < PANE_COUNT; pane++) {
        watch->contexts[pane] =
            create_context(&allocator, NULL, pane > 0 ? watch->contexts[0] : NULL);
        pixels += capsules[pane].width * capsules[pane].height;
    }
    watch->material = material;
    announce(material->name, COUNTED_FRAMES, pixels);
    for (int frame = 0; frame <= COUNTED_FRAMES; frame++) {
        watch->counted = frame > 0;
        draw_frame(watch, frame * SCROLL_STEP);
    }
    printf("heap\t%d\n", (int)((heap.peak + KIB - 1) / KIB));

    const pel_pixels whole = list_draw(watch->expected, screen_box, COUNTED_FRAMES * SCROLL_STEP);
    pel_context *plain = create_context(NULL, pel_isa_name(0), NULL);
    for (int pane = 0; pane < PANE_COUNT; pane++) {
        const pel_drawing drawing = drawing_of(material, pane);
        must((material->type == PEL_NODE_BLUR ? pel_blur : pel_glass)(plain, &whole, &drawing));
        pel_context_destroy(watch->contexts[pane]);
    }
    pel_context_destroy(plain);
    check_picture(watch, material->name);
}

/* A picture of the screen's size in XRGB8888, as a rounded card at 0.8 of that. */
static void count_card(struct watch *watch, const char *name) {
    uint32_t *texels = take((size_t)SCREEN_BYTES * 2);
    for (uint32_t i = 0; i < WATCH_SIDE * WATCH_SIDE; i++) {
        texels[i] = i * i * 0x9e3779b1U;
    }
    const pel_pixels picture = {sizeof picture, .data = texels, .width = WATCH_SIDE,
                                .height = WATCH_SIDE, .format = PEL_FORMAT_XRGB8888};
    const pel_drawing card = {sizeof card, card_rect, .radius = CARD_RADIUS};
    pel_context *context = create_context(NULL, pel_isa_name(0), NULL);
    pel_pixels whole = list_draw(watch->expected, screen_box, 0);
    must(pel_draw_image(context, &whole, &picture, &card));
    pel_context_destroy(context);

    context = create_context(NULL, NULL, NULL);
    announce(name, 1, card_rect.width * card_rect.height);
    for (int frame = 0; frame < 2; frame++) {
        watch->counted = frame > 0;
        whole = list_draw(watch->screen, screen_box, 0);
        CALL(watch, pel_draw_image(context, &whole, &picture, &card));
    }
    pel_context_destroy(context);
    free(texels);
    check_picture(watch, name);
}

static bool is_wanted(const char *name, int argc, char **argv) {
    bool wanted = argc < 2;
    for (int i = 1; i < argc; i++) {
        wanted = wanted || strcmp(argv[i], name) == 0;
    }
    return wanted;
}

int main(int argc, char **argv) {
    static struct watch watch;
    watch.screen = take(SCREEN_BYTES);
    watch.expected = take(SCREEN_BYTES);
    for (size_t i = 0; i < sizeof materials / sizeof *materials; i++) {
        if (is_wanted(materials[i].name, argc, argv)) {
            count_panes(&watch, &materials[i]);
        }
    }
    if (is_wanted("card", argc, argv)) {
        count_card(&watch, "card");
    }
    if ((is_wanted("hand", argc, argv) && !dial_count("hand", false)) ||
        (is_wanted("gauge", argc, argv) && !dial_count("gauge", true))) {
        fputs("a dial was not drawn rightly\n", stderr);
        return EXIT_FAILURE;
    }
    return EXIT_SUCCESS;
}
