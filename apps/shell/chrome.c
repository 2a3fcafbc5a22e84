#include "cli/demo/embedded.h"
#include "shell.h"

#include <math.h>

enum {
    BLUR_BEHIND = 16,
    GLYPH_UNITS = 24
};

bool chrome_init(struct shell *shell) {
    struct chrome *chrome = &shell->chrome;
    chrome->wallpaper = node_add(shell->levels[LEVEL_WALLPAPER], PEL_NODE_IMAGE);
    pel_style_create(shell->scene, PEL_PRESET_NONE, &chrome->blur);
    pel_style_set_number(chrome->blur, PEL_STYLE_BLUR, BLUR_BEHIND);
    status_bar_init(shell);
    dock_init(shell);
    return shade_init(shell);
}

void chrome_forget(struct shell *shell) {
    shell->chrome.wallpaper_width = 0;
    for (size_t i = 0; i < MOST_LAUNCHERS; i++) {
        label_finish(&shell->chrome.dock.icons[i]);
    }
}

void chrome_finish(struct shell *shell) {
    struct chrome *chrome = &shell->chrome;
    chrome_forget(shell);
    label_finish(&chrome->status_bar.time);
    label_finish(&chrome->status_bar.charge);
    label_finish(&chrome->shade.time);
    label_finish(&chrome->shade.date);
    for (size_t i = 0; i < SHADE_BUTTONS; i++) {
        label_finish(&chrome->shade.buttons[i].name);
    }
    pel_spring_destroy(chrome->shade.spring);
}

static bool read_built_in(struct picture *picture, struct problem *problem) {
    const struct embedded_file *file = &embedded_files[PHOTO_BRUSHES];
    FILE *stream = fmemopen((void *)file->bytes, file->size, "rb");
    if (!stream) {
        return FAIL(problem, "not enough memory");
    }
    const bool done = picture_read(picture, stream, problem);
    fclose(stream);
    return done;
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
static bool paint_wallpaper(struct shell *shell, int32_t width, int32_t height,
                            struct problem *problem) {
    const char *path = shell->config.wallpaper;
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
        node_give_picture(shell->chrome.wallpaper, shell->scene, &fitted);
    }
    picture_finish(&source);
    return done;
}

void wallpaper_show(struct shell *shell) {
    struct chrome *chrome = &shell->chrome;
    const int32_t width = (int32_t)lroundf(shell->panel.width * shell->output.scale);
    const int32_t height = (int32_t)lroundf(shell->panel.height * shell->output.scale);
    pel_node_set_rect(chrome->wallpaper, shell->panel);
    if (width == chrome->wallpaper_width && height == chrome->wallpaper_height) {
        return;
    }
    chrome->wallpaper_width = width;
    chrome->wallpaper_height = height;
    pel_node_set_image(chrome->wallpaper, NULL);
    struct problem problem;
    if (!shell->config.plain_wallpaper && !paint_wallpaper(shell, width, height, &problem)) {
        problem_print(&problem, PROGRAM);
    }
}

bool fullscreen_in_use(const struct shell *shell) {
    const pel_deck_state state = deck_state(shell);
    return state.focus && state.mode == PEL_DECK_NORMAL &&
           window_fullscreen(card_from_id(state.focus)->windows.head->data);
}

pel_color chrome_ink(bool on_dark, float alpha) {
    return on_dark ? (pel_color){1, 1, 1, alpha} : (pel_color){0.06F, 0.06F, 0.1F, alpha};
}

pel_node *glyph_add(struct shell *shell, pel_node *parent, const char *outline) {
    pel_node *node = node_add(parent, PEL_NODE_RECT);
    pel_path *path = NULL;
    pel_path_create(shell->scene, &path);
    pel_path_set_svg(path, outline, NULL);
    pel_node_set_path(node, path, (pel_point){GLYPH_UNITS, GLYPH_UNITS});
    pel_path_destroy(path);
    return node;
}
