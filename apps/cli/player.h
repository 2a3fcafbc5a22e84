/* A scene file on a screen. */
#ifndef CLI_PLAYER_H
#define CLI_PLAYER_H

#include "screen.h"

#include "common/scene/scene_file.h"

struct player {
    struct scene_file *file;
    struct screen screen;
    struct output *stats; /* NULL without --stats */
};

/* With `keeps_alpha`, a translucent scene's default format has alpha. Finish the player even if
 * this fails. */
bool player_init(struct player *player, const struct options *options, bool keeps_alpha,
                 struct problem *problem);

/* Also takes a player of zeros. */
void player_finish(struct player *player);

/* Draws the scene as it is that many steps after the options' time. */
bool player_draw(struct player *player, size_t steps, struct problem *problem);

/* Gives the statistics file its name. */
bool player_commit(struct player *player, struct problem *problem);

#endif
