/* The few claims that the manual shows. */
#ifndef BENCH_HEADLINES_H
#define BENCH_HEADLINES_H

#include "workload.h"

struct headline {
    const char *table;            /* that it is a row of */
    const char *title, *label;    /* of the workload and of its claim */
    const char *what, *against;   /* as the table words them; `what` is empty if it is as above */
    const char *caption, *remark; /* in the chart, or NULL if it is not there */
    const char *key;              /* by which a sentence asks for its figure, or NULL */
};

/* The list ends with an empty entry. */
extern const struct headline headlines[];

/* The workload with only the claims that are headlines, and only the rows that those need. It may
 * be left with no claims. */
struct workload headlines_of(const struct workload *workload);

#endif
