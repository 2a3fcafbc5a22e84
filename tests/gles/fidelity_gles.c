/* Runs the tests of library/fidelity.c with OpenGL ES. */
#include "fidelity.h"
#include "panel.h"

static struct panel panel;

void screen_close(void) {
    if (panel.renderer) {
        panel_finish(&panel);
    }
    panel = (struct panel){0};
}

void screen_open(struct stage *stage, pel_renderer_options options) {
    screen_close();
    panel = panel_create(stage->scene, (struct panel_setup){.options = options});
}

const struct surface *screen_draw(struct stage *stage) {
    (void)stage;
    return panel_draw(&panel);
}

int main(void) {
    return device_run(fidelity_tests, fidelity_test_count);
}
