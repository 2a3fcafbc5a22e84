/* A page of the showcase: one tab of its bar. */
#ifndef DEMO_PAGE_H
#define DEMO_PAGE_H

#include "kit.h"

/* The start of each page's own struct. */
struct page {
    struct kit *kit;
    pel_node *group;
    float chrome;   /* how far the tab bar is in view, from 0 to 1 */
    float light;    /* how light it is under the status bar, from 0 to 1 */
    bool as_pixman; /* nearest filtering in motion, and no effects */
};

struct page_kind {
    const char *name;
    /* On a square of ICON_UNITS. */
    void (*paint_glyph)(cairo_t *canvas);
    void (*paint_action_glyph)(cairo_t *canvas);

    bool takes_enter; /* otherwise that key presses the round button */
    size_t size;      /* of its struct, which is zeroed at first */
    void (*build)(struct page *page);
    void (*finish)(struct page *page); /* may be NULL */
    void (*touch)(struct page *page, struct touch touch);
    void (*stroke)(struct page *page, int64_t time_ns, int stroke);
    void (*act)(struct page *page, int64_t time_ns); /* for the round button */
    /* Only while it is in sight. Returns when the next update is due. */
    int64_t (*update)(struct page *page, int64_t time_ns);
};

extern const struct page_kind deck_page, photos_page, glass_page, watch_page, calibration_page;

/* One finger, for pages that need no more. */
struct drag {
    bool held;
    int32_t id;
    pel_point last;
    pel_point step; /* the movement of the latest touch */
};

/* Whether the touch is that finger's. A cancel counts as its lifting. */
bool drag_follow(struct drag *drag, struct touch touch);

static inline int64_t due_unless(bool still) {
    return still ? PEL_DUE_NEVER : PEL_DUE_NOW;
}

#endif
