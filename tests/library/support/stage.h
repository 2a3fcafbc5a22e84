/* What most tests start from: an empty scene on a counting heap, and a view of it. When the test
 * ends, all is destroyed and the heap must be empty. */
#ifndef TESTS_STAGE_H
#define TESTS_STAGE_H

#include "check.h"
#include "heap.h"
#include "view.h"

enum {
    WIDTH = 192,
    HEIGHT = 144,
    MAX_KEPT = 256
};

#define SCREEN ((pel_rect){0, 0, WIDTH, HEIGHT})
#define SCREEN_BOX ((pel_box){0, 0, WIDTH, HEIGHT})
#define RED ((pel_color){1, 0, 0, 1})
#define WHITE ((pel_color){1, 1, 1, 1})
#define CLEAR ((pel_color){0, 0, 0, 0})
#define SHADE ((pel_color){0, 0, 0.2F, 0.6F})

struct stage {
    struct heap heap;
    pel_scene *scene;
    pel_node *root;
    pel_node *parent;  /* of the nodes to come; the root at first */
    pel_image *image;  /* the last one made */
    pel_style *style;  /* the last one made */
    pel_preset preset; /* of that style, when it was made */
    pel_path *path;    /* the last one made */
    struct view view;
    struct surface *kept[MAX_KEPT];
    int kept_count;
};

struct test {
    const char *name;
    void (*run)(struct stage *stage);
};

#define TEST(function) {#function, function}
int stage_run(const struct test *tests, size_t count);

/* A new renderer. The size is WIDTH by HEIGHT unless the setup has one. */
void use_view(struct stage *stage, struct view_setup setup);
void remove_nodes(struct stage *stage);

/* These surfaces last until the test ends. */
struct surface *keep(struct stage *stage, struct surface *surface);
struct surface *new_picture(struct stage *stage, int width, int height, struct layout layout);

pel_node *add_node(struct stage *stage, pel_node_type type, pel_rect rect);
pel_node *add_rect(struct stage *stage, pel_rect rect, pel_color color);
pel_node *add_image(struct stage *stage, pel_rect rect, const struct surface *surface);
pel_node *add_blur(struct stage *stage, pel_rect rect, float sigma);
pel_node *add_glass(struct stage *stage, pel_rect rect, pel_preset preset);
struct surface *add_wallpaper(struct stage *stage);

/* Gives the node a new path in its own units. */
pel_node *with_path(struct stage *stage, pel_node *node, const char *svg);

/* A node of every type, with every ornament. */
struct sampler {
    pel_node *group, *rect, *image, *blur, *glass;
};
struct sampler add_sampler(struct stage *stage);

void move_to(pel_node *node, float x, float y);

/* The picture is the view's, and changes with the next frame. */
const struct surface *draw(struct stage *stage);
struct surface *snapshot(struct stage *stage);
pel_stats draw_stats(struct stage *stage);

/* Of the last frame. */
pel_pane_stats pane_stats(struct stage *stage, const pel_node *pane);

/* Draws a frame, which must equal a fresh renderer's. */
void expect_cold(struct stage *stage);

#endif
