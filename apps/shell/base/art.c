#include "art.h"

bool picture_open(struct picture *picture, const char *path, struct problem *problem) {
    if (g_file_test(path, G_FILE_TEST_EXISTS) && !g_file_test(path, G_FILE_TEST_IS_REGULAR)) {
        return FAIL(problem, "%s: not a plain file", path);
    }
    return picture_load(picture, path, PEL_MAX_IMAGE_SIDE, problem) || FAIL_WITHIN(problem, path);
}

bool picture_from_bytes(struct picture *picture, const void *bytes, size_t size,
                        struct problem *problem) {
    FILE *stream = fmemopen((void *)bytes, size, "rb");
    if (!stream) {
        return FAIL(problem, "not enough memory");
    }
    const bool done = picture_read(picture, stream, problem);
    fclose(stream);
    return done;
}

char *initial_of(const char *name) {
    const gunichar first = g_utf8_get_char_validated(name, -1);
    char bytes[8] = {0};
    g_unichar_to_utf8(g_unichar_validate(first) && first ? g_unichar_toupper(first) : '?', bytes);
    return g_strdup(bytes);
}

pel_color color_for(const char *name) {
    static const pel_color colors[] = {
        {0.1F, 0.5F, 0.95F, 1},   {0.45F, 0.35F, 0.92F, 1}, {0.9F, 0.3F, 0.4F, 1},
        {0.93F, 0.52F, 0.12F, 1}, {0.13F, 0.65F, 0.4F, 1},  {0.08F, 0.6F, 0.7F, 1},
        {0.75F, 0.3F, 0.75F, 1},
    };
    return colors[g_str_hash(name) % G_N_ELEMENTS(colors)];
}
