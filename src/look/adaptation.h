/* Glass that turns light or dark with its backdrop, and the ink that suits a pane.
 *
 * Both are decided from the mean of the backdrop. A choice holds until the mean has gone well past
 * the point at which it was made, and then fades into the other. The first choice is made at once.
 */
#ifndef PEL_LOOK_ADAPTATION_H
#define PEL_LOOK_ADAPTATION_H

#include "look/look.h"

#define FADE_NS 200000000
#define BLACK_INK 0xff000000U
#define WHITE_INK 0xffffffffU

struct fade {
    int32_t elapsed; /* from 0 to FADE_NS */
    bool forward;
};

/* A pane's history. Zero is none. */
struct adaptation {
    bool known;           /* its backdrop has been measured */
    struct fade darkness; /* from light glass to dark */
    struct fade ink;      /* from black to white */
    int64_t now;
};

static inline bool fade_is_over(struct fade fade) {
    return fade.elapsed == (fade.forward ? FADE_NS : 0);
}

static inline bool adaptation_is_fading(const struct adaptation *adaptation) {
    return !fade_is_over(adaptation->darkness) || !fade_is_over(adaptation->ink);
}

/* Moves the fades on to a later time. A clock that has run backwards ends them. */
void pel_adaptation_advance(struct adaptation *adaptation, int64_t now);

/* Makes the choices, from the mean of the backdrop. */
void pel_adaptation_observe(struct adaptation *adaptation, const struct material *material,
                            uint32_t mean);

/* Sets the tone of a material that adapts, once that is known. */
void pel_adaptation_apply(const struct adaptation *adaptation, struct material *material);

/* From 0 for light glass to 1 for dark. */
float pel_adaptation_darkness(const struct adaptation *adaptation);

uint32_t pel_adaptation_ink(const struct adaptation *adaptation);

/* Black or white, whichever has more contrast with an opaque colour. */
uint32_t pel_ink_on(uint32_t color);

#endif
