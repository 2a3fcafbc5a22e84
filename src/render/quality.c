/* The renderer's settings of quality, and the governor's part in each frame. */
#include "base/argument.h"
#include "render/renderer.h"
#include "scene/node.h"

static const pel_rung rungs[GOVERNOR_STEPS] = {
    PEL_RUNG_FULL,    PEL_RUNG_COSTLIEST, PEL_RUNG_SAMPLING, PEL_RUNG_OPTICS,
    PEL_RUNG_NEAREST, PEL_RUNG_LEAN,      PEL_RUNG_FROST,    PEL_RUNG_EFFECTS};

static pel_status check_setting(const pel_renderer *renderer, pel_status verdict) {
    pel_status status = renderer_idle(renderer);
    if (status != PEL_OK) {
        return status;
    }
    return verdict;
}

pel_status pel_renderer_set_sampling(pel_renderer *renderer, pel_sampling sampling,
                                     float fraction) {
    struct sampling given;
    pel_status status = check_setting(renderer, pel_sampling_accept(sampling, fraction, &given));
    if (status == PEL_OK) {
        renderer->settings.sampling = given;
    }
    return status;
}

pel_status pel_renderer_set_effects(pel_renderer *renderer, bool effects) {
    pel_status status = check_setting(renderer, PEL_OK);
    if (status == PEL_OK) {
        renderer->settings.no_effects = !effects;
    }
    return status;
}

pel_status pel_renderer_set_motion_filter(pel_renderer *renderer, pel_filter filter) {
    bool known = (unsigned)filter <= PEL_FILTER_NEAREST;
    pel_status status = check_setting(renderer, enumerator_status(known, "filter"));
    if (status == PEL_OK) {
        renderer->settings.motion_filter = filter;
    }
    return status;
}

pel_status pel_renderer_set_budget(pel_renderer *renderer, int64_t budget_ns) {
    pel_status status = check_setting(renderer, budget_ns >= 0 ? PEL_OK : PEL_ERROR_NUMBER);
    if (status == PEL_OK && budget_ns == 0) {
        renderer->governor = (struct governor){0};
    } else if (status == PEL_OK) {
        renderer->governor.budget = budget_ns;
    }
    return status;
}

pel_status pel_renderer_pin_rung(pel_renderer *renderer, pel_rung rung) {
    bool known = false;
    for (int step = 0; step < GOVERNOR_STEPS; step++) {
        known = known || rungs[step] == rung;
    }
    pel_status status = check_setting(renderer, enumerator_status(known, "rung"));
    if (status == PEL_OK) {
        renderer->settings.rung = rung;
        renderer->settings.governance = PINNED;
    }
    return status;
}

pel_status pel_renderer_unpin_rung(pel_renderer *renderer) {
    pel_status status = check_setting(renderer, PEL_OK);
    if (status == PEL_OK) {
        renderer->settings.rung = PEL_RUNG_FULL;
        renderer->settings.governance = UNGOVERNED;
    }
    return status;
}

pel_rung pel_renderer_rung(const pel_renderer *renderer) {
    return renderer ? renderer->plan.list.view.quality.rung : PEL_RUNG_FULL;
}

static bool governor_steers(const pel_renderer *renderer) {
    return renderer->governor.budget > 0 && renderer->settings.governance != PINNED;
}

/* Lean layers hold no alpha, and a GPU has nothing to gain from them. */
static bool draws_lean(const pel_renderer *renderer) {
    return !renderer->device && color_pixel(renderer->scene->background) >= OPAQUE_ALPHA;
}

/* Lean panes are slower than the full kernels of a CPU with vectors, so even to try them there
 * would drop frames. */
static uint32_t barred_steps(const pel_renderer *renderer) {
    bool pays = draws_lean(renderer) && renderer->cpu.crew.lean_pays;
    uint32_t barred = 0;
    for (int step = 0; step < GOVERNOR_STEPS; step++) {
        barred |= (uint32_t)(rungs[step] == PEL_RUNG_LEAN && !pays) << step;
    }
    return barred;
}

struct quality pel_quality_begin(pel_renderer *renderer, int64_t now) {
    renderer->settings_shown = renderer->settings;
    renderer->steering_shown = governor_steers(renderer);
    struct quality quality = renderer->settings;
    if (renderer->plan.list.serial != renderer->scene->serial) {
        renderer->edited_at = now;
    }
    renderer->resting = !is_recent(renderer->edited_at, now);
    if (governor_steers(renderer)) {
        if (renderer->resting) {
            pel_governor_rest(&renderer->governor);
        }
        renderer->governor.barred = barred_steps(renderer);
        quality.governance = STEERED;
        quality.rung = rungs[renderer->governor.step];
        for (int step = 0; step < renderer->governor.step; step++) {
            quality.spared |= (uint64_t)governor_spares(&renderer->governor, step) << rungs[step];
        }
    }
    if (renderer->device && quality.rung != pel_renderer_rung(renderer)) {
        renderer->stepped_at = renderer_now(renderer);
    }
    quality.lean =
        quality.rung == PEL_RUNG_LEAN && draws_lean(renderer) ? LEAN_ADAPTIVE : LEAN_NONE;
    return quality;
}

void pel_quality_end(pel_renderer *renderer) {
    if (!governor_steers(renderer) || renderer->resting || renderer->stats.written_px == 0) {
        return;
    }
    /* A device's times come a few frames late, and those of another rung say nothing of this one.
     */
    int64_t on_device =
        renderer->device ? renderer->device_calls->time(renderer, renderer->stepped_at) : 0;
    if (on_device < 0) {
        return;
    }
    /* Which steps pay depends most on the panes, and on whether any image is scaled. */
    const struct draw_list *list = &renderer->plan.list;
    uint32_t scene = 2 * list->counts.surfaces + (list->counts.smooth + list->counts.nearest > 0);
    int64_t cost = renderer->stats.total_ns;
    pel_governor_measure(&renderer->governor, on_device > cost ? on_device : cost, scene);
}

int64_t pel_quality_due(const pel_renderer *renderer) {
    if (!same_bytes(&renderer->settings, &renderer->settings_shown, sizeof renderer->settings) ||
        governor_steers(renderer) != renderer->steering_shown) {
        return PEL_DUE_NOW;
    }
    bool lowered = pel_renderer_rung(renderer) != PEL_RUNG_FULL || renderer->governor.step > 0;
    return governor_steers(renderer) && lowered ? end_of_recent(renderer->edited_at)
                                                : PEL_DUE_NEVER;
}
