/* A GL loader that counts what the library asks of the driver, and makes the driver fail. */
#ifndef TESTS_GLES_SPY_H
#define TESTS_GLES_SPY_H

#include <pellucid/gles.h>

struct faults {
    const char *missing_function;
    const char *version;    /* in place of GL_VERSION */
    const char *extensions; /* in place of GL_EXTENSIONS */
    int max_texture_size;   /* in place of the driver's, and enforced */
    bool bad_shaders;       /* their source is replaced by nonsense */
    bool lost;
    bool out_of_memory;
    bool hardware;      /* it passes for a GPU, with the queries that it really has */
    bool forged_timers; /* it passes for a GPU, on which every query gives `timer_ns` */
    uint32_t timer_ns;
    bool disjoint;
};

struct spy {
    struct faults faults;
    int created; /* objects of every kind, and storage for them */
    int alive;   /* objects */
    int stalls;  /* read-backs, and waits for the device */
    int draws;
    int64_t uploaded_px;
    int64_t texture_bytes; /* held now */
};

extern struct spy spy;
extern const pel_gles_options spy_loader;

#endif
