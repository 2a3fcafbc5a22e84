/* Circular doubly linked lists whose links live inside their elements. */
#ifndef PEL_BASE_LIST_H
#define PEL_BASE_LIST_H

#include <stdbool.h>
#include <stddef.h>

struct link {
    struct link *previous, *next;
};

#define CONTAINER_OF(pointer, type, member)                                                        \
    ((type *)(void *)((char *)(pointer) - offsetof(type, member)))

/* `at` must stay in the list during its turn. */
/* NOLINTNEXTLINE(bugprone-macro-parentheses): `at` is declared here. */
#define LIST_EACH(at, head) for (struct link *at = (head)->next; (at) != (head); (at) = (at)->next)

static inline void list_init(struct link *link) {
    link->previous = link;
    link->next = link;
}

static inline bool list_empty(const struct link *head) {
    return head->next == head;
}

/* Leaves the link on its own, so removing it twice is harmless. */
static inline void list_remove(struct link *link) {
    link->previous->next = link->next;
    link->next->previous = link->previous;
    list_init(link);
}

/* Takes `link` from wherever it is. Before a list's head is that list's end. */
static inline void list_move_before(struct link *place, struct link *link) {
    list_remove(link);
    link->previous = place->previous;
    link->next = place;
    place->previous->next = link;
    place->previous = link;
}

#endif
