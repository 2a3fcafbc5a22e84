/* The showcase: a 568x1232 phone screen with five pages under a tab bar. */
#ifndef DEMO_SHOWCASE_H
#define DEMO_SHOWCASE_H

#include "cli/show.h"

struct show *showcase_create(struct problem *problem);

#endif
