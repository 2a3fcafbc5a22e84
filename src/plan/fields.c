#include "plan/fields.h"

/* A field lies in its plane as plain bytes, in rows of this many. */
enum {
    ROW_BYTES = 1008
};

static void end_background(struct fields *fields) {
    pel_task_wait(&fields->task);
    fields->running = false;
    pel_block_release(fields->cache->heap, &fields->result);
    pel_block_release(fields->cache->heap, &fields->own_workspace);
}

void pel_fields_finish(struct fields *fields) {
    end_background(fields);
    pel_cache_unbind(fields->cache, &fields->adopted);
    pel_block_release(fields->cache->heap, &fields->workspace);
}

/* `*stale` says whether the plane has yet to be filled; it counts as filled from here on. */
static bool bind_plane(struct fields *fields, struct plane **holder, const struct field_key *key,
                       bool *stale) {
    struct recipe recipe;
    recipe_init(&recipe, PLANE_FIELD, 0, ROW_BYTES,
                (int32_t)(pel_field_bytes(key) / ROW_BYTES + 1));
    recipe.texel_bytes = 1;
    recipe.field = *key;
    if (!pel_cache_bind(fields->cache, holder, &recipe, recipe_box(&recipe))) {
        return false;
    }
    pel_box box;
    *stale = pel_plane_want(*holder, recipe_box(&recipe));
    while (pel_plane_take_wanted(*holder, &box)) {
    }
    return true;
}

static bool build_now(struct fields *fields, const struct field_key *key,
                      struct field_source source, void *memory) {
    struct heap *heap = fields->cache->heap;
    struct field_build build;
    size_t size = pel_field_begin(&build, key, source, memory, fields->kernels);
    struct block temporary = {0};
    struct block *workspace = size <= FIELD_WORKSPACE_LIMIT ? &fields->workspace : &temporary;
    if (size > workspace->size) {
        /* With room to spare, so that builds of about the same size all fit. */
        size_t roomy = size > FIELD_WORKSPACE_LIMIT / 2 ? FIELD_WORKSPACE_LIMIT : 2 * size;
        if (!pel_block_reserve(heap, workspace, max_size(size, roomy))) {
            return false;
        }
    }
    pel_field_trace(&build, source, workspace->data);
    pel_field_finish(&build);
    pel_block_release(heap, &temporary);
    fields->built += key->range > 0;
    return true;
}

bool pel_fields_bind(struct fields *fields, struct plane **holder, const struct field_key *key,
                     struct field_source source, struct field *field) {
    bool stale = false;
    if (!bind_plane(fields, holder, key, &stale)) {
        return false;
    }
    void *memory = (*holder)->window.memory.data;
    if (stale && !build_now(fields, key, source, memory)) {
        pel_plane_invalidate(*holder, BOX_ALL);
        return false;
    }
    *field = pel_field_in(key, memory);
    return true;
}

static void run_build(void *build) {
    pel_field_finish(build);
}

bool pel_fields_start(struct fields *fields, const struct field_key *key,
                      struct field_source source) {
    struct heap *heap = fields->cache->heap;
    if (!pel_block_reserve(heap, &fields->result, pel_field_bytes(key))) {
        return false;
    }
    size_t size =
        pel_field_begin(&fields->build, key, source, fields->result.data, fields->kernels);
    if (!pel_block_reserve(heap, &fields->own_workspace, size)) {
        end_background(fields);
        return false;
    }
    pel_field_trace(&fields->build, source, fields->own_workspace.data);
    fields->running = true;
    pel_task_start(&fields->task, run_build, &fields->build);
    return true;
}

void pel_fields_adopt(struct fields *fields) {
    const struct field_key *key = &fields->build.key;
    bool stale = false;
    pel_task_wait(&fields->task);
    if (bind_plane(fields, &fields->adopted, key, &stale) && stale) {
        memcpy(fields->adopted->window.memory.data, fields->result.data, pel_field_bytes(key));
        fields->built++;
    }
    end_background(fields);
}
