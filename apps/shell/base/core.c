#include "core.h"

#include "common/problem.h"

static void take_step(void *data) {
    struct core *core = data;
    core->wake = NULL;
    core->due = PEL_DUE_NEVER;
    wl_event_source_timer_update(core->alarm, 0);
    wl_signal_emit(&core->step, NULL);
}

static int on_alarm(void *core) {
    core_wake(core);
    return 0;
}

bool core_init(struct core *core) {
    /* This size stands in until there is an output. */
    *core = (struct core){.panel = {0, 0, 640, 640}, .scale = 1, .due = PEL_DUE_NEVER};
    wl_signal_init(&core->step);
    core->display = wl_display_create();
    if (!core->display) {
        return false;
    }
    core->loop = wl_display_get_event_loop(core->display);
    core->alarm = wl_event_loop_add_timer(core->loop, on_alarm, core);
    return core->alarm && pel_scene_create(NULL, &core->scene) == PEL_OK;
}

void core_finish(struct core *core) {
    g_clear_pointer(&core->wake, wl_event_source_remove);
    g_clear_pointer(&core->alarm, wl_event_source_remove);
    g_clear_pointer(&core->display, wl_display_destroy);
    g_clear_pointer(&core->scene, pel_scene_destroy);
}

void core_wake(struct core *core) {
    if (!core->wake) {
        core->wake = wl_event_loop_add_idle(core->loop, take_step, core);
    }
}

void core_wake_hook(void *core, void *event) {
    (void)event;
    core_wake(core);
}

void core_wake_at(struct core *core, int64_t time) {
    if (time < core->due) {
        const int64_t now = time_now();
        core->due = MAX(time, now);
        wl_event_source_timer_update(core->alarm, (int)((core->due - now) / NS_PER_MS) + 1);
    }
}

void complain(const char *format, ...) {
    struct problem problem;
    va_list arguments;
    va_start(arguments, format);
    g_vsnprintf(problem.text, sizeof problem.text, format, arguments);
    va_end(arguments);
    problem_print(&problem, PROGRAM);
}
