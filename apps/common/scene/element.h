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

struct element {
    const struct element *parent; /* NULL at the top of the file */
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
    pel_style *style;
    struct gradient *gradient;
    struct label *label;
    GArray *tracks;
};

/* node_keys.c: the keys of each type, which all go on with those of every node. */
extern const struct key node_keys[];
extern const struct key group_keys[];
extern const struct key rect_keys[];
extern const struct key image_keys[];

/* style_keys.c */
extern const struct key blur_keys[];
extern const struct key glass_keys[];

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
