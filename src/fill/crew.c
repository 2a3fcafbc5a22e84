#include "fill/crew.h"

enum {
    /* In bytes. A larger workspace for fields is given back after its frame. */
    KEPT_WORKSPACE = 1 << 20,
    WORKSPACE_STEP = 1 << 14
};

static pel_status find_isa(const char *name, size_t *found) {
    size_t count = pel_kernels_count();
    for (size_t index = 0; index < count; index++) {
        *found = index;
        if (name && strcmp(name, pel_kernels_name(index)) == 0) {
            return PEL_OK;
        }
    }
    return name ? PEL_ERROR_UNSUPPORTED : PEL_OK;
}

pel_status pel_crew_init(struct crew *crew, struct heap *heap, const char *isa, uint32_t count) {
    *crew = (struct crew){.heap = heap};
    if (count > PEL_MAX_THREADS) {
        return PEL_ERROR_LIMIT;
    }
    size_t index = 0;
    pel_status status = find_isa(isa, &index);
    if (status != PEL_OK) {
        return status;
    }
    pel_kernels_init(&crew->kernels, index);
    crew->lean_pays = pel_kernels_favour_lean(index);
    size_t size = count * align_size(sizeof(struct worker), 2 * (size_t)CACHE_LINE);
    if (!pel_block_reserve(heap, &crew->workers, size)) {
        return PEL_ERROR_MEMORY;
    }
    memset(crew->workers.data, 0, size);
    crew->count = count;
    return PEL_OK;
}

void pel_crew_trim(struct crew *crew) {
    for (uint32_t i = crew->first_is_lent; i < crew->count; i++) {
        pel_block_release(crew->heap, &crew_worker(crew, i)->scratch);
    }
    crew->workspace = 0;
    crew->first_need = 0;
}

void pel_crew_rest(struct crew *crew) {
    if (crew->workspace > KEPT_WORKSPACE) {
        pel_crew_trim(crew);
    }
}

void pel_crew_finish(struct crew *crew) {
    pel_crew_trim(crew);
    pel_block_release(crew->heap, &crew->workers);
}

/* `*workspace` gets the most that a field takes of it. */
static size_t frame_scratch(const struct plan *plan, const struct pieces *pieces,
                            size_t *workspace) {
    /* A tile of the output takes this in place of a fill's. */
    size_t most = (size_t)pieces->tile * 4 + 2 * (size_t)CACHE_LINE;
    for (size_t i = 0; i < plan->fill_count; i++) {
        const struct fill *fill = fill_at(plan, i);
        const struct plane_maker *maker = maker_for(plan->back_end, fill->plane);
        size_t *greatest = fill->plane->recipe.kind == PLANE_FIELD ? workspace : &most;
        if (maker->scratch) {
            *greatest = max_size(*greatest, maker->scratch(fill, &plan->list.view, pieces));
        }
    }
    return most + plan->back_end->usual_scratch(plan, pieces);
}

/* The largest pieces whose scratch is within the limit, or else the smallest. Returns that scratch.
 */
static size_t choose_pieces(const struct plan *plan, size_t limit, struct pieces *pieces,
                            size_t *workspace) {
    static const struct pieces sizes[] = {{65536, 4096, 256, TILE_WIDTH},
                                          {16384, 2048, 128, 640},
                                          {4096, 1024, 64, 320},
                                          {2048, 512, 64, 160},
                                          {1024, 256, 32, 160}};
    /* The last is a last resort, and too small for a pane. */
    size_t count = COUNT_OF(sizes) - !(plan->cache.thrifty && plan->list.counts.surfaces == 0);
    int64_t area = box_area(view_box(&plan->list.view));
    for (size_t i = 0;; i++) {
        *pieces = sizes[i];
        pieces->tile = 2 * area < pieces->tile ? 2 * (int32_t)area : pieces->tile;
        size_t size = frame_scratch(plan, pieces, workspace);
        if (limit == 0 || size <= limit || i + 1 == count) {
            return size;
        }
    }
}

bool pel_crew_admit(struct crew *crew, const struct plan *plan, size_t least) {
    struct pieces pieces;
    size_t limit =
        crew->scratch_limit > 0 ? crew->scratch_limit : crew->heap->limit / 3 / crew->count;
    size_t workspace = 0;
    size_t size = max_size(least, choose_pieces(plan, limit, &pieces, &workspace));
    workspace = align_size(workspace, WORKSPACE_STEP);
    size = max_size(size, workspace);
    crew->workspace = max_size(crew->workspace, workspace);
    /* With room to grow, as far as the limit allows. */
    size_t roomy = limit > 0 ? max_size(size, min_size(size + size / 8, limit)) : size + size / 8;
    crew->first_need = size > crew->first_need ? roomy : crew->first_need;
    for (uint32_t i = 0; i < crew->count; i++) {
        struct worker *worker = crew_worker(crew, i);
        *worker = (struct worker){&crew->kernels, &plan->list, worker->scratch, .pieces = pieces};
        if (i >= crew->first_is_lent && size > worker->scratch.size &&
            !pel_block_reserve(crew->heap, &worker->scratch, roomy)) {
            return false;
        }
    }
    return true;
}
