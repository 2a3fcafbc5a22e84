#include "claims.h"
#include "commands.h"
#include "player.h"
#include "recorder.h"
#include "report.h"

static bool count_frames(const struct options *options, enum recording recording,
                         const struct scene_file *file, size_t *out, struct problem *problem) {
    const double whole =
        recording == RECORDING_WEBP ? options_frames_until(options, file->duration_ms) : 1;
    if (!options->frames && whole > MOST_FRAMES) {
        return FAIL(problem,
                    "%.1000s: %g ms is past the limit of %d frames; give --frames or --step",
                    file->name, file->duration_ms, MOST_FRAMES);
    }
    *out = options->frames ? options->frames : (size_t)whole;
    return true;
}

static bool record(struct player *player, struct recorder *recorder, size_t frames,
                   struct problem *problem) {
    const struct screen *screen = &player->screen;
    struct progress progress = progress_start("Rendering", frames);
    bool done = true;
    for (size_t i = 0; i < frames && done; i++) {
        done = player_seek(player, problem) && player_draw(player, problem) &&
               screen_check_quality(screen, problem) && player_log(player, problem) &&
               recorder_add(recorder, &screen->front, screen->options.step_ms, problem);
        progress_show(&progress, i + 1);
    }
    /* In this order, a full disk under any file leaves all as they were. */
    done = done && recorder_flush(recorder, problem) && player_commit(player, problem) &&
           recorder_commit(recorder, problem);
    progress_finish(&progress);
    return done;
}

enum exit_status run_render(const struct options *options, struct problem *problem) {
    enum recording recording = RECORDING_RAW;
    if (!recording_for(options->out, RECORDING_RAW, &recording, problem)) {
        return STATUS_USAGE;
    }
    const bool keeps_alpha = recording != RECORDING_RAW;
    struct player player;
    struct recorder *recorder = NULL;
    size_t frames = 0;
    if (player_init(&player, options, keeps_alpha, problem) &&
        count_frames(options, recording, player.file, &frames, problem) &&
        claims_check_frames(options, player.file, frames, problem)) {
        recorder = recorder_create(options->out, problem);
    }
    const bool done = recorder && record(&player, recorder, frames, problem);
    recorder_destroy(recorder);
    player_finish(&player);
    return done ? STATUS_DONE : STATUS_FAILED;
}
