/* The scene of `pellucid demo`, node for node, without the libraries that paint its pictures. */
#ifndef CROSS_COUNT_PHONE_H
#define CROSS_COUNT_PHONE_H

#include "workload.h"

/* The deck slides under the dock; or a card grows toward the whole screen. */
extern const struct engine phone_sliding, phone_opening;

#endif
