/* The card deck: an app switcher as a state machine of ids, geometry and timestamps.
 *
 * It owns no nodes. Give it touches and commands; before each frame call pel_deck_update, and put
 * your own nodes where pel_deck_card says. It calls nothing back: after any call, look at
 * pel_deck_state's `focus` and at pel_deck_take_close_request.
 *
 * Lengths are logical units. Times are nanoseconds on one clock, that of pel_frame_begin. Touches
 * should carry the device's own timestamps, and may be older than the last update. Only
 * pel_deck_create allocates.
 */
#ifndef PELLUCID_DECK_H
#define PELLUCID_DECK_H

#include <pellucid/renderer.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct pel_deck pel_deck;

/* The caller's name for a card, such as a pointer. 0 means none. */
typedef uint64_t pel_card_id;

#define PEL_MAX_CARDS 4096 /* the greatest `capacity` */

typedef enum pel_deck_layout {
    PEL_DECK_ROW = 0,       /* side by side */
    PEL_DECK_COVER_FLOW = 1 /* the middle card faces the viewer; the rest are tilted behind it */
} pel_deck_layout;

/* Each comment ends with the default. Where it begins with `*`, a negative value asks for 0. */
typedef struct pel_deck_options {
    size_t struct_size;
    const pel_allocator *allocator; /* default: malloc and free */
    float width, height;            /* of the panel, from 1 to a million; required */
    float scale;                    /* device pixels per logical unit; default 1 */
    uint32_t capacity;              /* the most cards that it will hold; default 64 */
    float card_scale;               /* a card's share of the panel's sides, 0.1 to 0.99; 0.8 */
    float gap;                      /* * between cards; 10 */
    float radius;                   /* * of a card in the deck; 26 */
    float title_height;             /* * cut to the room above a card; 56 */
    float edge;                     /* * the strip at the bottom where a swipe may start; 48 */
    float enter_distance;           /* the swipe that opens the deck or switches card; 72 */
    float slop;                     /* * the travel before a touch is a drag; 12 */
    float resistance;               /* the share of a drag followed past the ends, to 1; 0.35 */
    float fling_ms;                 /* * a fling goes as far as its speed would in this; 167 */
    float speed_window_ms;          /* speed is measured over this; 120 */
    float pause_ms;                 /* a finger still for this long has no speed; 80 */
    float expand_ms;                /* the spring of a growing card, as in spring.h; 160 */
    float settle_ms;                /* the spring of all else; 420 */
    float close_distance;           /* a throw that closes goes this far upward; 120 */
    float close_speed;              /* and ends at this many units per millisecond; 0.4 */
    float close_wait_ms;            /* a card that is not removed returns after this; 1500 */
    pel_deck_layout layout;         /* a row. In a cover-flow, `card_scale` defaults to 0.5 */
    float stack_step;               /* between tilted cards, in card widths, 0.02 to 0.5; 0.14 */
} pel_deck_options;
#define PEL_DECK_OPTIONS(...) PEL_INIT(pel_deck_options, __VA_ARGS__)

/* With no cards. */
PEL_API pel_status pel_deck_create(const pel_deck_options *options, pel_deck **out);
PEL_API void pel_deck_destroy(pel_deck *deck);

/* Replaces every option but `allocator` and `capacity`, which are ignored, and keeps the cards. If
 * anything differs, the gesture ends without effect and all is at once where it was heading. */
PEL_API pel_status pel_deck_set_options(pel_deck *deck, const pel_deck_options *options);

/* The same for these three options alone: for a rotation or a new output. */
PEL_API pel_status pel_deck_set_panel(pel_deck *deck, float width, float height, float scale);

/* True: cards still follow a finger, but otherwise jump, and ask for no frames to animate. */
PEL_API pel_status pel_deck_set_reduced_motion(pel_deck *deck, bool reduced);

/* Cards */

/* Adds a card at the right-hand end. The first fills the panel; to show a later one, activate it.
 * An id of 0 or one already there is PEL_ERROR_ARGUMENT; past the capacity is PEL_ERROR_LIMIT. */
PEL_API pel_status pel_deck_add(pel_deck *deck, int64_t time_ns, pel_card_id id);

/* May come at any moment. A neighbour takes its place, and a gesture that held it ends. */
PEL_API pel_status pel_deck_remove(pel_deck *deck, int64_t time_ns, pel_card_id id);

/* A card whose client should now be asked to close, each once; then 0. The deck removes nothing
 * by itself. */
PEL_API pel_card_id pel_deck_take_close_request(pel_deck *deck);

/* Touches */

/* A mouse with its button down is a touch too. Offer every one that is not for your own chrome.
 * `touch` is any number that tells it from others, and `point` is from the panel's corner.
 *
 * `taken`, if not NULL, says whether the touch is the deck's; if not, it is for the card with the
 * focus. A touch in the bottom edge is taken only once it has moved past the slop, so that taps
 * there still reach the client: cancel it for the client then. Once taken, a touch stays so until
 * it lifts; one whose coming down was not offered is never taken. A second finger ends the gesture,
 * and both are then ignored. */
PEL_API pel_status pel_deck_touch_down(pel_deck *deck, int64_t time_ns, int32_t touch,
                                       pel_point point, bool *taken);
PEL_API pel_status pel_deck_touch_move(pel_deck *deck, int64_t time_ns, int32_t touch,
                                       pel_point point, bool *taken);
PEL_API pel_status pel_deck_touch_up(pel_deck *deck, int64_t time_ns, int32_t touch);

/* For cancelled touches, or an output that went away. The gesture ends without effect, thrown
 * cards return, and the deck settles fully open or fully closed. */
PEL_API pel_status pel_deck_cancel(pel_deck *deck, int64_t time_ns);

/* Commands */

/* These are for keys, wheels and buttons. Each ends any gesture first. One that has nothing to do,
 * such as any on an empty deck, is PEL_OK. */

/* Opens the deck on the current card. */
PEL_API pel_status pel_deck_enter(pel_deck *deck, int64_t time_ns);

/* Leaves the deck for the card that it was entered from, or the current one if that has gone. */
PEL_API pel_status pel_deck_back(pel_deck *deck, int64_t time_ns);

/* Makes a neighbour current, in the deck or out of it. They stop at the ends. */
PEL_API pel_status pel_deck_next(pel_deck *deck, int64_t time_ns);
PEL_API pel_status pel_deck_previous(pel_deck *deck, int64_t time_ns);

/* As a tap on the card, and as a throw of it. An id of 0 means the current card. */
PEL_API pel_status pel_deck_activate(pel_deck *deck, int64_t time_ns, pel_card_id id);
PEL_API pel_status pel_deck_close(pel_deck *deck, int64_t time_ns, pel_card_id id);

/* Frames */

/* Moves on to this time. The deck's clock never goes back. */
PEL_API pel_status pel_deck_update(pel_deck *deck, int64_t time_ns);

/* When to update next: PEL_DUE_NOW after a change or while a spring moves, the time at which a
 * thrown card returns, or PEL_DUE_NEVER. A finger that is held still asks for no frames. */
PEL_API int64_t pel_deck_next_due(const pel_deck *deck);

typedef enum pel_deck_mode {
    PEL_DECK_NORMAL = 0,    /* the current card fills the panel, or there are no cards */
    PEL_DECK_ENTERING = 1,  /* a swipe from the edge, or the shrinking that opens the deck */
    PEL_DECK_OPEN = 2,      /* at rest, or coasting */
    PEL_DECK_DRAGGING = 3,  /* a finger slides the deck or lifts a card */
    PEL_DECK_EXPANDING = 4, /* the current card is on its way to filling the panel */
    PEL_DECK_CLOSING = 5    /* open, and waiting for a thrown card to be removed */
} pel_deck_mode;

/* "normal", "entering", "deck", "dragging", "expanding" or "closing"; otherwise NULL. */
PEL_API const char *pel_deck_mode_name(pel_deck_mode mode);

typedef struct pel_deck_state {
    size_t struct_size;
    pel_deck_mode mode;
    uint32_t count;
    float openness;      /* 0 with a card at full size, 1 in the deck: for fading chrome */
    bool moving;         /* under a finger or a spring: for pel_node_set_moving */
    pel_card_id current; /* in the middle, or heading there; 0 only if there are no cards */
    pel_card_id focus;   /* gets input: the current card, but 0 from opening until it has grown */
} pel_deck_state;
#define PEL_DECK_STATE(...) PEL_INIT(pel_deck_state, __VA_ARGS__)

/* As of the last update, or of any later call that took a time. */
PEL_API pel_status pel_deck_describe(const pel_deck *deck, pel_deck_state *out);

typedef struct pel_card {
    size_t struct_size;
    bool visible;  /* some of it is on the panel */
    bool closing;  /* thrown, and not yet returned */
    pel_rect rect; /* on whole device pixels, and of one size for as long as the deck only slides */
    float scale;   /* the least at which a whole panel covers `rect`: for pel_node_set_scale */
    float radius;  /* goes to 0 as it fills the panel */
    pel_rect title; /* the room for one, above `rect` */
    float title_opacity;
    pel_card_id id;
    float matrix[9]; /* turns `rect` about its middle: for pel_node_set_matrix */
    uint32_t index;  /* from the left */
} pel_card;
#define PEL_CARD(...) PEL_INIT(pel_card, __VA_ARGS__)

/* The cards run from left to right, and `index` is below the state's `count`. */
PEL_API pel_status pel_deck_card(const pel_deck *deck, uint32_t index, pel_card *out);

/* The same cards from the back to the front, which is the order to paint a cover-flow in. In a row,
 * where none overlap, it is the order of pel_deck_card. */
PEL_API pel_status pel_deck_card_from_back(const pel_deck *deck, uint32_t rank, pel_card *out);

#ifdef __cplusplus
}
#endif

#endif
