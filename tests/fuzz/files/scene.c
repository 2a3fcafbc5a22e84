/* Any bytes as a scene file give a message that names the file, or a scene that plays. */
#include "../fuzz.h"
#include "scratch.h"

#include "common/scene/scene_file.h"

#include <pellucid/pellucid.h>

#include <string.h>

enum {
    SIDE = 32
};

/* Those that the seeds name. */
static void write_images(void) {
    static const char *const sources[] = {"photo.jpg", "mask.png"};
    static bool written;
    for (size_t i = 0; i < G_N_ELEMENTS(sources) && !written; i++) {
        g_autofree char *path = g_build_filename(SCENES, sources[i], NULL);
        g_autofree char *data = NULL;
        gsize size = 0;
        REQUIRE(g_file_get_contents(path, &data, &size, NULL));
        scratch_write(sources[i], data, size);
    }
    written = true;
}

static void play(struct scene_file *file) {
    static uint32_t screen[SIDE * SIDE];
    const pel_pixels target = {.struct_size = sizeof target,
                               .data = screen,
                               .width = SIDE,
                               .height = SIDE,
                               .format = PEL_FORMAT_ARGB8888};
    const pel_renderer_options options = {
        .struct_size = sizeof options, .width = SIDE, .height = SIDE, .scale = file->scale};
    pel_renderer *renderer = NULL;
    REQUIRE(pel_renderer_create(file->scene, &options, &renderer) == PEL_OK);
    /* Seven tenths of the way is where a spring overshoots. */
    const double times[] = {file->duration_ms * 0.7, -1};
    for (uint32_t i = 0; i < G_N_ELEMENTS(times); i++) {
        struct problem problem = {{0}};
        pel_frame *frame = NULL;
        if (!scene_file_seek(file, times[i], &problem)) {
            /* What comes into view may be no image, or a character that no font has. */
            REQUIRE(g_str_has_prefix(problem.text, file->name));
            REQUIRE(strstr(problem.text, "not a PNG") || strstr(problem.text, "no installed font"));
            break;
        }
        REQUIRE(pel_frame_begin(renderer, i, i, &frame) == PEL_OK);
        REQUIRE(pel_frame_draw(frame, &target, 0, 0) == PEL_OK);
        pel_frame_end(frame, true);
    }
    pel_renderer_destroy(renderer);
}

/* A slash after the first quote could name a file outside the scratch folder. */
static bool could_stray(const uint8_t *data, size_t size) {
    bool quoted = false;
    for (size_t i = 0; i < size; i++) {
        quoted = quoted || data[i] == '"';
        if (quoted && data[i] == '/') {
            return true;
        }
    }
    return false;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (could_stray(data, size)) {
        return 0;
    }
    write_images();
    const char *path = scratch_write("scene.json", data, size);
    struct problem problem = {{0}};
    struct scene_file *file = scene_file_load(path, &problem);
    if (file) {
        REQUIRE(file->width > 0 && file->width <= PEL_MAX_OUTPUT_SIDE);
        REQUIRE(file->height > 0 && file->height <= PEL_MAX_OUTPUT_SIDE);
        play(file);
        scene_file_destroy(file);
    } else {
        REQUIRE(g_str_has_prefix(problem.text, path) && strlen(problem.text) > strlen(path) + 2);
    }
    return 0;
}
