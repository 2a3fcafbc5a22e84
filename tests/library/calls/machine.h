/* Runs a script as calls of the whole API. Each edit is made twice: first where allocations fail,
 * frames are open and caches are warm, and then, only if that worked, on a twin where nothing goes
 * wrong. The two must look the same, so an edit that fails must change nothing, and a frame drawn
 * from damage must equal the twin's first. */
#ifndef TESTS_CALLS_MACHINE_H
#define TESTS_CALLS_MACHINE_H

#include "../support/check.h"
#include "../support/heap.h"
#include "../support/view.h"
#include "script.h"

enum {
    NODES = 12,
    ASSETS = 3, /* of each kind */
    VIEWS = 2
};

struct image {
    pel_image *handle;
    struct surface *surface; /* or NULL; the image's release callback frees it */
    pel_box opaque;
};

/* Any handle but the scene may be NULL, and is passed to the library all the same. */
struct twin {
    struct heap heap;
    int subject; /* chooses the node or asset of the next edit */
    int64_t now_ns;
    pel_scene *scene;
    pel_node *nodes[NODES];
    struct image images[ASSETS];
    pel_style *styles[ASSETS];
    pel_path *paths[ASSETS];
    pel_tab_bar *bar;
    pel_control *control;
    pel_deck *deck;
    pel_spring *spring;
};

struct machine {
    struct script script;
    struct twin tried, spared;
    struct view views[VIEWS]; /* of the tried scene */
    bool limited[VIEWS];
    pel_context *context;
    int64_t clock_ns, tick_ns;
};

/* It makes at most one call that can fail. */
typedef pel_status (*edit)(struct twin *twin, struct script *script);

struct edits {
    const edit *list;
    size_t count;
};

/* Runs the script, with the allocations from `first_failure` to `last_failure` failing besides
 * those that it asks for. Returns how many there were. */
size_t machine_run(struct script script, size_t first_failure, size_t last_failure);

void machine_edit(struct machine *machine, edit make);

/* Of the machine's other files */

extern const struct edits node_edits, asset_edits, widget_edits;

void add_a_node(struct machine *machine);
void add_assets(struct machine *machine);
void add_widgets(struct machine *machine);
void compare_hits(struct machine *machine);
void compare_widgets(struct machine *machine);
void finish_widgets(struct twin *twin);

void replace_a_view(struct machine *machine);
void adjust_a_view(struct machine *machine);
void draw_a_frame(struct machine *machine);
void settle_views(struct machine *machine);

void draw_with_one_call(struct machine *machine);

#endif
