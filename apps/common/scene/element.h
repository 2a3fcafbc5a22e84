/* A node of a scene file: its pel_node, and what the library's setters need to be told again when
 * one part of it is animated. */
#ifndef APPS_ELEMENT_H
#define APPS_ELEMENT_H

#include "keys.h"
#include "scene_file.h"

#include <pellucid/pellucid.h>

enum element_type {
    ELEMENT_GROUP,
    ELEMENT_RECT,
    ELEMENT_IMAGE,
    ELEMENT_TEXT,
    ELEMENT_BLUR,
    ELEMENT_GLASS,
};

struct progressive {
    pel_progression type;
    pel_point from, to;
};

/* In device pixels. */
struct bounds {
    double left, top, right, bottom;
};

/* What a group's children are placed in. */
struct space {
    double x, y, scale; /* the origin in device pixels, and device pixels per unit */
    pel_rect area;      /* what a child without a rect fills, in the children's units */
    struct bounds view; /* the part of the screen that the clips around them leave */
    bool hidden;        /* none of them can be seen */
};

struct element {
    struct scene_file *file;
    const struct element *parent; /* NULL for the scene's root */
    enum element_type type;
    pel_node *node;
    uint32_t line;
    pel_rect rect;
    bool has_rect; /* given or animated; without one, the layout sets `rect` */
    bool snaps;
    float opacity;
    float scale, merge; /* of a group's children */
    bool clips;
    struct space inner; /* a group's, at the present time */
    bool has_shadow;
    bool has_color; /* a rect's, set or animated */
    bool has_auto_color;
    struct {
        float sigma, spread;
        pel_point offset;
        pel_color color;
    } shadow;
    struct {
        float width;
        pel_color color;
    } border;
    struct {
        pel_point point;
        float amount;
    } press;
    struct {
        bool has_crop, is_nearest, is_sideways;
    } image;
    struct {
        float rotate;
        pel_point tilt;
        bool has_matrix;
    } pose;
    float content_blur;
    struct progressive progressive;
    pel_path *path;
    pel_point path_box;
    pel_style *style; /* NULL until a key needs it */
    struct reel *reel, *mask;
    struct gradient *gradient;
    struct label *label;
    GArray *tracks;
};

/* element.c */
bool elements_read(struct scene_file *file, const struct value *document);
void element_destroy(void *pointer);

/* Goes through a document's nodes in order, building nothing, until a visit fails. */
typedef bool node_visitor(const struct value *node, enum element_type type, int depth, void *data);
bool elements_visit(const struct value *document, node_visitor *visit, void *data);

/* node_keys.c: the keys of each type, which all go on with those of every node. */
pel_status element_set_rect(struct element *element, pel_rect rect);
bool color_is_auto(const struct value *value);
/* Reads a colour, which may be "auto". `apply` then gets white. */
bool color_read(struct element *element, const struct value *value,
                pel_status (*apply)(struct element *, struct setting));
extern const struct key node_keys[];
extern const struct key content_keys[]; /* of the nodes that draw something of their own */
extern const struct key group_keys[];
extern const struct key rect_keys[];
extern const struct key image_keys[];

/* pose_keys.c */
extern const struct key pose_keys[];
bool element_is_posed(const struct element *element);

/* outline_keys.c */
extern const struct key outline_keys[];

/* pane_keys.c */
extern const struct key blur_keys[];
extern const struct key glass_keys[];

/* style_keys.c. `keys` is style_keys, or a table that goes on with it. */
extern struct key style_keys[];
pel_status style_set_parameter(struct element *element, struct setting setting);
bool style_read(struct element *element, const struct key *keys, const struct value *value);

/* theme_keys.c */
extern const struct key sampled_keys[]; /* of groups and panes */
extern const struct key theme_keys[];
bool theme_read(struct element *element, const struct value *theme);

/* gradient.c */
extern const struct key gradient_keys[];
bool gradient_read(struct element *element, const struct value *value);
void gradient_destroy(struct gradient *gradient);

/* label.c: a text node is an image node, drawn again when its size, colour or scale changes. */
extern const struct key text_keys[];
struct label *label_create(void);
void label_destroy(struct label *label);
/* A label that is not shown keeps no pixels. */
bool label_refresh(struct element *element, const struct space *space, bool shown,
                   struct problem *problem);

/* layout.c: animates and places every element, draws the labels that can be seen, and asks for the
 * reels that can. */
bool layout_update(struct scene_file *file, double time_ms, struct problem *problem);

/* overlong.c: the warning comes at most once for a file. */
pel_status overlong_prepare(struct scene_file *file);
void overlong_warn(const struct element *element, double scale);

/* animation.c */
bool animation_read(struct element *element, const struct key *keys, const struct value *animate);
double animation_end_ms(const struct element *element);
pel_status animation_seek(struct element *element, double time_ms);

#endif
