#include "player.h"

#include "report.h"
#include "statistics.h"

static bool open_if_named(const char *path, struct output **out, struct problem *problem) {
    *out = path ? output_open(path, problem) : NULL;
    return *out || !path;
}

bool player_init(struct player *player, const struct options *options, bool keeps_alpha,
                 struct problem *problem) {
    *player =
        (struct player){.file = scene_file_load(options->input, problem), .loop_frames = SIZE_MAX};
    const struct scene_file *file = player->file;
    if (!file) {
        return false;
    }
    struct options chosen = *options;
    if (!chosen.format && keeps_alpha && file->translucent) {
        chosen.format = PEL_FORMAT_ARGB8888;
    }
    if (!screen_init(&player->screen, file->scene, file->width, file->height, file->scale, &chosen,
                     problem)) {
        return FAIL_WITHIN(problem, file->name);
    }
    return open_if_named(options->stats, &player->stats, problem) &&
           open_if_named(options->trace, &player->trace.output, problem);
}

void player_finish(struct player *player) {
    output_close(player->stats);
    output_close(player->trace.output);
    screen_finish(&player->screen);
    scene_file_destroy(player->file);
    *player = (struct player){0};
}

static double time_after(const struct options *options, uint64_t steps) {
    return options->time_ms + ((double)steps * options->step_ms);
}

bool player_seek(struct player *player, struct problem *problem) {
    const uint64_t steps = player->screen.frames_drawn % player->loop_frames;
    return scene_file_seek(player->file, time_after(&player->screen.options, steps), problem);
}

bool player_draw(struct player *player, struct problem *problem) {
    struct screen *screen = &player->screen;
    return screen_draw(screen, time_after(&screen->options, screen->frames_drawn), problem) ||
           FAIL_WITHIN(problem, player->file->name);
}

bool player_log(struct player *player, struct problem *problem) {
    const struct screen *screen = &player->screen;
    return (!player->stats ||
            report_line(player->stats, statistics_json(screen, player->file), problem)) &&
           (!player->trace.output || trace_add(&player->trace, screen, player->file, problem));
}

bool player_commit(struct player *player, struct problem *problem) {
    struct output *trace = player->trace.output;
    return (!trace || (trace_end(&player->trace, problem) && output_flush(trace, problem))) &&
           (!player->stats || output_commit(player->stats, problem)) &&
           (!trace || output_commit(trace, problem));
}
