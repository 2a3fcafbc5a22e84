/* The stencils of paths, and what an edit of a path changes.
 *
 * A stencil lies in the cache as any field does. But its size is known only once it has been made,
 * and damage follows from it, so it is made as a frame is planned and not by a fill. */
#ifndef PEL_LIST_STENCILS_H
#define PEL_LIST_STENCILS_H

#include "list/draw_list.h"
#include "shape/stencil.h"

/* Makes `*holder` the plane of a path's stencil, which is made unless the cache has it. Returns
 * false if memory runs out. */
bool pel_bind_stencil(struct cache *cache, struct plane **holder, const struct field_key *key,
                      const struct path *path);

static inline const struct stencil *plane_stencil(const struct plane *plane) {
    return plane->window.memory.data;
}

struct record;
struct placed_node;

/* Comes before a node's items are patched. Returns true if its path, stroke or fill rule has
 * changed, and the list's `redrawn` now holds the pixels of its field that this changes. */
bool pel_compare_paths(struct draw_list *list, struct record *record,
                       const struct placed_node *placed);

/* Whether such an edit is all that sets two looks apart. */
bool pel_only_path_differs(const struct look *before, const struct look *after);

/* Records what `redrawn` changes of an item, within the part of it that is visible now. */
void pel_note_path_edit(struct draw_list *list, const struct item *item,
                        const struct placed_node *placed);

#endif
