/* The deck page of `pellucid demo`, without the libraries that paint its pictures. */
#ifndef CROSS_COUNT_PHONE_H
#define CROSS_COUNT_PHONE_H

#include "workload.h"

/* The deck slides under the glass bars; or they leave as a card grows to fill the screen. */
extern const struct engine phone_sliding, phone_opening;

#endif
