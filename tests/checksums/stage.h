/* Small scenes that between them use every way of drawing. They call no libm, so that every CPU
 * is given the same numbers. */
#ifndef TESTS_CHECKSUMS_STAGE_H
#define TESTS_CHECKSUMS_STAGE_H

#include <pellucid/pellucid.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
#define MUST(call) must((call), #call)

enum {
    /* Odd, so that every kernel has a tail. */
    STAGE_WIDTH = 301,
    STAGE_HEIGHT = 203
};

/* A wallpaper, to which a scene adds its nodes. */
struct stage {
    pel_scene *scene;
    pel_node *root;
    pel_node *wallpaper;
};

struct scene {
    const char *name;
    void (*build)(struct stage *stage, uint32_t variant);
    uint32_t variant;
};

/* It ends with a scene that has no name. */
extern const struct scene scenes[];

void must(pel_status status, const char *call);

struct stage stage_create(void);

/* Three cards of different sizes. The variant is their pel_format. */
void build_cards(struct stage *stage, uint32_t format);

/* Cards and glass over a translucent background. */
void build_translucent(struct stage *stage, uint32_t unused);

#endif
