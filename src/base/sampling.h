#ifndef PEL_BASE_SAMPLING_H
#define PEL_BASE_SAMPLING_H

#include <pellucid/quality.h>

struct sampling {
    pel_sampling mode;
    float fraction; /* 0 unless it is fixed */
};

#endif
