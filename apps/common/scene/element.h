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

struct element {
    struct scene_file *file;
    const struct element *parent; /* NULL for the scene's root */
    enum element_type type;
    pel_node *node;
    pel_rect rect;
    float scale;    /* of a group's children */
    bool zooms;     /* its scale, or an ancestor's, is animated */
    bool has_color; /* a rect's, set or animated */
    struct {
        float sigma;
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
    struct progressive progressive;
    pel_path *path;
    pel_point path_box;
    pel_style *style; /* NULL until a key needs it */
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
extern const struct key node_keys[];
extern const struct key group_keys[];
extern const struct key rect_keys[];
extern const struct key image_keys[];

/* outline_keys.c */
extern const struct key outline_keys[];

/* pane_keys.c */
extern const struct key blur_keys[];
extern const struct key glass_keys[];

/* style_keys.c. `keys` is style_keys, or a table that goes on with it. */
extern const struct key style_keys[];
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
bool label_refresh(struct element *element, const struct scene_file *file, struct problem *problem);

/* animation.c */
bool animation_read(struct element *element, const struct key *keys, const struct value *animate);
bool animation_has(const struct element *element, const char *key_name);
double animation_end_ms(const struct element *element);
pel_status animation_seek(struct element *element, double time_ms);

#endif
