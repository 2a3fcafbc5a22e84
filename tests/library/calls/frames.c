/* The calls on renderers and frames. */
#include "machine.h"

enum {
    WORKERS = 3
};

static int index_of(const struct machine *machine) {
    int index = machine->tried.subject % VIEWS;
    return machine->views[index].renderer ? index : VIEWS - 1 - index;
}

static void run_backwards(void *data, pel_job job, void *context, uint32_t count) {
    (void)data;
    while (count-- > 0) {
        job(context, count, count % WORKERS);
    }
}

static int64_t read_clock(void *data) {
    struct machine *machine = data;
    return machine->clock_ns += machine->tick_ns;
}

static void read_output(struct script *script, pel_renderer_options *options) {
    options->width = read_int(script, 1, 2 * SIDE);
    options->height = read_int(script, 1, SIDE);
    options->scale = read_option(script, 0.5F, 2);
    options->transform = read_enumerator(script, 0, TRANSFORM_COUNT - 1);
}

void replace_a_view(struct machine *machine) {
    struct script *script = &machine->script;
    int index = machine->tried.subject % VIEWS;
    struct view_setup setup = {.options = {.clock = read_clock, .clock_data = machine}};
    read_output(script, &setup.options);
    setup.layout = read_layout(script);
    setup.buffers = read_int(script, 1, 3);
    setup.tile_height = read_one_in(script, 3) ? read_int(script, 1, 48) : 0;
    setup.options.no_dither = read_one_in(script, 4);
    setup.options.cache_budget = read_one_in(script, 4) ? (size_t)1 << read_int(script, 0, 17) : 0;
    setup.options.isa = pel_isa_name((size_t)read_int(script, 0, 15));
    if (read_one_in(script, 4)) {
        setup.options.threads = WORKERS;
        setup.options.executor = run_backwards;
    }
    struct view view;
    if (view_try_init(&view, machine->tried.scene, setup) == PEL_OK) {
        view_finish(&machine->views[index]);
        machine->views[index] = view;
        machine->limited[index] = false;
    }
}

static void set_output(struct view *view, struct script *script) {
    pel_renderer_options output = {0};
    read_output(script, &output);
    pel_status status = pel_renderer_set_output(view->renderer, output.width, output.height,
                                                output.scale, output.transform);
    if (status == PEL_OK) {
        view_set_output(view, &output);
    }
}

static void set_quality(struct view *view, struct script *script) {
    struct view_quality quality;
    quality.sampling = read_int(script, 0, PEL_SAMPLING_FIXED);
    quality.fraction = (float)read_int(script, 1, 8) / 8;
    quality.no_effects = read_one_in(script, 8);
    quality.motion_filter = read_int(script, 0, PEL_FILTER_NEAREST);
    quality.pinned = read_one_in(script, 3);
    quality.rung = read_int(script, 0, PEL_RUNG_EFFECTS / 10) * 10;
    view_set_quality(view, quality);
}

void adjust_a_view(struct machine *machine) {
    struct script *script = &machine->script;
    struct view *view = &machine->views[index_of(machine)];
    if (!view->renderer) {
        return;
    }
    switch (read_int(script, 0, 4)) {
    case 0:
        set_output(view, script);
        break;
    case 1:
        set_quality(view, script);
        break;
    case 2:
        OK(pel_renderer_set_memory_limit(view->renderer, (size_t)read_int(script, 0, 255) << 12));
        machine->limited[index_of(machine)] = true;
        break;
    case 3:
        machine->tick_ns = read_int(script, -9, 99);
        OK(pel_renderer_set_budget(view->renderer, read_int(script, 0, 199)));
        break;
    default:
        OK(pel_renderer_trim(view->renderer));
    }
}

static void expect_the_twin_s_picture(const struct machine *machine, const struct view *view) {
    struct surface *wanted = draw_cold(machine->spared.scene, &view->setup);
    surface_expect_same(view->shown, wanted, "unlike the twin's first frame");
    surface_destroy(wanted);
}

static void ask_about_a_node(const struct machine *machine, const struct view *view) {
    const pel_node *node = machine->tried.nodes[machine->tried.subject / VIEWS % NODES];
    pel_pane_stats stats = {.struct_size = sizeof stats};
    float luminance = -1;
    if (pel_renderer_pane_stats(view->renderer, node, &stats) == PEL_OK) {
        EXPECT_WITHIN(stats.fraction, 0, 1);
    }
    if (pel_renderer_luminance(view->renderer, node, &luminance) == PEL_OK) {
        EXPECT_WITHIN(luminance, 0, 1);
    }
}

void draw_a_frame(struct machine *machine) {
    const int64_t latest_ns = INT64_MAX / 2;
    struct view *view = &machine->views[index_of(machine)];
    size_t refusals = machine->tried.heap.refusals;
    if (!view->renderer) {
        return;
    }
    ask_about_a_node(machine, view);
    int64_t time_ns = read_time(&machine->script, view->time_ns);
    view->time_ns = time_ns < -latest_ns || time_ns > latest_ns ? time_ns / 2 : time_ns;
    pel_status status = view_try_draw(view);
    if (status != PEL_OK) {
        FAILS(PEL_ERROR_MEMORY, status);
        EXPECT(machine->limited[index_of(machine)] || machine->tried.heap.refusals > refusals);
    } else if (!view->stats.degraded && pel_renderer_next_due(view->renderer) == PEL_DUE_NEVER) {
        expect_the_twin_s_picture(machine, view);
    }
    ask_about_a_node(machine, view);
}

/* Whatever went before, with time and memory to spare the picture comes right. */
void settle_views(struct machine *machine) {
    struct heap *heap = &machine->tried.heap;
    size_t last_failure = heap->last_failure;
    heap->last_failure = 0;
    for (int i = 0; i < VIEWS; i++) {
        struct view *view = &machine->views[i];
        if (view->renderer) {
            OK(pel_renderer_set_memory_limit(view->renderer, 0));
            machine->limited[i] = false;
            if (view->stats.degraded) {
                view_draw(view);
            }
            view_settle(view);
            expect_the_twin_s_picture(machine, view);
        }
    }
    heap->last_failure = last_failure;
}
