/* A frosted bar for firmware that has its own renderer and room for only one band of 48 rows.
 * It checks that the pretend panel ends up as if the whole frame had been blurred at once. */
#include <pellucid/pellucid.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define MUST(call) must((call), #call)

enum {
    WIDTH = 800,
    HEIGHT = 480,
    BAND_ROWS = 48
};

static const pel_drawing bar =
    PEL_DRAWING(.rect = {0, 416, WIDTH, 64}, .sigma = 12, .tint = {1, 1, 1, 0.3F});

static uint16_t band_memory[BAND_ROWS][WIDTH], panel_memory[HEIGHT][WIDTH];

static void must(pel_status status, const char *call) {
    if (status != PEL_OK) {
        fprintf(stderr, "%s: %s\n", call, pel_status_text(status));
        exit(EXIT_FAILURE);
    }
}

static pel_pixels rows_of(void *memory, int32_t count) {
    pel_pixels pixels =
        PEL_PIXELS(.data = memory, .width = WIDTH, .height = count, .format = PEL_FORMAT_RGB565);
    return pixels;
}

/* The band from row `y`, which stops short at `end`. */
static pel_pixels band_at(int32_t y, int32_t end) {
    return rows_of(band_memory, end - y < BAND_ROWS ? end - y : BAND_ROWS);
}

/* Your renderer: all that lies under the bar. */
static void draw_page(const pel_pixels *band, int32_t top) {
    uint16_t *pixel = (uint16_t *)band->data;
    for (int32_t y = top; y < top + band->height; y++) {
        for (int32_t x = 0; x < WIDTH; x++) {
            *pixel++ = (x / 40 + y / 40) % 2 ? 0xfd20 : (uint16_t)(x / 26);
        }
    }
}

static void send_to_panel(const pel_pixels *band, int32_t y) {
    memcpy(panel_memory[y], band->data, (size_t)band->height * sizeof panel_memory[y]);
}

static void draw_frame(pel_context *context) {
    /* Only when the bar, or the page within its reach, has changed. */
    pel_box backdrop;
    MUST(pel_bands_begin(context, PEL_NODE_BLUR, &bar, WIDTH, HEIGHT, &backdrop));
    for (int32_t y = backdrop.y0; y < backdrop.y1; y += BAND_ROWS) {
        pel_pixels band = band_at(y, backdrop.y1);
        draw_page(&band, y);
        MUST(pel_bands_feed(context, &band, 0, y));
    }

    /* In every frame. */
    for (int32_t y = 0; y < HEIGHT; y += BAND_ROWS) {
        pel_pixels band = band_at(y, HEIGHT);
        draw_page(&band, y);
        MUST(pel_bands_draw(context, &band, 0, y));
        /* Draw what lies on the bar here. */
        send_to_panel(&band, y);
    }
}

static bool panel_is_right(void) {
    static uint16_t whole[HEIGHT][WIDTH];
    pel_pixels pixels = rows_of(whole, HEIGHT);
    draw_page(&pixels, 0);
    MUST(pel_blur(NULL, &pixels, &bar));
    return memcmp(whole, panel_memory, sizeof whole) == 0;
}

int main(void) {
    pel_context_options options = PEL_CONTEXT_OPTIONS(.memory_limit = (size_t)128 * 1024);
    pel_context *context = NULL;
    MUST(pel_context_create(&options, &context));
    draw_frame(context);
    pel_context_destroy(context);
    bool right = panel_is_right();
    puts(right ? "The bands equal a whole frame." : "The bands differ from a whole frame.");
    return right ? EXIT_SUCCESS : EXIT_FAILURE;
}
