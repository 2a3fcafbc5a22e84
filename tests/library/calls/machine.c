#include "machine.h"

#include "../support/random.h"

enum {
    OPENING_BYTES = 600,
    OPENING_NODES = 5,
    OPENING_EDITS = 40
};

void machine_edit(struct machine *machine, edit make) {
    struct script again = machine->script;
    size_t refusals = machine->tried.heap.refusals;
    machine->spared.subject = machine->tried.subject;
    machine->spared.now_ns = machine->tried.now_ns;
    pel_status status = make(&machine->tried, &machine->script);
    if (status == PEL_OK) {
        OK(make(&machine->spared, &again));
    }
    EXPECT(status != PEL_ERROR_MEMORY || machine->tried.heap.refusals > refusals);
}

static void edit_from(struct machine *machine, const struct edits *edits) {
    machine_edit(machine, edits->list[read_int(&machine->script, 0, (int)edits->count - 1)]);
}

static void edit_a_node(struct machine *machine) {
    edit_from(machine, &node_edits);
}

static void edit_an_asset(struct machine *machine) {
    edit_from(machine, &asset_edits);
}

static void use_a_widget(struct machine *machine) {
    edit_from(machine, &widget_edits);
    compare_widgets(machine);
}

static void edit_during_a_frame(struct machine *machine) {
    const struct edits *const kinds[] = {&node_edits, &asset_edits, &widget_edits};
    const struct view *view = &machine->views[machine->tried.subject % VIEWS];
    pel_frame *frame = NULL;
    if (pel_frame_begin(view->renderer, view->time_ns, 1, &frame) == PEL_OK) {
        edit_from(machine, READ_ITEM(&machine->script, kinds));
        pel_frame_end(frame, false);
    }
}

static void run_short_of_memory(struct machine *machine) {
    struct heap *heap = &machine->tried.heap;
    if (heap->last_failure <= heap->calls) {
        heap->first_failure = heap->calls + (size_t)read_int(&machine->script, 1, 16);
        heap->last_failure = heap->first_failure + (size_t)read_int(&machine->script, 0, 5);
    }
}

static void take(struct machine *machine, void (*step)(struct machine *machine)) {
    machine->tried.subject = read_int(&machine->script, 0, UINT8_MAX);
    step(machine);
}

static void start_twin(struct twin *twin) {
    const pel_scene_options options = {sizeof options, &twin->heap.allocator};
    if (pel_scene_create(&options, &twin->scene) != PEL_OK) {
        EXPECT(twin->heap.refusals > 0);
        twin->heap.last_failure = 0;
        OK(pel_scene_create(&options, &twin->scene));
    }
}

static void finish_twin(struct twin *twin) {
    finish_widgets(twin);
    pel_scene_destroy(twin->scene);
}

/* So that even a short script has something to work on. */
static void open_with(struct machine *machine, uint64_t seed) {
    struct random random = {seed};
    uint8_t bytes[OPENING_BYTES];
    for (size_t i = 0; i < sizeof bytes; i++) {
        bytes[i] = (uint8_t)random_bits(&random);
    }
    machine->script = (struct script){bytes, sizeof bytes};
    take(machine, replace_a_view);
    add_assets(machine);
    for (int i = 0; i < OPENING_NODES; i++) {
        machine->tried.subject = i;
        add_a_node(machine);
    }
    for (int i = 0; i < OPENING_EDITS; i++) {
        machine->tried.subject = i % OPENING_NODES;
        edit_a_node(machine);
    }
    add_widgets(machine);
    machine->script = (struct script){0};
}

size_t machine_run(struct script script, size_t first_failure, size_t last_failure) {
    static void (*const steps[])(struct machine *) = {
        edit_a_node,         edit_a_node,         edit_a_node,        edit_a_node,
        edit_a_node,         edit_a_node,         add_a_node,         edit_an_asset,
        edit_an_asset,       edit_an_asset,       use_a_widget,       use_a_widget,
        use_a_widget,        draw_a_frame,        draw_a_frame,       draw_a_frame,
        adjust_a_view,       replace_a_view,      settle_views,       compare_hits,
        edit_during_a_frame, run_short_of_memory, draw_with_one_call, draw_with_one_call};
    struct machine machine = {0};
    heap_init(&machine.tried.heap, JUNK);
    heap_init(&machine.spared.heap, 0);
    machine.tried.heap.first_failure = first_failure;
    machine.tried.heap.last_failure = last_failure;
    start_twin(&machine.tried);
    start_twin(&machine.spared);

    uint64_t seed = (uint64_t)read_int(&script, 0, UINT8_MAX) << 8;
    open_with(&machine, seed + (uint64_t)read_int(&script, 0, UINT8_MAX));
    for (machine.script = script; machine.script.left > 0;) {
        take(&machine, READ_ITEM(&machine.script, steps));
    }
    settle_views(&machine);

    pel_context_destroy(machine.context);
    finish_twin(&machine.tried);
    finish_twin(&machine.spared);
    for (int i = 0; i < VIEWS; i++) {
        view_finish(&machine.views[i]);
    }
    heap_expect_empty(&machine.tried.heap);
    heap_expect_empty(&machine.spared.heap);
    return machine.tried.heap.calls;
}
