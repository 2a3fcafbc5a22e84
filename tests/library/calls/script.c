#include "script.h"

#include <float.h>

#include "../support/check.h"
#include "../support/video.h"

enum {
    LEAST_VIDEO_BYTE = 192,
    LEAST_WILD_BYTE = 250
};

static int read_byte(struct script *script) {
    if (script->left == 0) {
        return 0;
    }
    script->left--;
    return *script->bytes++;
}

int read_int(struct script *script, int least, int greatest) {
    return least + read_byte(script) % (greatest - least + 1);
}

bool read_one_in(struct script *script, int count) {
    return read_int(script, 1, count) == count;
}

static struct layout read_any_layout(struct script *script, bool video) {
    int kind = read_byte(script);
    struct layout layout = {.format = all_formats[kind % FORMAT_COUNT]};
    int bits = read_byte(script);
    layout.straight_alpha = (bits & 3) == 3;
    layout.bottom_up = (bits & 12) == 12;
    layout.padding = bits >> 5;
    kind -= LEAST_VIDEO_BYTE;
    return video && kind >= 0 && kind < VIDEO_LAYOUT_COUNT ? as_video(layout, kind) : layout;
}

struct layout read_layout(struct script *script) {
    return read_any_layout(script, false);
}

int read_enumerator(struct script *script, int least, int greatest) {
    const int wild[] = {least - 1, greatest + 1, -1, 32, INT32_MAX, INT32_MIN};
    int byte = read_byte(script);
    return byte < LEAST_WILD_BYTE ? least + byte % (greatest - least + 1)
                                  : wild[byte - LEAST_WILD_BYTE];
}

float read_number(struct script *script, float least, float greatest) {
    static const float wild[] = {NAN,  INFINITY, -INFINITY, FLT_MAX,  -FLT_MAX, FLT_MIN, 1e-42F,
                                 -0.F, -1,       1e-6F,     0.499F,   300,      1024,    16384,
                                 1e6F, -1e6F,    4194304,   -4194304, 2.2e9F,   1e19F,   -1e19F};
    int byte = read_byte(script);
    if (byte >= LEAST_WILD_BYTE) {
        return READ_ITEM(script, wild);
    }
    /* The ends of a range and whole numbers are where the fast paths are. */
    if (byte % 16 < 2) {
        return byte % 16 ? greatest : least;
    }
    float value = least + (greatest - least) * (float)byte / LEAST_WILD_BYTE;
    return byte % 2 && greatest - least > 4 ? roundf(value) : value;
}

float read_option(struct script *script, float least, float greatest) {
    return read_one_in(script, 4) ? read_number(script, least, greatest) : 0;
}

pel_point read_point(struct script *script, float least, float greatest) {
    float x = read_number(script, least, greatest);
    return (pel_point){x, read_number(script, least, greatest)};
}

pel_rect read_rect(struct script *script) {
    pel_point place = read_point(script, -SIDE / 8.F, SIDE * 0.625F);
    pel_point size = read_point(script, 1, SIDE);
    return (pel_rect){place.x, place.y, size.x, size.y};
}

static int32_t read_edge(struct script *script, int32_t from) {
    static const int32_t wild[] = {INT32_MIN, INT32_MAX, -1, 1 << 28, -(1 << 28), 0};
    int byte = read_byte(script);
    return byte < LEAST_WILD_BYTE ? from % SIDE + byte % SIDE : wild[byte - LEAST_WILD_BYTE];
}

pel_box read_box(struct script *script) {
    pel_box box;
    box.x0 = read_edge(script, -SIDE / 4);
    box.y0 = read_edge(script, -SIDE / 4);
    box.x1 = read_edge(script, box.x0);
    box.y1 = read_edge(script, box.y0);
    return box;
}

pel_color read_color(struct script *script) {
    int bits = read_byte(script);
    return (pel_color){(float)(bits & 7) / 7, (float)(bits >> 3 & 7) / 7, (float)(bits >> 6) / 3,
                       bits % 3 ? read_number(script, 0, 1) : 1};
}

int64_t read_time(struct script *script, int64_t now_ns) {
    static const int64_t wild[] = {INT64_MIN, INT64_MAX, INT64_MAX - 1, -1, 0, (int64_t)1 << 53};
    int byte = read_byte(script);
    return byte < LEAST_WILD_BYTE ? now_ns + (int64_t)(byte * byte - 400) * 4000
                                  : wild[byte - LEAST_WILD_BYTE];
}

static struct surface *read_any_surface(struct script *script, pel_box opaque, bool video) {
    int width = read_int(script, 1, 2 * SIDE);
    int height = read_int(script, 1, SIDE);
    struct surface *surface = surface_create(width, height, read_any_layout(script, video));
    surface_paint(surface, surface_box(surface), (uint32_t)width, opaque);
    return surface;
}

struct surface *read_screen(struct script *script) {
    return read_any_surface(script, (pel_box){0}, false);
}

struct surface *read_image(struct script *script, pel_box opaque) {
    return read_any_surface(script, opaque, true);
}
