#include "levers.h"

#include "render/renderer.h"

void set_thrifty(pel_renderer *renderer, bool thrifty) {
    renderer->usual_need = thrifty ? SIZE_MAX : 0;
}

int count_streams(const pel_renderer *renderer) {
    return renderer->plan.stream_count;
}
