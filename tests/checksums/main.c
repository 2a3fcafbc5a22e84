/* Compares the checksums of whole frames, from every usable set of kernels, with stored ones.
 * With --print, it writes the scalar kernels' instead, and with --threads it draws on several. It
 * needs only libc, to run on any CPU. */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "stage.h"

enum {
    LINE_SIZE = 80
};

struct target {
    const char *name;
    pel_format format;
    bool straight_alpha;
    pel_transform transform;
};

static const struct target plain_target = {"", PEL_FORMAT_XRGB8888, false, PEL_TRANSFORM_NORMAL};
static const struct target targets[] = {
    {"xrgb8888", .format = PEL_FORMAT_XRGB8888},
    {"argb8888", .format = PEL_FORMAT_ARGB8888},
    {"xbgr8888", .format = PEL_FORMAT_XBGR8888},
    {"abgr8888", .format = PEL_FORMAT_ABGR8888},
    {"straight", .format = PEL_FORMAT_ARGB8888, .straight_alpha = true},
    {"rgb888", .format = PEL_FORMAT_RGB888},
    {"bgr888", .format = PEL_FORMAT_BGR888},
    {"rgb565", .format = PEL_FORMAT_RGB565},
    {"rgb565-be", .format = PEL_FORMAT_RGB565_BE},
    {"a8", .format = PEL_FORMAT_A8},
    {"rgb565-90", .format = PEL_FORMAT_RGB565, .transform = PEL_TRANSFORM_90},
    {"rgb565-180", .format = PEL_FORMAT_RGB565, .transform = PEL_TRANSFORM_180},
    {"argb8888-270", .format = PEL_FORMAT_ARGB8888, .transform = PEL_TRANSFORM_270},
};

/* A blur, if it has no preset. */
struct lean_pane {
    struct target target;
    pel_preset preset;
    float sigma;
};

static const struct lean_pane lean_panes[] = {
    {{"blur-1", .format = PEL_FORMAT_RGB565_BE}, .sigma = 1},
    {{"blur-3", .format = PEL_FORMAT_RGB565}, .sigma = 3},
    {{"blur-12", .format = PEL_FORMAT_RGB565_BE}, .sigma = 12},
    {{"regular", .format = PEL_FORMAT_RGB565_BE}, .preset = PEL_PRESET_REGULAR},
    {{"regular-dark", .format = PEL_FORMAT_XRGB8888}, .preset = PEL_PRESET_REGULAR_DARK},
    {{"clear", .format = PEL_FORMAT_RGB565_BE}, .preset = PEL_PRESET_CLEAR},
    {{"chrome", .format = PEL_FORMAT_RGB565}, .preset = PEL_PRESET_CHROME},
    {{"thick", .format = PEL_FORMAT_RGB565}, .preset = PEL_PRESET_THICK},
    {{"lens", .format = PEL_FORMAT_RGB565}, .preset = PEL_PRESET_LENS},
    {{"auto", .format = PEL_FORMAT_RGB565}, .preset = PEL_PRESET_AUTO},
};

struct run {
    const char *isa;
    uint32_t threads;
    FILE *stored; /* NULL to print */
    int passed, failed;
};

/* FNV-1a */
static uint64_t checksum(const uint8_t *bytes, size_t size) {
    uint64_t hash = 0xcbf29ce484222325U;
    for (size_t i = 0; i < size; i++) {
        hash = (hash ^ bytes[i]) * 0x100000001b3U;
    }
    return hash;
}

/* Over the frame, as a host with no scene would: a capsule, and a pane that passes two edges. */
static void draw_lean(const pel_pixels *pixels, const struct lean_pane *pane, const char *isa) {
    const pel_context_options options = {sizeof options, .isa = isa};
    pel_context *context = NULL;
    MUST(pel_context_create(&options, &context));
    pel_drawing drawing = {
        sizeof drawing,       {30, 41, 200, 56},       28,          .preset = pane->preset,
        .sigma = pane->sigma, .press_point = {50, 20}, .lean = true};
    for (int second = 0; second < 2; second++) {
        MUST((pane->preset ? pel_glass : pel_blur)(context, pixels, &drawing));
        drawing.rect = (pel_rect){170.25F, 120.5F, 140, 90};
        drawing.no_snap = true;
        drawing.press = 0.75F;
        drawing.transparency = 0.125F;
    }
    pel_context_destroy(context);
}

/* `lean` may be NULL. */
static uint64_t draw(const struct scene *scene, const struct target *target,
                     const struct lean_pane *lean, const struct run *run) {
    static _Alignas(uint32_t) uint8_t bytes[STAGE_WIDTH * STAGE_HEIGHT * 4];
    memset(bytes, 0, sizeof bytes);
    bool turned = target->transform % 2 == 1;
    pel_pixels pixels = {.struct_size = sizeof pixels,
                         .data = bytes,
                         .width = turned ? STAGE_HEIGHT : STAGE_WIDTH,
                         .height = turned ? STAGE_WIDTH : STAGE_HEIGHT,
                         .format = target->format,
                         .straight_alpha = target->straight_alpha};
    pel_renderer_options options = {.struct_size = sizeof options,
                                    .width = STAGE_WIDTH,
                                    .height = STAGE_HEIGHT,
                                    .transform = target->transform,
                                    .threads = run->threads,
                                    .isa = run->isa};
    struct stage stage = stage_create();
    scene->build(&stage, scene->variant);
    pel_renderer *renderer = NULL;
    pel_frame *frame = NULL;
    MUST(pel_renderer_create(stage.scene, &options, &renderer));
    MUST(pel_frame_begin(renderer, 0, 0, &frame));
    MUST(pel_frame_draw(frame, &pixels, 0, 0));
    pel_frame_end(frame, true);
    pel_renderer_destroy(renderer);
    pel_scene_destroy(stage.scene);
    if (lean) {
        draw_lean(&pixels, lean, run->isa);
    }
    return checksum(bytes, sizeof bytes);
}

static bool read_line(char line[LINE_SIZE], FILE *file) {
    return !feof(file) && !ferror(file) && fgets(line, LINE_SIZE, file);
}

static void check(struct run *run, const struct scene *scene, const struct target *target,
                  const struct lean_pane *lean) {
    char drawn[LINE_SIZE];
    char stored[LINE_SIZE] = "nothing\n";
    snprintf(drawn, sizeof drawn, "%016" PRIx64 " %s%s\n", draw(scene, target, lean, run),
             scene->name, target->name);
    if (!run->stored) {
        fputs(drawn, stdout);
    } else if (read_line(stored, run->stored) && strcmp(drawn, stored) == 0) {
        run->passed++;
    } else {
        printf("FAILED with %s:\n  drawn  %s  stored %s", run->isa, drawn, stored);
        run->failed++;
    }
}

static void check_all(struct run *run) {
    const struct scene translucent = {"target/", build_translucent, 0};
    for (const struct scene *scene = scenes; scene->name; scene++) {
        check(run, scene, &plain_target, NULL);
    }
    for (size_t i = 0; i < COUNT_OF(targets); i++) {
        check(run, &translucent, &targets[i], NULL);
    }
    const struct scene cards = {"lean/", build_cards, PEL_FORMAT_XRGB8888};
    for (size_t i = 0; i < COUNT_OF(lean_panes); i++) {
        check(run, &cards, &lean_panes[i].target, &lean_panes[i]);
    }
}

/* A test on an emulated CPU names the kernels that it means to reach. */
static bool best_is(const char *name) {
    size_t best = 0;
    while (pel_isa_name(best + 1)) {
        best++;
    }
    if (strcmp(pel_isa_name(best), name) != 0) {
        printf("FAILED: the best kernels here are %s, not %s\n", pel_isa_name(best), name);
        return false;
    }
    return true;
}

int main(int argc, char **argv) {
    struct run run = {.isa = pel_isa_name(0)};
    if (argc == 2 && strcmp(argv[1], "--print") == 0) {
        check_all(&run);
        return fflush(stdout) == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
    }
    if (argc > 1 && strcmp(argv[1], "--threads") == 0) {
        run.threads = 4;
        argc--;
        argv++;
    }
    if (argc != 2 && argc != 3) {
        fprintf(stderr, "usage: check-frames --print | [--threads] CHECKSUMS [BEST_KERNELS]\n");
        return EXIT_FAILURE;
    }
    run.failed = argc == 3 && !best_is(argv[2]);
    for (size_t i = 0; (run.isa = pel_isa_name(i)); i++) {
        run.stored = fopen(argv[1], "r");
        if (!run.stored) {
            perror(argv[1]);
            return EXIT_FAILURE;
        }
        check_all(&run);
        fclose(run.stored);
    }
    printf("%d passed, %d failed\n", run.passed, run.failed);
    if (run.failed) {
        puts("If the pictures were meant to change, run ./dev checksums.");
    }
    return run.failed ? EXIT_FAILURE : EXIT_SUCCESS;
}
