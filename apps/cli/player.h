/* A scene file on a screen. */
#ifndef CLI_PLAYER_H
#define CLI_PLAYER_H

#include "trace.h"

struct player {
    struct scene_file *file;
    struct screen screen;
    struct output *stats; /* NULL without --stats */
    struct trace trace;   /* without an output if there is no --trace */
    size_t loop_frames;   /* after which the scene starts again, while the frames' clock runs on */
};

/* With `keeps_alpha`, a translucent scene's default format has alpha. Finish the player even if
 * this fails. */
bool player_init(struct player *player, const struct options *options, bool keeps_alpha,
                 struct problem *problem);

/* Also takes a player of zeros. */
void player_finish(struct player *player);

/* A frame takes three steps: put the scene at its time, draw it, and add it to the statistics and
 * the trace. */
bool player_seek(struct player *player, struct problem *problem);
bool player_draw(struct player *player, struct problem *problem);
bool player_log(struct player *player, struct problem *problem);

/* Gives the statistics and the trace their names. */
bool player_commit(struct player *player, struct problem *problem);

#endif
