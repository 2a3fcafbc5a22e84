/* The few claims that the manual shows. */
#ifndef BENCH_HEADLINES_H
#define BENCH_HEADLINES_H

#include "workload.h"

struct headline {
    const char *key;              /* by which a page asks for its figure */
    const char *title, *label;    /* of the workload and of its claim */
    const char *what, *against;   /* in the manual's table; NULL if it is not there */
    const char *caption, *remark; /* in the chart; NULL if it is not there */
};

/* The list ends with an empty entry. */
extern const struct headline headlines[];

/* The workload with only the claims that are headlines, and only the rows that those need. It may
 * be left with no claims. */
struct workload headlines_of(const struct workload *workload);

#endif
