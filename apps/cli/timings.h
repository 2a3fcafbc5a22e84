/* The costs of many frames, as percentiles. */
#ifndef CLI_TIMINGS_H
#define CLI_TIMINGS_H

#include <glib.h>
#include <jansson.h>
#include <pellucid/stats.h>

enum stage {
    STAGE_PLAN,
    STAGE_BACKDROP,
    STAGE_DRAW,
    STAGE_TOTAL,
    STAGE_COUNT
};

extern const char *const stage_names[STAGE_COUNT];
int64_t stage_ns(const pel_stats *stats, enum stage stage);

/* All zeros is an empty one. */
struct timings {
    GArray *nanoseconds[STAGE_COUNT];
    bool sorted;
    size_t frames, idle_frames;
    uint64_t peak_bytes, peak_backdrop_bytes, allocations;
};

/* A frame of the warm-up counts toward the peak of memory, and nothing else. */
void timings_add(struct timings *timings, const pel_stats *stats, bool warming_up);
void timings_finish(struct timings *timings);

/* By nearest rank: the least time that this share of the frames kept within. */
double timings_ms(struct timings *timings, enum stage stage, size_t percent);

/* A table has a head, and rows with the percentiles of one stage each. */
void timings_append_head(GString *text, const char *label);
void timings_append_row(GString *text, const char *label, struct timings *timings,
                        enum stage stage);

/* Every stage, and with a budget above 0 the overrun: a frame's time less the budget. */
void timings_append_table(GString *text, struct timings *timings, double budget_ms);

json_t *timings_json(struct timings *timings);
json_t *timings_overrun_json(struct timings *timings, double budget_ms);

double mebibytes(uint64_t bytes);

#endif
