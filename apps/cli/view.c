/* A scene file as a show, playing in a loop. */
#include "commands.h"
#include "viewer.h"

#include "common/scene/scene_file.h"

#include <math.h>
#include <string.h>

struct file_show {
    struct show show;
    struct scene_file *file;
    char *title;
    double start_ms;
    int64_t shown_ns;
};

static bool rescale(struct show *show, float scale, struct problem *problem) {
    (void)problem;
    ((struct file_show *)show)->file->scale = scale;
    return true;
}

static bool update(struct show *show, pel_renderer *renderer, int64_t time_ns,
                   struct problem *problem) {
    (void)renderer;
    struct file_show *self = (struct file_show *)show;
    self->shown_ns = motion_reduced(show) ? self->shown_ns : time_ns;
    const double time_ms = self->start_ms + (double)self->shown_ns / NS_PER_MS;
    const double duration_ms = self->file->duration_ms;
    const bool looped = duration_ms > 0 && time_ms > duration_ms;
    return scene_file_seek(self->file, looped ? fmod(time_ms, duration_ms) : time_ms, problem);
}

static int64_t next_due(const struct show *show) {
    const bool moves = ((const struct file_show *)show)->file->duration_ms > 0;
    return moves && !motion_reduced(show) ? PEL_DUE_NOW : PEL_DUE_NEVER;
}

static void destroy(struct show *show) {
    struct file_show *self = (struct file_show *)show;
    scene_file_destroy(self->file);
    g_free(show->notice);
    g_free(self->title);
    g_free(self);
}

static struct show *reload(const struct show *show, struct problem *problem);

/* Takes the path and the times from `model`. */
static struct show *load(const struct file_show *model, struct problem *problem) {
    const char *path = model->show.path;
    struct scene_file *file = scene_file_load(path, problem);
    if (!file || !scene_file_seek(file, model->start_ms, problem)) {
        scene_file_destroy(file);
        return NULL;
    }
    struct file_show *self = g_memdup2(model, sizeof *model);
    g_autofree char *name = g_filename_display_basename(file->name);
    self->file = file;
    self->title = g_strconcat(name, " - Pellucid", NULL);
    self->show = (struct show){
        .scene = file->scene,
        .size = {(float)file->width / file->scale, (float)file->height / file->scale},
        .scale = file->scale,
        .title = self->title,
        .keys = "R\tLoad the file again\n",
        .path = strcmp(path, "-") == 0 ? NULL : path,
        .rescale = rescale,
        .update = update,
        .next_due = next_due,
        .destroy = destroy,
        .reload = reload,
    };
    return &self->show;
}

static struct show *reload(const struct show *show, struct problem *problem) {
    return load((const struct file_show *)show, problem);
}

enum exit_status run_view(const struct options *options, struct problem *problem) {
    const struct file_show model = {.show.path = options->input, .start_ms = options->time_ms};
    struct show *show = load(&model, problem);
    if (show && !viewer_connect(problem)) {
        destroy(show);
        return STATUS_FAILED;
    }
    return show && viewer_run(show, options, problem) ? STATUS_DONE : STATUS_FAILED;
}
