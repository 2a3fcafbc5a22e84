#include "shot.h"

#include <stdlib.h>

enum {
    TOLERANCE = 10,
    LARGEST_FILE = WIDTH * HEIGHT * 3 * 4 + 64
};

static const struct shot *load(struct shot *shot, char *storage, const char *path) {
    g_autofree char *file = NULL;
    size_t size = 0;
    assert_true(g_file_get_contents(path, &file, &size, NULL));
    assert_true(size > sizeof "P6" && size <= LARGEST_FILE);
    memcpy(storage, file, size);
    char *at = storage + strlen("P6");
    shot->width = (int)strtol(at, &at, 10);
    shot->height = (int)strtol(at, &at, 10);
    shot->bytes = (uint8_t *)storage + size - (size_t)shot->width * shot->height * 3;
    return shot;
}

static const char *take(const char *command) {
    assert_int_equal(run(command), 0);
    return session_path("shot.ppm");
}

const struct shot *shot_load(const char *path) {
    static struct shot shot;
    static char storage[LARGEST_FILE];
    return load(&shot, storage, path);
}

const struct shot *shoot(void) {
    return shot_load(take("grim -t ppm shot.ppm"));
}

const struct shot *shoot_with_cursor(void) {
    return shot_load(take("grim -c -t ppm shot.ppm"));
}

const struct shot *shoot_and_keep(void) {
    static struct shot shot;
    static char storage[LARGEST_FILE];
    return load(&shot, storage, take("grim -t ppm shot.ppm"));
}

uint32_t shot_pixel(const struct shot *shot, int x, int y) {
    if (x < 0 || y < 0 || x >= shot->width || y >= shot->height) {
        fail_msg("(%d, %d) is outside the screenshot", x, y);
    }
    const uint8_t *bytes = shot->bytes + ((size_t)y * shot->width + x) * 3;
    return (uint32_t)bytes[0] << 16 | (uint32_t)bytes[1] << 8 | bytes[2];
}

bool shot_has(const struct shot *shot, int x, int y, uint32_t color) {
    const uint32_t pixel = shot_pixel(shot, x, y);
    for (int shift = 0; shift < 24; shift += 8) {
        if (abs((int)(pixel >> shift & 0xff) - (int)(color >> shift & 0xff)) > TOLERANCE) {
            return false;
        }
    }
    return true;
}

size_t shot_count(const struct shot *shot, uint32_t color) {
    size_t count = 0;
    for (int y = 0; y < shot->height; y++) {
        for (int x = 0; x < shot->width; x++) {
            count += shot_has(shot, x, y, color);
        }
    }
    return count;
}

bool differs_from(const struct shot *kept, pel_rect rect) {
    const struct shot *shot = shoot();
    const int right = MIN((int)(rect.x + rect.width), kept->width);
    const int bottom = MIN((int)(rect.y + rect.height), kept->height);
    for (int y = MAX((int)rect.y, 0); y < bottom; y++) {
        for (int x = MAX((int)rect.x, 0); x < right; x++) {
            if (shot_pixel(kept, x, y) != shot_pixel(shot, x, y)) {
                return true;
            }
        }
    }
    return false;
}
