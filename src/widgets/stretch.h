/* How a lens deforms as it travels. Like a drop of water, it lengthens with its speed, and when it
 * stops it is squashed for a moment. */
#ifndef PEL_WIDGETS_STRETCH_H
#define PEL_WIDGETS_STRETCH_H

#include "widgets/motion.h"

/* A widget's speed at some time since its last input, in lengths of its lens per millisecond. */
typedef double lens_speed(const void *widget, int64_t time_ns);

/* Moves the spring `stretch` on from one time to a later one. */
void pel_stretch_follow(struct motion *stretch, int64_t from_ns, int64_t to_ns, lens_speed *speed,
                        const void *widget);

/* What a lens's length (x) and thickness (y) are multiplied by, for a value of that spring. */
pel_point pel_stretch_factors(double stretch);

#endif
