/* A glass panel in a pixman compositor that tracks its own damage. A window slides under the panel,
 * and each frame is checked against one that is drawn from nothing. */
#include <pellucid/pellucid.h>
#include <pixman.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define MUST(call) must((call), #call)

enum {
    WIDTH = 640,
    HEIGHT = 480,
    STEP = 24
};

static const pixman_box32_t screen = {0, 0, WIDTH, HEIGHT};
static const pel_drawing panel = PEL_DRAWING(.rect = {120, 392, 400, 64}, .radius = 32);

static void must(pel_status status, const char *call) {
    if (status != PEL_OK) {
        fprintf(stderr, "%s: %s\n", call, pel_status_text(status));
        exit(EXIT_FAILURE);
    }
}

static void add_damage(pixman_region32_t *damage, pixman_box32_t box) {
    pixman_region32_union_rect(damage, damage, box.x1, box.y1, (unsigned)(box.x2 - box.x1),
                               (unsigned)(box.y2 - box.y1));
}

/* Returns whether the panel must be drawn. If so, all that it reads is now in the damage. */
static bool grow_damage(pel_context *context, pixman_region32_t *damage) {
    int32_t reach = 0;
    MUST(pel_drawing_reach(context, PEL_NODE_GLASS, &panel, &reach));
    pel_rect rect = panel.rect;
    pixman_box32_t read = {(int32_t)rect.x - reach, (int32_t)rect.y - reach,
                           (int32_t)(rect.x + rect.width) + reach,
                           (int32_t)(rect.y + rect.height) + reach};
    bool touched = pixman_region32_contains_rectangle(damage, &read) != PIXMAN_REGION_OUT;
    if (touched) {
        add_damage(damage, read);
    }
    return touched;
}

static void repaint(pel_context *context, pixman_image_t *output, pixman_box32_t window,
                    pixman_region32_t *damage) {
    const pixman_color_t blue = {0x2000, 0x3000, 0x7000, 0xffff},
                         orange = {0xf000, 0x6000, 0, 0xffff};
    bool panel_damaged = grow_damage(context, damage);
    pixman_image_set_clip_region32(output, damage);
    pixman_image_fill_boxes(PIXMAN_OP_SRC, output, &blue, 1, &screen);
    pixman_image_fill_boxes(PIXMAN_OP_OVER, output, &orange, 1, &window);
    if (panel_damaged) {
        pel_pixels pixels =
            PEL_PIXELS(.data = pixman_image_get_data(output),
                       .width = pixman_image_get_width(output),
                       .height = pixman_image_get_height(output),
                       .stride = pixman_image_get_stride(output), .format = PEL_FORMAT_XRGB8888);
        MUST(pel_glass(context, &pixels, &panel));
    }
    pixman_region32_clear(damage);
}

int main(void) {
    pixman_image_t *output = pixman_image_create_bits(PIXMAN_x8r8g8b8, WIDTH, HEIGHT, NULL, 0);
    pixman_image_t *fresh = pixman_image_create_bits(PIXMAN_x8r8g8b8, WIDTH, HEIGHT, NULL, 0);
    pel_context *context = NULL;
    MUST(pel_context_create(NULL, &context));
    pixman_region32_t damage;
    pixman_region32_init_rect(&damage, 0, 0, WIDTH, HEIGHT);

    int frames = 0, wrong = 0;
    for (int32_t y = 0; y + 120 <= HEIGHT; y += STEP, frames++) {
        pixman_box32_t window = {200, y, 360, y + 120};
        add_damage(&damage, window);
        repaint(context, output, window, &damage);

        add_damage(&damage, screen);
        repaint(context, fresh, window, &damage);
        wrong += memcmp(pixman_image_get_data(output), pixman_image_get_data(fresh),
                        (size_t)pixman_image_get_stride(output) * HEIGHT) != 0;
        add_damage(&damage, window); /* where it was, for the next frame */
    }
    printf("%d of %d frames differ from a whole redraw.\n", wrong, frames);

    pixman_region32_fini(&damage);
    pel_context_destroy(context);
    pixman_image_unref(fresh);
    pixman_image_unref(output);
    return wrong ? EXIT_FAILURE : EXIT_SUCCESS;
}
