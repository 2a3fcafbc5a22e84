#include "list/builder.h"

static void run_build(void *build) {
    pel_field_finish(build);
}

/* With room to spare, since the next build of a shape that grows will be a little larger. */
static bool reserve(struct heap *heap, struct block *block, size_t size) {
    return size <= block->size || pel_block_reserve(heap, block, size + size / 4);
}

bool pel_builder_start(struct builder *builder, const struct field_key *key,
                       struct field_source source) {
    if (!reserve(builder->heap, &builder->result, pel_field_bytes(key))) {
        return false;
    }
    void *memory = builder->result.data;
    size_t size = pel_field_begin(&builder->build, key, pel_field_count(key, source, memory),
                                  memory, builder->kernels);
    if (!reserve(builder->heap, &builder->workspace, size)) {
        return false;
    }
    pel_field_trace(&builder->build, source, builder->workspace.data);
    builder->running = true;
    pel_task_start(&builder->task, run_build, &builder->build);
    return true;
}

void pel_builder_collect(struct builder *builder) {
    pel_task_wait(&builder->task);
    builder->running = false;
    struct block spare = builder->collected;
    builder->collected = builder->result;
    builder->collected_key = builder->build.key;
    builder->result = spare;
}

void pel_builder_clear(struct builder *builder) {
    pel_task_wait(&builder->task);
    builder->running = false;
    pel_block_release(builder->heap, &builder->result);
    pel_block_release(builder->heap, &builder->workspace);
    pel_block_release(builder->heap, &builder->collected);
}
