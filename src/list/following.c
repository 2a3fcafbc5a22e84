#include "list/following.h"

#include "kernels/pixel.h"

/* A backdrop is measured at most once in each period of 2^26 ns, which is 67 ms. The periods are
 * fixed, so a measurement that was not needed does not put off one that is. */
#define PERIOD_MASK (((int64_t)1 << 26) - 1)

/* A fade asks for a frame this often, which is sooner than a display of 60 Hz gives one. */
#define FADE_FRAME_NS 12000000

static bool is_followed(const struct draw_list *list, const struct item *pane) {
    return pane->details->following.update == list->updates;
}

static bool is_measurable(const struct item *pane) {
    return pane->look.paint == PAINT_PANE && !box_empty(item_mean_box(pane));
}

static bool is_new(const struct item *pane) {
    return !pane->details->following.adaptation.known && is_measurable(pane);
}

bool pel_pane_needs_mean(const struct draw_list *list, const struct item *pane) {
    const struct following *following = &pane->details->following;
    if (pane->look.paint == PAINT_SURFACE) {
        return pane->details->tier.needs_mean && !box_empty(item_visible(pane));
    }
    return is_followed(list, pane) && is_measurable(pane) &&
           (is_new(pane) || (following->stale && following->period_began == list->view.now));
}

/* Panes */

static void follow_pane(struct draw_list *list, struct item *pane) {
    struct following *following = &pane->details->following;
    struct material *material = &pane->look.material;
    const int64_t now = list->view.now;
    if (is_followed(list, pane)) {
        return;
    }
    /* One that has been away may have any backdrop by now. */
    if (following->update == 0 || following->update + 1 != list->updates) {
        *following = (struct following){.adaptation.now = now, .period_began = now};
    }
    if ((following->adaptation.now | PERIOD_MASK) != (now | PERIOD_MASK)) {
        following->period_began = now;
    }
    following->update = list->updates;
    following->inks = NULL;
    const struct tone before = material->tone;
    pel_adaptation_advance(&following->adaptation, now);
    pel_adaptation_apply(&following->adaptation, material);
    if (pane->look.paint == PAINT_SURFACE) {
        pel_material_set_cover(material, pane->details->tier.mean);
    }
    if (!same_bytes(&before, &material->tone, sizeof before) ||
        (material->adapts && is_new(pane))) {
        pel_item_changed(list, pane, pane->order, BOX_ALL);
    } else if (pane->look.paint == PAINT_PANE && pel_pane_needs_mean(list, pane)) {
        /* A program need not draw a frame in which nothing has changed, so one pixel does. */
        const pel_box box = item_visible(pane);
        pel_changes_add(&list->changes, ORDER_LAST - 1,
                        (pel_box){box.x0, box.y0, box.x0 + 1, box.y0 + 1});
    }
}

/* Inks */

struct pane_search {
    order below;
    pel_box point;
    struct item *found;
};

/* An item of a fusion reaches over the members next to its own. */
static bool lies_on_own_member(const struct item *pane, pel_box point) {
    const struct fusion *fusion = pane->details->outline.fusion;
    const pel_box local = shape_local(&pane->look.shape, point);
    for (int i = 0; i < fusion->count; i++) {
        const struct member *member = &fusion->members[i];
        const pel_box box = {0, 0, (int32_t)member->shape.width, (int32_t)member->shape.height};
        if (member->own > 0 &&
            box_contains(box_move(box, (int32_t)member->x, (int32_t)member->y), local)) {
            return true;
        }
    }
    return false;
}

static bool keep_topmost_pane(void *data, struct bin_entry *entry) {
    struct pane_search *search = data;
    struct item *item = item_at_entry(entry);
    if (look_is_pane(&item->look) && item->order < search->below &&
        (!search->found || item->order > search->found->order) &&
        (item->look.shape.outline.kind != OUTLINE_FUSED ||
         lies_on_own_member(item, search->point))) {
        search->found = item;
    }
    return true;
}

/* Returns NULL if it lies on none. */
static struct item *pane_under(const struct draw_list *list, const struct item *ink) {
    const struct item *shown = pel_item_on_screen(list, ink);
    if (!shown || box_empty(item_visible(shown))) {
        return NULL;
    }
    const pel_box box = item_visible(shown);
    const int32_t x = box.x0 + box_width(box) / 2;
    const int32_t y = box.y0 + box_height(box) / 2;
    struct pane_search search = {shown->order, {x, y, x + 1, y + 1}, NULL};
    pel_bins_search(&list->bins, search.point, keep_topmost_pane, &search);
    return search.found;
}

static uint32_t ink_for(const struct item *ink, const struct item *pane) {
    if (!pane) {
        return ink->look.ink.alone;
    }
    const struct material *material = &pane->look.material;
    const struct adaptation *adaptation = &pane->details->following.adaptation;
    if (look_has_cut(&pane->look) && adaptation->known) {
        return pel_adaptation_ink(adaptation);
    }
    return pel_ink_on(pane->look.paint == PAINT_SURFACE
                          ? pixel_over(material->surface_color, material->ground)
                          : pel_toned_color(material->ground, &material->tone));
}

static void set_ink(struct item *ink, uint32_t color) {
    ink->look.color = ink->details->ink = color;
}

static void follow_ink(struct draw_list *list, struct item *ink) {
    struct item *pane = pane_under(list, ink);
    if (pane && look_has_cut(&pane->look)) {
        follow_pane(list, pane);
        ink->details->next_ink = pane->details->following.inks;
        pane->details->following.inks = ink;
    }
    const uint32_t color = ink_for(ink, pane);
    if (color != ink->look.color || (pane && is_new(pane))) {
        pel_item_changed(list, ink, ink->order, BOX_ALL);
    }
    set_ink(ink, color);
}

/* A frame */

void pel_follow_backdrops(struct draw_list *list) {
    if (!list_follows_backdrops(list)) {
        return;
    }
    LIST_EACH (at, &list->inks) {
        follow_ink(list, pel_item_at_link(at));
    }
    LIST_EACH (cut, &list->cuts) {
        LIST_EACH (at, &CONTAINER_OF(cut, struct cut, link)->panes) {
            if (pel_item_at_link(at)->look.material.adapts) {
                follow_pane(list, pel_item_at_link(at));
            }
        }
    }
}

void pel_pane_keep_mean(struct item *pane, uint32_t mean) {
    struct item_details *details = pane->details;
    struct material *material = &pane->look.material;
    if (pane->look.paint == PAINT_SURFACE) {
        details->tier.mean = mean;
        details->tier.needs_mean = false;
        pel_material_set_cover(material, mean);
        return;
    }
    struct following *following = &details->following;
    const bool was_new = is_new(pane);
    following->stale = false;
    pel_adaptation_observe(&following->adaptation, material, mean);
    if (!was_new) {
        return;
    }
    pel_adaptation_apply(&following->adaptation, material);
    for (struct item *ink = following->inks; ink; ink = ink->details->next_ink) {
        set_ink(ink, ink_for(ink, pane));
    }
}

static void settle_pane(struct draw_list *list, const struct item *pane) {
    const struct following *following = &pane->details->following;
    const int64_t now = list->view.now;
    if (now >= INT64_MAX - 2 * PERIOD_MASK) {
        return;
    }
    if (adaptation_is_fading(&following->adaptation)) {
        draw_list_settle_at(list, now + FADE_FRAME_NS);
    } else if (following->stale && is_measurable(pane)) {
        draw_list_settle_at(list, (now | PERIOD_MASK) + 1);
    }
}

void pel_settle_following(struct draw_list *list) {
    if (!list_follows_backdrops(list)) {
        return;
    }
    LIST_EACH (cut, &list->cuts) {
        LIST_EACH (at, &CONTAINER_OF(cut, struct cut, link)->panes) {
            if (is_followed(list, pel_item_at_link(at))) {
                settle_pane(list, pel_item_at_link(at));
            }
        }
    }
}
