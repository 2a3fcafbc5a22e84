/* Text nodes. */
#include "element.h"

#include "common/text.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    MOST_TEXT_BYTES = 65536,
    MOST_FONT_BYTES = 256,
    /* Past these, and LARGEST_FONT, text is drawn smaller and stretched. */
    LONGEST_SIDE = 32000,
    MOST_PIXELS = 64000000,
};

/* All that the pixels depend on and that time can change. */
struct look {
    float width, height, scale;
    pel_point phase; /* how far into its first pixel an unsnapped label starts */
    pel_color color;
};

struct label {
    char *string;
    char *font;
    struct text text;
    pel_image *image;
    struct look drawn;
};

struct label *label_create(void) {
    struct label *label = g_new0(struct label, 1);
    label->text = (struct text){.string = "", .color = {1, 1, 1, 1}};
    return label;
}

void label_destroy(struct label *label) {
    if (label) {
        g_free(label->string);
        g_free(label->font);
        g_free(label);
    }
}

static bool copy_string(const struct value *value, size_t most_bytes, char **out) {
    const char *string = NULL;
    if (!value_string(value, &string)) {
        return false;
    }
    if (strlen(string) > most_bytes) {
        return REFUSE(value, "past the limit of %zu bytes", most_bytes);
    }
    *out = g_strdup(string);
    return true;
}

static bool read_text(struct element *element, const struct value *value) {
    struct label *label = element->label;
    const bool done = copy_string(value, MOST_TEXT_BYTES, &label->string);
    label->text.string = label->string;
    return done;
}

static bool read_font(struct element *element, const struct value *value) {
    struct label *label = element->label;
    if (!copy_string(value, MOST_FONT_BYTES, &label->font)) {
        return false;
    }
    /* Pango would take all of it for a family's name if it had other spaces, or were CSS. */
    g_autofree char *typed = label->font;
    g_auto(GStrv) words = g_regex_split_simple("[\\h\\v]+", typed, 0, 0);
    label->font = g_strjoinv(" ", words);
    label->text.font = label->font;
    if (g_regex_match_simple("[0-9](px[ /][^ ]|(pt|r?em)\\b)", label->font, G_REGEX_CASELESS, 0)) {
        return REFUSE(value, "the size comes last and has no unit, as in \"Inter Bold 17\"");
    }
    const double size = font_size(label->font);
    return (size > 0 && size <= LARGEST_FONT) ||
           REFUSE(value, "the size must be above 0 and at most %d, not %g", LARGEST_FONT, size);
}

static pel_status set_text_color(struct element *element, struct setting setting) {
    element->label->text.color = setting.color;
    return PEL_OK;
}

static bool read_text_color(struct element *element, const struct value *value) {
    return color_read(element, value, set_text_color);
}

static pel_status set_align(struct element *element, struct setting setting) {
    element->label->text.align = (enum text_place)setting.choice;
    return PEL_OK;
}

static pel_status set_vertical_align(struct element *element, struct setting setting) {
    element->label->text.vertical_align = (enum text_place)setting.choice;
    return PEL_OK;
}

static const struct name align_names[] = {
    {"left", TEXT_START},
    {"center", TEXT_MIDDLE},
    {"right", TEXT_END},
    {0},
};

static const struct name vertical_align_names[] = {
    {"top", TEXT_START},
    {"middle", TEXT_MIDDLE},
    {"bottom", TEXT_END},
    {0},
};

const struct key text_keys[] = {
    {"text", .read = read_text},
    {"font", .read = read_font},
    {"color", KEY_COLOR, .apply = set_text_color, .read = read_text_color},
    {"align", KEY_NAME, .names = align_names, .apply = set_align},
    {"vertical_align", KEY_NAME, .names = vertical_align_names, .apply = set_vertical_align},
    {.members = content_keys},
};

static bool same_look(const struct look *a, const struct look *b) {
    return a->width == b->width && a->height == b->height && a->scale == b->scale &&
           a->phase.x == b->phase.x && a->phase.y == b->phase.y && a->color.r == b->color.r &&
           a->color.g == b->color.g && a->color.b == b->color.b && a->color.a == b->color.a;
}

/* A file of version 1 may hold such a character and has to open, so this is no error. */
static void warn_of_missing(const struct element *element, gunichar character) {
    struct scene_file *file = element->file;
    if (character && !file->warned_of_character) {
        file->warned_of_character = true;
        struct problem cause;
        text_blame_character(character, &cause);
        warn_user("%.1000s: line %u: %s", file->name, element->line, cause.text);
    }
}

static uint32_t pixels_along(float start, float length, bool snap) {
    return (uint32_t)fmaxf(snap ? roundf(length) : ceilf(start + length), 1);
}

/* An unsnapped label is drawn where it lies among the screen's pixels, and then cropped to its
 * rect. So it too is copied and never resampled. */
static bool draw(const struct element *element, const struct look *look, struct picture *picture,
                 struct problem *problem) {
    const struct label *label = element->label;
    const bool snap = element->snaps;
    const double width = look->width;
    const double height = look->height;
    double scale = fmin(look->scale, LARGEST_FONT / font_size(label->font));
    scale = fmin(scale, LONGEST_SIDE / fmax(width, height));
    scale = fmin(scale, sqrt(MOST_PIXELS / (width * height)));
    const pel_rect rect = {look->phase.x, look->phase.y, (float)(width * scale),
                           (float)(height * scale)};
    gunichar missing = 0;
    if (!picture_init(picture, pixels_along(rect.x, rect.width, snap),
                      pixels_along(rect.y, rect.height, snap), problem) ||
        !text_paint(picture, &label->text, rect, scale, snap, &missing, problem)) {
        return false;
    }
    warn_of_missing(element, missing);
    return snap || element->has_auto_color ||
           succeeded(pel_node_set_crop(element->node, rect), "place text", problem);
}

static pel_status attach(struct element *element, const struct picture *picture) {
    struct label *label = element->label;
    pel_status status =
        label->image ? PEL_OK : pel_image_create(element->file->scene, NULL, &label->image);
    if (status == PEL_OK) {
        status = (element->has_auto_color ? pel_node_set_mask : pel_node_set_image)(element->node,
                                                                                    label->image);
    }
    pel_pixels pixels = picture_pixels(picture);
    pixels.release = free;
    pixels.release_data = picture->bytes;
    return status == PEL_OK ? pel_image_attach(label->image, &pixels, NULL, 0) : status;
}

/* A length of whole device pixels keeps its size wherever its ends are snapped, so the text is
 * copied and never resampled. One that would round to nothing is left for the library, which gives
 * it a pixel. */
static void round_length(float *start, float *length, double scale) {
    /* Off an exact half pixel, where the error of a float could snap the ends different ways. */
    const double nudge = 1e-3;
    const double pixels = *length * scale;
    if (pixels >= 0.5 && pixels != round(pixels)) {
        *start += (float)(nudge / scale);
        *length = (float)(round(pixels) / scale);
    }
}

static bool redraw(struct element *element, const struct look *look, struct problem *problem) {
    struct picture picture;
    if (!draw(element, look, &picture, problem) ||
        !succeeded(attach(element, &picture), "show text", problem)) {
        picture_finish(&picture);
        return false;
    }
    element->label->drawn = *look;
    return true;
}

/* A mask cannot be cropped, so its rect grows to the whole pixels in which it was drawn. */
static void grow_to_pixels(float *start, float *length, float phase, float scale) {
    *start -= phase / scale;
    *length = (float)pixels_along(phase, *length * scale, false) / scale;
}

static pel_status erase(struct label *label) {
    const bool is_drawn = label->drawn.scale > 0;
    label->drawn = (struct look){0};
    return is_drawn ? pel_image_attach(label->image, NULL, NULL, 0) : PEL_OK;
}

static float fraction_of(double place) {
    return (float)(place - floor(place));
}

bool label_refresh(struct element *element, const struct space *space, bool shown,
                   struct problem *problem) {
    struct label *label = element->label;
    if (!shown) {
        return succeeded(erase(label), "hide text", problem);
    }
    pel_rect rect = element->rect;
    struct look look = {rect.width, rect.height, (float)space->scale, .color = label->text.color};
    if (element->snaps) {
        round_length(&rect.x, &rect.width, space->scale);
        round_length(&rect.y, &rect.height, space->scale);
    } else {
        look.phase = (pel_point){fraction_of(space->x + (rect.x * space->scale)),
                                 fraction_of(space->y + (rect.y * space->scale))};
    }
    if (!element->snaps && element->has_auto_color) {
        grow_to_pixels(&rect.x, &rect.width, look.phase.x, look.scale);
        grow_to_pixels(&rect.y, &rect.height, look.phase.y, look.scale);
    }
    return (same_look(&look, &label->drawn) || redraw(element, &look, problem)) &&
           succeeded(pel_node_set_rect(element->node, rect), "place text", problem);
}
