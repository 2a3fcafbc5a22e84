#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "workload.h"

/* The sources of one family at one size. */
struct shelf {
    struct shelf *next;
    const struct family *family;
    pel_pixels sources[MAX_SOURCES];
};

static struct shelf *shelves;

static const pel_pixels *sources_for(const struct family *family, int width, int height) {
    for (struct shelf *shelf = shelves; shelf; shelf = shelf->next) {
        if (shelf->family == family && shelf->sources->width == width &&
            shelf->sources->height == height) {
            return shelf->sources;
        }
    }
    struct shelf *shelf = must_allocate(sizeof *shelf);
    *shelf = (struct shelf){.next = shelves, .family = family};
    for (int i = 0; i < family->source_count; i++) {
        shelf->sources[i] = canvas_create_content(width, height, i + 1, family->text_shares[i]);
    }
    shelves = shelf;
    return shelf->sources;
}

void forget_large_sources(void) {
    const int widest_kept = 3840;
    for (struct shelf **link = &shelves; *link;) {
        struct shelf *shelf = *link;
        if (shelf->sources->width <= widest_kept) {
            link = &shelf->next;
            continue;
        }
        *link = shelf->next;
        for (int i = 0; i < MAX_SOURCES; i++) {
            free(shelf->sources[i].data);
        }
        free(shelf);
    }
}

static pel_pixels *copy_of(const pel_pixels *sources, int count) {
    pel_pixels *copies = must_allocate(MAX_SOURCES * sizeof *copies);
    for (int i = 0; i < count; i++) {
        copies[i] = canvas_create(sources[i].width, sources[i].height, sources[i].format);
        memcpy(copies[i].data, sources[i].data, sources[i].stride * sources[i].height);
    }
    return copies;
}

void run_start(struct run *run, const struct family *family, const struct engine *engine) {
    const struct settings *settings = run->settings;
    int sides[2] = {settings->width, settings->height};
    run->sources = sources_for(family, settings->width, settings->height);
    if (run->private_sources) {
        run->sources = copy_of(run->sources, family->source_count);
    }
    run->target =
        canvas_create(sides[settings->turned], sides[!settings->turned], settings->format);
    run->state = engine->state_size ? must_allocate(engine->state_size) : NULL;
    if (engine->start) {
        engine->start(run);
    }
}

void run_stop(struct run *run, const struct engine *engine) {
    if (engine->stop) {
        engine->stop(run);
    }
    free(run->state);
    free(run->target.data);
    if (run->private_sources) {
        for (int i = 0; i < MAX_SOURCES; i++) {
            free(run->sources[i].data);
        }
        free((void *)run->sources);
    }
}

void run_frame(struct run *run, const struct engine *engine, int frame) {
    if (engine->prepare) {
        engine->prepare(run, frame);
    }
    engine->draw(run, frame);
}

void workload_title(const struct workload *workload, char title[TITLE_BYTES]) {
    snprintf(title, TITLE_BYTES, "%s, %s", workload->name, workload->detail);
}
