/* Tells the event loop when a file is saved, without polling. */
#ifndef VIEWER_WATCH_H
#define VIEWER_WATCH_H

#include "common/problem.h"

struct watch;

/* Pushes an SDL_USEREVENT after each save, whether in place or by renaming. */
struct watch *watch_create(const char *path, struct problem *problem);

/* Takes NULL. */
void watch_destroy(struct watch *watch);

#endif
