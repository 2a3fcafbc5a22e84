/* Text in the middle of a pane, at a size that fits and in a colour that can be read there. */
#ifndef CLI_CAPTION_H
#define CLI_CAPTION_H

#include "common/image/picture.h"

enum {
    MOST_CAPTION_BYTES = 4096
};

/* The pane, in pixels, has been drawn. */
bool caption_draw(const struct picture *picture, const char *string, pel_rect pane, float radius,
                  struct problem *problem);

#endif
