/* What the showcase's pages are built from. */
#ifndef DEMO_KIT_H
#define DEMO_KIT_H

#include "clients.h"

#include "cli/show.h"

#define SCREEN_RECT ((pel_rect){0, 0, SCREEN_WIDTH, SCREEN_HEIGHT})
#define NIGHT 0x101116ffU
#define ACCENT 0x5cb0ffffU
#define MUTED 0xffffffa8U

struct kit {
    struct show show;
    struct picture photos[PHOTO_COUNT];
    float scale;
    GPtrArray *surfaces, *bars, *springs;
    pel_status status; /* the first failure. The library refuses the NULL handles that follow */
};

/* Finish the kit even if this fails. */
bool kit_init(struct kit *kit, struct problem *problem);
void kit_finish(struct kit *kit);

/* Paints every surface anew. */
void kit_rescale(struct kit *kit, float scale);

void check(struct kit *kit, pel_status status);
pel_node *add_node(struct kit *kit, pel_node *parent, pel_node_type type, pel_rect rect);
pel_node *add_box(struct kit *kit, pel_node *parent, pel_rect rect, float radius, uint32_t color);
pel_spring *add_spring(struct kit *kit, pel_spring_options options);

/* Springs there, or under reduced motion jumps. */
void spring_aim(struct kit *kit, pel_spring *spring, int64_t time_ns, float target);

/* A picture with a pixel for each of the screen's, and a node that shows it. */
struct surface;
typedef void painter(cairo_t *canvas, const struct surface *surface);

struct surface {
    struct kit *kit;
    pel_point place, size;
    painter *paint; /* in logical units */
    const void *data;
    struct picture picture;
    cairo_t *canvas;
    pel_image *image;
    pel_node *node;

    /* For a label. */
    struct font font;
    char text[64];
};

/* With a NULL parent it has no node. Set `picture.opaque` if the painter covers it all. */
struct surface *add_surface(struct kit *kit, pel_node *parent, pel_rect rect, painter *paint,
                            const void *data);
struct surface *add_label(struct kit *kit, pel_node *parent, pel_rect rect, struct font font,
                          const char *text);
void label_set(struct surface *label, const char *text);

/* The rect at which the surface is copied and not resampled. */
pel_rect surface_rect(const struct surface *surface, float x, float y);

/* A tab bar of dark glass. */
struct bar {
    pel_tab_bar *tabs;
    bool held;
    int32_t touch;
};

struct bar *add_bar(struct kit *kit, pel_tab_bar_options options, pel_rect rect);

/* The same, with a word on each tab. The list ends with NULL. */
struct bar *add_chooser(struct kit *kit, pel_node *parent, pel_rect rect, const char *const *words);

/* Whether the touch was the bar's. */
bool bar_touch(struct bar *bar, struct touch touch);
uint32_t bar_selected(const struct bar *bar);

#endif
