/* A box is split by its topmost item. Where that item is opaque it is painted and nothing else is;
 * elsewhere the same is done with the items below, and it is blended over them. Small items are
 * not worth splitting for, and are simply drawn in order on top. */
#include "cpu/compose.h"

#include "cpu/paint.h"
#include "cpu/posed.h"
#include "fill/convert.h"
#include "list/gather.h"

enum {
    /* An item splits a box only if it hides at least this many pixels of it. */
    LEAST_HIDDEN = 512,
    /* Splitting stops at this depth, which bounds the stack. */
    DEEPEST_SPLIT = 16,
    /* A tile with more entries goes out in one copy, rather than piece by piece. */
    MOST_DIRECT = 24
};

struct tile {
    struct worker *worker;
    pel_box box;
    struct rows pixels;
    struct rows target;
    struct entry *entries;
    int32_t count;
    int32_t depth;
};

/* Entries from `first` to just before `end`. Below entry 0 lies the background, and below any
 * other, whatever the tile's pixels hold. */
struct range {
    int32_t first, end;
};

size_t pel_compose_scratch(const struct draw_list *list, const struct pieces *pieces) {
    size_t saved = (size_t)list->bracket_depth * ((size_t)pieces->tile * 4 + CACHE_LINE);
    /* Rounded up, so that items that come and go seldom make it grow. */
    size_t lists =
        most_found(list) * sizeof(struct keyed) + most_entries(list) * sizeof(struct entry);
    return align_size(lists + lists / 4 + 1024, 8 * (size_t)pieces->chunk) + saved;
}

/* The tile's count is TOO_MANY if its box has to be halved. */
static struct tile gather(struct worker *worker, order cut, pel_box box) {
    const struct draw_list *list = worker->list;
    struct tile tile = {worker, box,
                        .entries = scratch_take(worker, most_entries(list) * sizeof(struct entry))};
    size_t mark = worker->used;
    struct keyed *found = scratch_take(worker, most_found(list) * sizeof *found);
    tile.count = pel_gather(list, worker->space, cut, box, found, tile.entries);
    worker->used = mark;
    return tile;
}

static void compose(struct tile *tile, struct range range, pel_box box, bool direct);

static struct rows pixels_at(const struct tile *tile, pel_box box) {
    return rows_within(tile->pixels, tile->box, box);
}

static struct rows result_at(const struct tile *tile, pel_box box, bool direct) {
    return rows_within(direct ? tile->target : tile->pixels, tile->box, box);
}

static void finish(const struct tile *tile, pel_box box, bool direct) {
    if (direct) {
        tile->worker->kernels->copy(result_at(tile, box, true), pixels_at(tile, box), 0,
                                    box_width(box), box_height(box));
    }
}

static int split(const struct entry *entry, pel_box box, struct piece *pieces) {
    const struct look *look = &entry->item->look;
    return pel_shape_split(&look->shape, look->border_width, box_intersect(box, entry->box),
                           pieces);
}

static bool is_bracket(const struct entry *entry) {
    return entry->item->look.paint == PAINT_BRACKET;
}

/* Draws an item, or a bracket given by its second end, over what the tile holds. */
static void blend_piece(struct tile *tile, int32_t index, struct piece piece) {
    struct worker *worker = tile->worker;
    const struct entry *entry = &tile->entries[index];
    struct rows pixels = pixels_at(tile, piece.box);
    if (!is_bracket(entry) || piece.zone == ZONE_OUTSIDE) {
        pel_blend(worker, entry->item, piece, pixels);
        return;
    }
    struct range within = {entry->partner + 1, index};
    if (piece.zone == ZONE_INSIDE && entry->opacity == 255) {
        compose(tile, within, piece.box, false);
        return;
    }
    size_t mark = worker->used;
    struct rows before = scratch_pixels(worker, piece.box);
    worker->kernels->copy(before, pixels, 0, box_width(piece.box), box_height(piece.box));
    compose(tile, within, piece.box, false);
    pel_blend_bracket(worker, entry->item, entry->opacity, piece, before, pixels);
    worker->used = mark;
}

NEVER_INLINE void blend_posed(struct tile *tile, int32_t index, pel_box box) {
    const struct entry *entry = &tile->entries[index];
    struct posed_pieces pieces;
    pel_posed_pieces_init(&pieces, entry->item, box_intersect(box, entry->box));
    while (pel_posed_pieces_next(&pieces)) {
        blend_piece(tile, index, pieces.piece);
    }
}

static void blend_entry(struct tile *tile, int32_t index, pel_box box) {
    if (look_is_posed(&tile->entries[index].item->look)) {
        blend_posed(tile, index, box);
        return;
    }
    struct piece pieces[SHAPE_MAX_PIECES];
    int count = split(&tile->entries[index], box, pieces);
    for (int i = 0; i < count; i++) {
        blend_piece(tile, index, pieces[i]);
    }
}

/* The first end of a bracket whose second lies past the range has been entered, and is skipped. */
static void blend_range(struct tile *tile, struct range range, pel_box box) {
    for (int32_t index = range.first; index < range.end; index++) {
        int32_t partner = tile->entries[index].partner;
        if (partner < range.end) {
            index = partner;
            if (box_overlaps(tile->entries[index].box, box)) {
                blend_entry(tile, index, box);
            }
        }
    }
}

static void compose_around(struct tile *tile, struct range range, pel_box box, pel_box hole,
                           bool direct) {
    pel_box parts[4];
    int count = pel_box_subtract(box, hole, parts);
    for (int i = 0; i < count; i++) {
        compose(tile, range, parts[i], direct);
    }
}

static void blend_over_rest(struct tile *tile, struct range range, struct piece piece,
                            bool direct) {
    int32_t top = range.end - 1;
    compose(tile, (struct range){range.first, tile->entries[top].partner}, piece.box, false);
    blend_piece(tile, top, piece);
    finish(tile, piece.box, direct);
}

/* The piece is one of the range's last entry. */
static void compose_piece(struct tile *tile, struct range range, struct piece piece, bool direct) {
    const struct entry *top = &tile->entries[range.end - 1];
    const struct look *look = &top->item->look;
    if (piece.zone == ZONE_OUTSIDE && !top->item->details->shadow) {
        compose(tile, (struct range){range.first, top->partner}, piece.box, direct);
        return;
    }
    bool inside = piece.zone == ZONE_INSIDE;
    bool see_through =
        is_bracket(top) ? top->opacity == 255 : look->paint == PAINT_COLOR && look->color == 0;
    if (inside && see_through) {
        compose(tile, (struct range){range.first, range.end - 1}, piece.box, direct);
        return;
    }
    pel_box opaque = inside ? box_intersect(piece.box, look->opaque) : BOX_NONE;
    if (!box_empty(opaque)) {
        pel_paint(tile->worker, top->item, opaque, result_at(tile, opaque, direct));
    }
    pel_box parts[4];
    int count = pel_box_subtract(piece.box, opaque, parts);
    for (int i = 0; i < count; i++) {
        blend_over_rest(tile, range, (struct piece){parts[i], piece.zone}, direct);
    }
}

/* What lies below is composed piece by piece only if some piece can do without it. */
NEVER_INLINE void split_by_posed(struct tile *tile, struct range range, pel_box box, bool direct) {
    int32_t index = range.end - 1;
    const struct entry *top = &tile->entries[index];
    struct posed_pieces pieces;
    pel_posed_pieces_init(&pieces, top->item, box);
    if (is_bracket(top) || box_empty(top->item->look.opaque) || box_area(box) < LEAST_HIDDEN ||
        !pel_posed_pieces_have_inside(&pieces)) {
        compose(tile, (struct range){range.first, top->partner}, box, false);
        blend_entry(tile, index, box);
        finish(tile, box, direct);
        return;
    }
    while (pel_posed_pieces_next(&pieces)) {
        compose_piece(tile, range, pieces.piece, direct);
    }
}

static void split_by_top(struct tile *tile, struct range range, pel_box box, bool direct) {
    const struct entry *top = &tile->entries[range.end - 1];
    tile->depth++;
    compose_around(tile, (struct range){range.first, top->partner}, box, top->box, direct);
    struct piece pieces[SHAPE_MAX_PIECES];
    bool posed = look_is_posed(&top->item->look);
    int count = posed ? 0 : split(top, box, pieces);
    if (posed) {
        split_by_posed(tile, range, box_intersect(box, top->box), direct);
    }
    for (int i = 0; i < count; i++) {
        compose_piece(tile, range, pieces[i], direct);
    }
    tile->depth--;
}

static bool worth_splitting(const struct entry *entry, pel_box box) {
    const struct look *look = &entry->item->look;
    pel_box hidden = box_intersect(entry->box, box);
    if (!is_bracket(entry) || entry->opacity < 255) {
        hidden = box_intersect(hidden, look->opaque);
    }
    return box_equal(hidden, box) || box_area(hidden) >= LEAST_HIDDEN;
}

static void paint_ground(const struct worker *worker, pel_box box, struct rows dst) {
    const struct ground *ground = worker->list->ground;
    if (worker->space) {
        worker->kernels->fill(dst, 0, box_width(box), box_height(box));
    } else if (ground) {
        pel_load(worker->kernels, dst, &ground->buffer, box_move(box, -ground->x, -ground->y));
    } else {
        worker->kernels->fill(dst, worker->list->background, box_width(box), box_height(box));
    }
}

/* With `direct`, the result goes to the target; without, to the tile's pixels. */
static void compose(struct tile *tile, struct range range, pel_box box, bool direct) {
    if (direct && tile->depth >= DEEPEST_SPLIT) {
        compose(tile, range, box, false);
        finish(tile, box, true);
        return;
    }
    int32_t end = tile->depth < DEEPEST_SPLIT ? range.end : range.first;
    while (end > range.first) {
        const struct entry *entry = &tile->entries[end - 1];
        bool entered = entry->partner >= end;
        if (!entered && box_overlaps(entry->box, box) && (direct || worth_splitting(entry, box))) {
            break;
        }
        end = entered ? end - 1 : entry->partner;
    }
    if (end > range.first) {
        split_by_top(tile, (struct range){range.first, end}, box, direct);
    } else if (range.first == 0) {
        paint_ground(tile->worker, box, result_at(tile, box, direct));
    }
    if (!direct) {
        blend_range(tile, (struct range){end, range.end}, box);
    }
}

static struct rows borrowed(const struct tile *tile, order cut) {
    const struct ground *ground = tile->worker->list->ground;
    if (tile->count == 0 && ground && !tile->worker->space &&
        format_native(ground->buffer.format)) {
        return (struct rows){
            buffer_at(&ground->buffer, tile->box.x0 - ground->x, tile->box.y0 - ground->y),
            ground->buffer.stride};
    }
    const struct item *top = pel_topmost_item(tile->entries, tile->count);
    if (!top || !worker_opaque(tile->worker)) {
        return NO_MASK;
    }
    return pel_item_shows_alone(top, cut, tile->box) ? pel_image_in_place(top, tile->box) : NO_MASK;
}

static void compose_tile(struct worker *worker, order cut, pel_box box, struct rows dst);

/* Composes what has been gathered, and gives back the scratch from `mark` on. */
static void compose_gathered(struct tile *tile, order cut, size_t mark, struct rows dst) {
    if (tile->count != TOO_MANY) {
        tile->pixels = dst;
        compose(tile, (struct range){0, tile->count}, tile->box, false);
        tile->worker->used = mark;
        return;
    }
    tile->worker->used = mark;
    pel_box halves[2];
    box_halve(tile->box, halves);
    compose_tile(tile->worker, cut, halves[0], dst);
    compose_tile(tile->worker, cut, halves[1], rows_within(dst, tile->box, halves[1]));
}

static void compose_tile(struct worker *worker, order cut, pel_box box, struct rows dst) {
    size_t mark = worker->used;
    struct tile tile = gather(worker, cut, box);
    compose_gathered(&tile, cut, mark, dst);
}

struct rows pel_compose_or_borrow(struct worker *worker, order cut, pel_box box, struct rows dst) {
    size_t mark = worker->used;
    struct tile tile = gather(worker, cut, box);
    struct rows lent = borrowed(&tile, cut);
    if (lent.data) {
        worker->used = mark;
        return lent;
    }
    compose_gathered(&tile, cut, mark, dst);
    return dst;
}

void pel_compose(struct worker *worker, order cut, pel_box box, struct rows dst) {
    struct chunks tiles = pel_chunks_within(box, TILE_WIDTH, worker->pieces.tile);
    while (chunks_next(&tiles)) {
        compose_tile(worker, cut, tiles.box, rows_within(dst, box, tiles.box));
    }
}

void pel_compose_direct(struct worker *worker, pel_box box, struct rows target) {
    size_t mark = worker->used;
    struct rows pixels = scratch_pixels(worker, box);
    size_t after_pixels = worker->used;
    struct tile tile = gather(worker, ORDER_LAST, box);
    tile.pixels = pixels;
    tile.target = target;
    if (tile.count != TOO_MANY && tile.count <= MOST_DIRECT) {
        compose(&tile, (struct range){0, tile.count}, box, true);
    } else {
        compose_gathered(&tile, ORDER_LAST, after_pixels, pixels);
        finish(&tile, box, true);
    }
    worker->used = mark;
}
