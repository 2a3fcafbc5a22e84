#include "pane_parts.h"

#include <math.h>

#include "canvas.h"

static pel_box inset(pel_box box, int across, int down) {
    box = (pel_box){box.x0 + across, box.y0 + down, box.x1 - across, box.y1 - down};
    return box.x0 < box.x1 && box.y0 < box.y1 ? box : (pel_box){0};
}

static int area_of(pel_box box) {
    return (box.x1 - box.x0) * (box.y1 - box.y0);
}

/* All of it lies `depth` or more inside the pane. It runs between the round ends, or into them. */
static pel_box box_within(const struct model_pane *pane, int depth) {
    int ends = (int)ceil(fmax(pane->radius, depth));
    int corners = (int)ceil(ends - (ends - depth) / sqrt(2));
    pel_box between = inset(pane->box, ends, depth), into = inset(pane->box, corners, corners);
    return area_of(between) > area_of(into) ? between : into;
}

pel_box pane_flat_box(const struct model_pane *pane) {
    const pel_box box = pane->box;
    int x = (box.x0 + box.x1) / 2, y = box.y0;
    for (; y < (box.y0 + box.y1) / 2; y++) {
        struct model_optics optics = model_optics_at(pane, x, y);
        if (fabs(optics.places[1].y - (y + 0.5)) < PANE_UNSEEN_SHIFT && optics.shade == 1 &&
            optics.light == 0) {
            break;
        }
    }
    return box_within(pane, y - box.y0);
}

/* The first hidden box that crosses row `y` at `x` or later, or an empty one at the row's end. */
static pel_box next_hidden(const struct model_pane *panes, int count, int x, int y, int width) {
    pel_box next = {width, 0, width, 0};
    for (int i = 0; i < count; i++) {
        pel_box hidden = box_within(&panes[i], 0);
        if (hidden.y0 <= y && y < hidden.y1 && x <= hidden.x0 && hidden.x0 < next.x0) {
            next = hidden;
        }
    }
    return next;
}

/* The first row after `y` at which a hidden box begins or ends. */
static int next_change(const struct model_pane *panes, int count, int y, int height) {
    int next = height;
    for (int i = 0; i < count; i++) {
        pel_box hidden = box_within(&panes[i], 0);
        int change = hidden.y0 > y ? hidden.y0 : hidden.y1;
        next = change > y && change < next ? change : next;
    }
    return next;
}

pel_box *panes_surroundings(const struct model_pane *panes, int count, int width, int height) {
    size_t most = (2 * (size_t)count + 1) * ((size_t)count + 1);
    pel_box *boxes = must_allocate((most + 1) * sizeof *boxes), *end = boxes;
    for (int top = 0, bottom = 0; top < height; top = bottom) {
        bottom = next_change(panes, count, top, height);
        for (int x = 0; x < width;) {
            pel_box hidden = next_hidden(panes, count, x, top, width);
            if (x < hidden.x0) {
                *end++ = (pel_box){x, top, hidden.x0, bottom};
            }
            x = hidden.x1;
        }
    }
    return boxes;
}
