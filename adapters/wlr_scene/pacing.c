/* Frame callbacks and presentation feedback, where wlr_scene leaves them out: for a surface that it
 * takes for hidden, and for a commit that damages nothing. */
#include "adapter.h"

#include "shared/clock.h"

enum {
    /* A commit that no output shows is called discarded after this long. A client that draws again
     * on each answer thus stays slow while it is hidden. */
    FEEDBACK_DELAY_MS = 100
};

/* The bounds of what shows of a buffer node, in the layout's units. */
static struct wlr_box shown_part(const struct twin *twin, const struct node_facts *facts) {
    struct wlr_box box = {.width = facts->view.width, .height = facts->view.height};
    if (!wlr_scene_node_coords(twin->node, &box.x, &box.y)) {
        return (struct wlr_box){0};
    }
    return facts->seen ? box : twin->glimpse;
}

static bool is_shown(struct twin *twin, const struct node_facts *facts) {
    const struct wlr_box part = shown_part(twin, facts);
    return screens_meet(twin->adapter, &part, false);
}

static int on_feedback_timer(void *data) {
    struct twin *twin = data;
    const struct node_facts facts = graph_facts(twin->node);
    if (twin->owes_feedback && !is_shown(twin, &facts)) {
        graph_discard_feedback(twin->adapter->graph, facts.surface);
        twin->owes_feedback = false;
    }
    wl_event_source_remove(twin->feedback_timer);
    twin->feedback_timer = NULL;
    return 0;
}

static void discard_feedback_later(struct twin *twin, struct wlr_surface *surface) {
    if (twin->feedback_timer) {
        return;
    }
    struct wl_display *display = wl_client_get_display(wl_resource_get_client(surface->resource));
    twin->feedback_timer =
        wl_event_loop_add_timer(wl_display_get_event_loop(display), on_feedback_timer, twin);
    if (twin->feedback_timer) {
        wl_event_source_timer_update(twin->feedback_timer, FEEDBACK_DELAY_MS);
    }
}

void pacing_on_commit(struct twin *twin) {
    const struct node_facts facts = graph_facts(twin->node);
    const struct wlr_box part = shown_part(twin, &facts);
    twin->owes_feedback = true;
    if (!screens_schedule(twin->adapter, &part)) {
        discard_feedback_later(twin, facts.surface);
    }
}

static void pace(struct twin *twin, const struct node_facts *facts, struct wlr_scene_output *output,
                 struct wlr_box bounds) {
    const struct wlr_box part = shown_part(twin, facts);
    struct wlr_box common;
    if (!wlr_box_intersection(&common, &part, &bounds)) {
        if (twin->owes_feedback && !is_shown(twin, facts)) {
            discard_feedback_later(twin, facts->surface);
        }
    } else if (facts->seen) {
        graph_sampled(twin->node, output);
        twin->owes_feedback &= facts->seen != output->output;
    } else if (facts->surface) {
        const struct timespec now = time_to_spec(time_now());
        graph_present(output, facts->surface);
        wlr_surface_send_frame_done(facts->surface, &now);
        twin->owes_feedback = false;
    }
}

void pacing_on_frame(pel_wlr *adapter, struct wlr_scene_output *output, struct wlr_box bounds) {
    glimpses_find(adapter);
    struct twin *twin = NULL;
    wl_list_for_each(twin, &adapter->twins, link) {
        if (twin->source.copy.image && (twin->leaf.rank > 0 || twin->owes_feedback)) {
            const struct node_facts facts = graph_facts(twin->node);
            pace(twin, &facts, output, bounds);
        }
    }
}
