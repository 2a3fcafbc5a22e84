/* Lengths that are past what the library draws. A file of version 1 may hold them and has to open,
 * so they get a warning and not an error. */
#include "element.h"

#include "common/style_lengths.h"

#include <math.h>

/* Glass takes from the themes around it what its own style leaves out. */
static float longest_of_glass(const struct element *glass) {
    float longest = 0;
    bool styled = false;
    for (const struct element *at = glass; at; at = at->parent) {
        longest = fmaxf(longest, style_longest_length(at->style));
        styled = styled || at->style;
    }
    return styled ? longest : glass->file->longest_of_plain_glass;
}

static float longest_length(const struct element *element) {
    const float shadow = element->has_shadow ? element->shadow.sigma : 0;
    float own = 0;
    if (element->type == ELEMENT_GLASS) {
        own = longest_of_glass(element);
    } else if (element->type == ELEMENT_BLUR && element->style) {
        pel_style_number(element->style, PEL_STYLE_BLUR, &own);
    } else if (element->type == ELEMENT_GROUP) {
        own = element->merge * element->scale;
    }
    return fmaxf(fmaxf(shadow, own), element->content_blur);
}

pel_status overlong_prepare(struct scene_file *file) {
    pel_style *regular = NULL;
    const pel_status status = pel_style_create(file->scene, PEL_PRESET_REGULAR, &regular);
    file->longest_of_plain_glass = style_longest_length(regular);
    pel_style_destroy(regular);
    return status;
}

void overlong_warn(const struct element *element, double scale) {
    struct scene_file *file = element->file;
    const double pixels = round(longest_length(element) * scale);
    if (pixels > LONGEST_STYLE_PIXELS && !file->warned_of_length) {
        file->warned_of_length = true;
        warn_user("%.1000s: line %u: a sigma or other length of %.0f device pixels is past the "
                  "limit, and is drawn as %d",
                  file->name, element->line, pixels, LONGEST_STYLE_PIXELS);
    }
}
