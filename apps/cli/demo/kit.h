/* What the showcase's pages are built from. */
#ifndef DEMO_KIT_H
#define DEMO_KIT_H

#include "clients.h"

#include "cli/show.h"

#define SCREEN_RECT ((pel_rect){0, 0, SCREEN_WIDTH, SCREEN_HEIGHT})
#define NIGHT 0x101116ffU
#define PAPER 0xf8f7f4ffU
#define ACCENT 0x0a84ffffU
#define MUTED 0xffffffa8U

struct kit {
    struct show show;
    struct picture photos[PHOTO_COUNT];
    float scale;
    pel_style *auto_style;
    const pel_renderer *renderer; /* of the update that is under way */
    GPtrArray *surfaces, *bars, *controls, *springs;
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

/* `to` where the share is 1, and `from` where it is 0. */
pel_color color_between(uint32_t from, uint32_t to, float share);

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
    float oversampling; /* the picture's pixels for each of the screen's, along either side */

    /* For a label. */
    struct font font;
    char text[64];
};

/* With a NULL parent it has no node. Set `picture.opaque` if the painter covers it all. */
struct surface *add_surface(struct kit *kit, pel_node *parent, pel_rect rect, painter *paint,
                            const void *data);
struct surface *add_label(struct kit *kit, pel_node *parent, pel_rect rect, struct font font,
                          const char *text);

/* The same as masks, on rects that take the ink that suits the glass under them. */
struct surface *add_ink(struct kit *kit, pel_node *parent, pel_rect rect, painter *paint,
                        const void *data);
struct surface *add_ink_label(struct kit *kit, pel_node *parent, pel_rect rect, struct font font,
                              const char *text);

/* Gives all the inks in a group this colour instead. */
void color_inks(struct kit *kit, const pel_node *group, pel_color color);

/* Keeps a surface sharp and steady while a widget scales it. */
void surface_allow_scaling(struct surface *surface);

void label_set(struct surface *label, const char *text);

/* The rect at which the surface is copied and not resampled. */
pel_rect surface_rect(const struct surface *surface, float x, float y);

/* A tab bar of glass that suits its backdrop. */
struct bar {
    pel_tab_bar *tabs;
    bool held;
    int32_t touch;
    float light;        /* 1 if its glass is light, 0 if it is dark, and 0.5 if that is not known */
    pel_spring *accent; /* follows that */
};

struct bar *add_bar(struct kit *kit, pel_tab_bar_options options, pel_rect rect);

/* The same, with a word on each tab. The list ends with NULL. */
struct bar *add_chooser(struct kit *kit, pel_node *parent, pel_rect rect, const char *const *words);

/* Whether the touch was the bar's. */
bool bar_touch(struct bar *bar, struct touch touch);
uint32_t bar_selected(const struct bar *bar);

/* Returns when the next update is due. */
int64_t bar_update(struct kit *kit, struct bar *bar, int64_t time_ns);

/* Its glass suits its backdrop too. */
pel_control *add_control(struct kit *kit, pel_control_options options, pel_rect rect);

/* Each returns whether the input was the control's. */
bool control_touch(pel_control *control, struct touch touch);
bool control_stroke(pel_control *control, int64_t time_ns, int stroke);

/* Returns when the next update is due. */
int64_t control_update(struct kit *kit, pel_control *control, int64_t time_ns);
pel_control_state control_state(const pel_control *control);

#endif
