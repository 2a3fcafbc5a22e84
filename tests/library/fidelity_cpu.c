/* Runs the tests of fidelity.c on the CPU. */
#include "fidelity.h"

void screen_open(struct stage *stage, pel_renderer_options options) {
    use_view(stage,
             (struct view_setup){options, {PEL_SAMPLING_FIXED, .fraction = 1}, .buffers = 1});
}

void screen_close(void) {
}

const struct surface *screen_draw(struct stage *stage) {
    return draw(stage);
}

int main(void) {
    return stage_run(fidelity_tests, fidelity_test_count);
}
