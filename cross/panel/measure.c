/* Finds the least memory in which the panel gets its full picture, and the stack that it takes. */
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "panel.h"

enum {
    KIB = 1024,
    PLENTY_KIB = 4096,
    STACK_SIZE = 512 * KIB,
    UNTOUCHED = 0xa5
};

static struct {
    size_t held, peak;
    uint16_t screen[PANEL_SIDE * PANEL_SIDE];
    pel_status (*draw)(struct panel *panel);
    pel_status status;
    const uint8_t *stack_top;
} trial;

static void *allocate(void *data, size_t size) {
    (void)data;
    trial.held += size;
    trial.peak = trial.held > trial.peak ? trial.held : trial.peak;
    return malloc(size);
}

static void release(void *data, void *memory, size_t size) {
    (void)data;
    trial.held -= size;
    free(memory);
}

static void send(struct panel *panel, int32_t y) {
    memcpy(trial.screen + y * PANEL_SIDE, panel->band, sizeof panel->band);
}

static void *draw(void *panel) {
    trial.stack_top = __builtin_frame_address(0);
    trial.status = trial.draw(panel);
    return NULL;
}

/* Returns how much of its stack the drawing touched, or 0 if it failed. */
static size_t draw_within(struct panel *panel, size_t limit_kib) {
    static _Alignas(4096) uint8_t stack[STACK_SIZE];
    memset(stack, UNTOUCHED, sizeof stack);
    panel->memory_limit = limit_kib * KIB;
    trial.peak = 0;
    pthread_attr_t attributes;
    pthread_t thread;
    if (pthread_attr_init(&attributes) || pthread_attr_setstack(&attributes, stack, sizeof stack) ||
        pthread_create(&thread, &attributes, draw, panel) || pthread_join(thread, NULL)) {
        fputs("cannot start a thread\n", stderr);
        exit(EXIT_FAILURE);
    }
    pthread_attr_destroy(&attributes);
    const uint8_t *deepest = stack;
    while (*deepest == UNTOUCHED) {
        deepest++;
    }
    return trial.status == PEL_OK ? (size_t)(trial.stack_top - deepest) : 0;
}

static void measure(struct panel *panel, const char *name, pel_preset bar) {
    static uint16_t full[PANEL_SIDE * PANEL_SIDE];
    panel->bar = bar;
    if (!draw_within(panel, 0)) {
        fprintf(stderr, "%s: %s\n", name, pel_status_text(trial.status));
        exit(EXIT_FAILURE);
    }
    memcpy(full, trial.screen, sizeof full);
    size_t unlimited = trial.peak;
    size_t short_kib = 0;
    size_t enough_kib = PLENTY_KIB;
    while (enough_kib - short_kib > 1) {
        size_t middle = (short_kib + enough_kib) / 2;
        bool enough = draw_within(panel, middle) && memcmp(full, trial.screen, sizeof full) == 0;
        *(enough ? &enough_kib : &short_kib) = middle;
    }
    size_t stack = draw_within(panel, enough_kib);
    printf("%-12s %11zu %11zu %11zu %11zu\n", name, enough_kib, (trial.peak + KIB - 1) / KIB,
           (stack + KIB - 1) / KIB, (unlimited + KIB - 1) / KIB);
}

static void measure_bars(struct panel *panel, const char *way, pel_status (*how)(struct panel *)) {
    trial.draw = how;
    printf("%-12s %11s %11s %11s %11s\n", way, "least limit", "heap then", "stack", "no limit");
    measure(panel, "blur", PEL_PRESET_NONE);
    measure(panel, "chrome", PEL_PRESET_CHROME);
    measure(panel, "clear", PEL_PRESET_CLEAR);
    measure(panel, "regular", PEL_PRESET_REGULAR);
}

int main(void) {
    static const pel_allocator allocator = {sizeof allocator, allocate, release, NULL};
    static uint16_t wallpaper[PANEL_SIDE * PANEL_SIDE];
    static struct panel panel = {.allocator = &allocator, .wallpaper = wallpaper, .send = send};
    for (uint32_t i = 0; i < PANEL_SIDE * PANEL_SIDE; i++) {
        wallpaper[i] = (uint16_t)(i / 7 * 0x0821);
    }
    measure_bars(&panel, "Bands, KiB", panel_draw_bar);
    panel.lean = true;
    measure_bars(&panel, "Lean, KiB", panel_draw_bar);
    measure_bars(&panel, "Scene, KiB", panel_draw_scene);
    trial.draw = panel_draw_gauge;
    measure(&panel, "arc gauge", PEL_PRESET_NONE);
    return EXIT_SUCCESS;
}
