#include "base/art.h"
#include "cli/demo/embedded.h"
#include "ui.h"

#include <math.h>

static bool read_built_in(struct picture *picture, struct problem *problem) {
    const struct embedded_file *file = &embedded_files[0];
    return picture_from_bytes(picture, file->bytes, file->size, problem);
}

/* Darker at both ends, where the titles and the icons have to stand out. */
static void paint_vignette(cairo_t *canvas, double height) {
    cairo_pattern_t *fade = cairo_pattern_create_linear(0, 0, 0, height);
    cairo_pattern_add_color_stop_rgba(fade, 0, 0.02, 0.03, 0.12, 0.62);
    cairo_pattern_add_color_stop_rgba(fade, 0.3, 0.02, 0.03, 0.12, 0.12);
    cairo_pattern_add_color_stop_rgba(fade, 1, 0.02, 0.03, 0.12, 0.4);
    cairo_set_source(canvas, fade);
    cairo_paint(canvas);
    cairo_pattern_destroy(fade);
}

/* Only a copy of the output's size is kept, however large the file. */
static bool paint_wallpaper(struct ui *ui, pel_node *node, int32_t width, int32_t height,
                            struct problem *problem) {
    const char *path = ui->config->wallpaper;
    struct picture source;
    struct picture fitted;
    if (!(path ? picture_open(&source, path, problem) : read_built_in(&source, problem))) {
        return false;
    }
    const bool done = picture_init(&fitted, (uint32_t)width, (uint32_t)height, problem);
    if (done) {
        cairo_t *canvas = canvas_create(&fitted);
        paint_cover(canvas, &source, width, height);
        if (!path) {
            paint_vignette(canvas, height);
        }
        cairo_destroy(canvas);
        fitted.opaque = true;
        pel_image *image = image_of_picture(ui->core->scene, &fitted);
        pel_node_set_image(node, image);
        pel_image_destroy(image);
    }
    picture_finish(&source);
    return done;
}

void wallpaper_show(struct ui *ui, struct row *row) {
    const struct core *core = ui->core;
    const int32_t width = (int32_t)lroundf(core->panel.width * core->scale);
    const int32_t height = (int32_t)lroundf(core->panel.height * core->scale);
    pel_node *node = row_take(row, PEL_NODE_IMAGE);
    pel_node_set_rect(node, core->panel);
    if (width == ui->wallpaper_width && height == ui->wallpaper_height) {
        return;
    }
    ui->wallpaper_width = width;
    ui->wallpaper_height = height;
    pel_node_set_image(node, NULL);
    struct problem problem;
    if (!ui->config->plain_wallpaper && !paint_wallpaper(ui, node, width, height, &problem)) {
        problem_print(&problem, PROGRAM);
    }
}
