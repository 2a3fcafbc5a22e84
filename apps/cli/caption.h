/* Text in the middle of a pane, at a size that fits and in a colour that can be read there. */
#ifndef CLI_CAPTION_H
#define CLI_CAPTION_H

#include "common/text.h"

enum {
    MOST_CAPTION_BYTES = 4096
};

struct caption {
    struct text text;
    pel_rect room; /* in pixels */
    float scale;
};

/* `pane` is in pixels. */
bool caption_fit(struct caption *caption, const struct picture *picture, const char *string,
                 pel_rect pane, float radius, struct problem *problem);

/* Picks black or white for the text, once the pane has been drawn. Returns the tint that the pane
 * still needs over it for a contrast of 4.5:1 at every pixel, which is clear if it needs none. */
pel_color caption_choose_ink(struct caption *caption, const struct picture *picture);

bool caption_draw(const struct caption *caption, const struct picture *picture,
                  struct problem *problem);

#endif
