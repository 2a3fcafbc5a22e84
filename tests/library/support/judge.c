#include "judge.h"

#include <stdlib.h>

struct model model_of(const struct surface *surface) {
    struct model model = model_create(surface->width, surface->height);
    for (int i = 0; i < 3 * model.width * model.height; i++) {
        model.levels[i] =
            (float)channel(surface_get(surface, i / 3 % model.width, i / 3 / model.width), i % 3);
    }
    return model;
}

double judge_model(struct model model, const struct surface *surface, pel_box box) {
    double squares = 0;
    box = box_intersection(box, surface_box(surface));
    for (int y = box.y0; y < box.y1; y++) {
        for (int x = box.x0; x < box.x1; x++) {
            for (int c = 0; c < 3; c++) {
                squares += pow(
                    channel(surface_get(surface, x, y), c) - (double)model_at(&model, x, y)[c], 2);
            }
        }
    }
    free(model.levels);
    return 10 * log10(3 * 255.0 * 255.0 * (double)box_area(box) / squares);
}

struct model_pane model_pane_of(const struct stage *stage, const pel_node *node, float radius) {
    float scale = stage->view.setup.options.scale > 0 ? stage->view.setup.options.scale : 1;
    pel_rect rect = pel_node_rect(node);
    int x = (int)floorf(rect.x * scale), y = (int)floorf(rect.y * scale);
    struct model_pane pane = {
        .box = {x, y, x + (int)(rect.width * scale), y + (int)(rect.height * scale)},
        .slip = {rect.x * scale - (float)x, rect.y * scale - (float)y},
        .radius = radius * scale};
    model_pane_set_style(&pane, stage->style, scale);
    /* On a small pane a preset's bend shrinks, and one that the style sets does not. */
    const float share = model_preset_share(fminf(rect.width, rect.height));
    pel_style *preset = NULL;
    OK(pel_style_create(stage->scene, stage->preset, &preset));
    for (pel_style_key key = PEL_STYLE_BAND; key <= PEL_STYLE_DEPTH; key++) {
        float inherited = 0;
        OK(pel_style_number(preset, key, &inherited));
        pane.style[key] *= pane.style[key] == inherited * scale ? share : 1;
    }
    pel_style_destroy(preset);
    return pane;
}

double judge_pane(struct stage *stage, const struct surface *below, const pel_node *node,
                  float radius) {
    struct model model = model_of(below);
    struct model_pane pane = model_pane_of(stage, node, radius);
    model_draw_pane(&model, &model, &pane);
    return judge_model(model, draw(stage), pane.box);
}
