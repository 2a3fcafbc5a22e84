/* The least firmware with glass: a lean pane in bands, built with PEL_LEAN_ONLY. It draws each
 * material, pressed and not, and prints the most stack that this took. */
#include <stdio.h>
#include <stdlib.h>

#include "panel.h"

enum {
    WATCHED_WORDS = 8192,
    UNTOUCHED = 0x5a3c96e1
};

static void *allocate(void *data, size_t size) {
    (void)data;
    return malloc(size);
}

static void release(void *data, void *memory, size_t size) {
    (void)data;
    (void)size;
    free(memory);
}

static void send(struct panel *panel, int32_t y) {
    (void)panel;
    (void)y;
}

/* With no interrupts, nothing else writes below the stack's pointer. */
static __attribute__((noinline)) size_t stack_to_draw(struct panel *panel, pel_status *status) {
    volatile uint32_t *top;
    __asm__("mov %0, sp" : "=r"(top));
    volatile uint32_t *deepest = top - WATCHED_WORDS;
    for (volatile uint32_t *word = deepest; word < top; word++) {
        *word = UNTOUCHED;
    }
    *status = panel_draw_bar(panel);
    while (*deepest == UNTOUCHED) {
        deepest++;
    }
    return (size_t)(top - deepest) * sizeof *top;
}

int main(void) {
    static const pel_allocator allocator = {sizeof allocator, allocate, release, NULL};
    static uint16_t wallpaper[PANEL_SIDE * PANEL_SIDE];
    static struct panel panel = {.allocator = &allocator, .wallpaper = wallpaper, .send = send};
    pel_status status = PEL_OK;
    stack_to_draw(&panel, &status);
    if (status != PEL_ERROR_UNSUPPORTED) {
        fprintf(stderr, "a pane that is not lean gave: %s\n", pel_status_text(status));
        return EXIT_FAILURE;
    }
    panel.lean = true;
    size_t most = 0;
    for (int i = 0; i <= 2 * PEL_PRESET_LENS + 1; i++) {
        panel.bar = (pel_preset)(i / 2);
        panel.pressed = i % 2;
        size_t stack = stack_to_draw(&panel, &status);
        most = stack > most ? stack : most;
        if (status != PEL_OK) {
            fprintf(stderr, "preset %d: %s\n", i / 2, pel_status_text(status));
            return EXIT_FAILURE;
        }
    }
    printf("%d\n", (int)most);
    return EXIT_SUCCESS;
}
