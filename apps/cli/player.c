#include "player.h"

#include "report.h"

bool player_init(struct player *player, const struct options *options, bool keeps_alpha,
                 struct problem *problem) {
    *player = (struct player){.file = scene_file_load(options->scene, problem)};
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
    player->stats = options->stats ? output_open(options->stats, problem) : NULL;
    return player->stats || !options->stats;
}

void player_finish(struct player *player) {
    output_close(player->stats);
    screen_finish(&player->screen);
    scene_file_destroy(player->file);
    *player = (struct player){0};
}

bool player_draw(struct player *player, size_t steps, struct problem *problem) {
    struct screen *screen = &player->screen;
    const double time_ms = screen->options.time_ms + ((double)steps * screen->options.step_ms);
    return scene_file_seek(player->file, time_ms, problem) &&
           (screen_draw(screen, time_ms, problem) || FAIL_WITHIN(problem, player->file->name)) &&
           (!player->stats || report_stats(player->stats, &screen->stats, problem));
}

bool player_commit(struct player *player, struct problem *problem) {
    return !player->stats || output_commit(player->stats, problem);
}
