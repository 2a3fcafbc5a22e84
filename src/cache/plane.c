#include "cache/plane.h"

static pel_box cells_of(const struct plane *plane, pel_box texels) {
    int32_t bits = plane->cell_bits;
    return (pel_box){texels.x0 >> bits, texels.y0 >> bits, shift_up(texels.x1, bits),
                     shift_up(texels.y1, bits)};
}

static pel_box texels_of(const struct plane *plane, pel_box cells) {
    int32_t side = 1 << plane->cell_bits;
    pel_box texels = {cells.x0 * side, cells.y0 * side, cells.x1 * side, cells.y1 * side};
    return box_intersect(texels, recipe_box(&plane->recipe));
}

pel_box pel_plane_align(const struct plane *plane, pel_box box) {
    return texels_of(plane, cells_of(plane, box));
}

static size_t texel_bytes(const struct plane *plane, pel_box box) {
    return (size_t)window_pitch(box) * (size_t)box_height(box) * (size_t)plane->recipe.texel_bytes;
}

size_t pel_plane_bytes(const struct plane *plane, pel_box box) {
    /* Kernels address a texture with 32 bits. */
    if ((int64_t)window_pitch(box) * box_height(box) * plane->recipe.texel_bytes > INT32_MAX) {
        return SIZE_MAX;
    }
    return texel_bytes(plane, box) + (size_t)box_area(cells_of(plane, box));
}

static uint8_t *cell_at(const struct plane *plane, int32_t x, int32_t y) {
    pel_box cells = cells_of(plane, plane->window.box);
    return (uint8_t *)plane->window.memory.data + texel_bytes(plane, plane->window.box) +
           (ptrdiff_t)(y - cells.y0) * box_width(cells) + (x - cells.x0);
}

static void set_cells(struct plane *plane, pel_box cells, enum cell state) {
    for (int32_t y = cells.y0; y < cells.y1; y++) {
        memset(cell_at(plane, cells.x0, y), (int)state, (size_t)box_width(cells));
    }
}

struct window pel_plane_rehouse(struct plane *plane, struct window window, bool drawn) {
    struct plane before = *plane;
    plane->window = window;
    set_cells(plane, cells_of(plane, window.box), CELL_STALE);

    pel_box kept = box_intersect(before.window.box, window.box);
    pel_box cells = cells_of(plane, kept);
    /* A relief's maps of displacements come first, and then its maps of bytes. */
    int32_t total = drawn ? plane->recipe.texel_bytes : 0;
    int32_t wide = plane->recipe.kind == PLANE_RELIEF
                       ? relief_bytes_before(&plane->recipe.relief, MAP_EDGE)
                       : total;
    for (int32_t done = 0, bytes = 0; done < total; done += bytes) {
        bytes = done < wide ? min_int(total, 4) : 1;
        for (int32_t y = kept.y0; y < kept.y1; y++) {
            memcpy(plane_map_rows(plane, done, bytes, kept.x0, y).data,
                   plane_map_rows(&before, done, bytes, kept.x0, y).data,
                   (size_t)box_width(kept) * (size_t)bytes);
        }
    }
    for (int32_t y = cells.y0; y < cells.y1; y++) {
        memcpy(cell_at(plane, cells.x0, y), cell_at(&before, cells.x0, y),
               (size_t)box_width(cells));
    }
    return before.window;
}

void pel_plane_invalidate(struct plane *plane, pel_box texels) {
    set_cells(plane, cells_of(plane, box_intersect(texels, plane->window.box)), CELL_STALE);
}

bool pel_plane_valid(const struct plane *plane, int32_t x, int32_t y) {
    return *cell_at(plane, x >> plane->cell_bits, y >> plane->cell_bits) == CELL_VALID;
}

bool pel_plane_want(struct plane *plane, pel_box texels) {
    pel_box cells = cells_of(plane, box_intersect(texels, plane->window.box));
    int32_t width = box_width(cells);
    bool any = false;
    for (int32_t y = cells.y0; y < cells.y1; y++) {
        uint8_t *row = cell_at(plane, cells.x0, y);
        if (!memchr(row, CELL_STALE, (size_t)width)) {
            continue;
        }
        for (int32_t x = 0; x < width; x++) {
            row[x] = row[x] > CELL_WANTED ? row[x] : CELL_WANTED;
        }
        plane->wanted = box_union(plane->wanted, (pel_box){cells.x0, y, cells.x1, y + 1});
        any = true;
    }
    return any;
}

static int32_t wanted_run(const uint8_t *cells, int32_t most) {
    int32_t length = 0;
    while (length < most && cells[length] == CELL_WANTED) {
        length++;
    }
    return length;
}

bool pel_plane_take_wanted(struct plane *plane, pel_box *texels) {
    pel_box *area = &plane->wanted;
    for (; area->y0 < area->y1; area->y0++) {
        const uint8_t *row = cell_at(plane, area->x0, area->y0);
        const uint8_t *first = memchr(row, CELL_WANTED, (size_t)box_width(*area));
        if (!first) {
            continue;
        }
        int32_t x = area->x0 + (int32_t)(first - row);
        int32_t width = wanted_run(first, area->x1 - x);
        pel_box cells = {x, area->y0, x + width, area->y0 + 1};
        while (cells.y1 < area->y1 && wanted_run(cell_at(plane, x, cells.y1), width) == width) {
            cells.y1++;
        }
        set_cells(plane, cells, CELL_VALID);
        *texels = texels_of(plane, cells);
        return true;
    }
    *area = BOX_NONE;
    return false;
}
