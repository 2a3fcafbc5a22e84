#include "sources.h"

#include "common/image/picture.h"

#include <errno.h>
#include <math.h>
#include <pellucid/image.h>
#include <sys/stat.h>

static const struct range interval_range = {0.001, LARGEST_NUMBER};

struct step {
    const struct picture *picture;
    const GArray *damage; /* since the step before; NULL if the size changes */
};

struct reel {
    pel_image *image;
    double interval_ms;
    bool opaque; /* every step is: one format for all, since a change would damage everything */
    size_t count, current;
    struct step steps[];
};

struct sources {
    pel_scene *scene;
    char *folder;
    GHashTable *pictures;    /* by device and inode */
    GHashTable *differences; /* by the two pictures */
    GHashTable *reels;       /* by interval and pictures */
    GPtrArray *playing;      /* the reels with more than one step */
};

static void picture_destroy(void *picture) {
    picture_finish(picture);
    g_free(picture);
}

static void boxes_destroy(void *boxes) {
    g_array_unref(boxes);
}

struct sources *sources_create(pel_scene *scene, const char *scene_path) {
    struct sources *sources = g_new0(struct sources, 1);
    sources->scene = scene;
    sources->folder = g_path_get_dirname(scene_path);
    sources->pictures = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, picture_destroy);
    sources->differences = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, boxes_destroy);
    sources->reels = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    sources->playing = g_ptr_array_new();
    return sources;
}

void sources_destroy(struct sources *sources) {
    if (sources) {
        g_ptr_array_unref(sources->playing);
        g_hash_table_unref(sources->reels);
        g_hash_table_unref(sources->differences);
        g_hash_table_unref(sources->pictures);
        g_free(sources->folder);
        g_free(sources);
    }
}

static struct picture *find_picture(struct sources *sources, const char *path,
                                    uint32_t longest_side, struct problem *problem) {
    struct stat file;
    if (stat(path, &file) != 0) {
        problem_set(problem, "%s", g_strerror(errno));
        return NULL;
    }
    if (!S_ISREG(file.st_mode)) {
        problem_set(problem, "not a regular file");
        return NULL;
    }
    char key[64];
    g_snprintf(key, sizeof key, "%jx %jx", (uintmax_t)file.st_dev, (uintmax_t)file.st_ino);
    struct picture *picture = g_hash_table_lookup(sources->pictures, key);
    struct picture loaded;
    if (!picture && picture_load(&loaded, path, longest_side, problem)) {
        picture = g_memdup2(&loaded, sizeof loaded);
        g_hash_table_insert(sources->pictures, g_strdup(key), picture);
    }
    return picture;
}

static const struct picture *read_picture(struct sources *sources, const struct value *source,
                                          size_t index, uint32_t longest_side) {
    const struct value value = json_array_size(source->json) ? value_item(source, index) : *source;
    if (json_string_length(value.json) == 0) {
        value_expected(&value, "the name of an image file");
        return NULL;
    }
    const char *name = json_string_value(value.json);
    const bool stands_alone = g_path_is_absolute(name) || g_str_equal(sources->folder, ".");
    char *path = g_build_filename(stands_alone ? "" : sources->folder, name, NULL);
    const struct picture *picture = find_picture(sources, path, longest_side, value.problem);
    if (!picture) {
        problem_prefix(value.problem, path);
        value_blame(&value);
    }
    g_free(path);
    return picture;
}

bool sources_measure(struct sources *sources, const struct value *node, uint32_t longest_side,
                     float size[2]) {
    const struct value source = value_member(node, "source");
    const struct picture *picture = read_picture(sources, &source, 0, longest_side);
    if (picture) {
        size[0] = (float)picture->width;
        size[1] = (float)picture->height;
    }
    return picture != NULL;
}

static bool read_steps(struct sources *sources, const struct value *source, struct reel *reel) {
    reel->opaque = true;
    for (size_t i = 0; i < reel->count; i++) {
        reel->steps[i].picture = read_picture(sources, source, i, PEL_MAX_IMAGE_SIDE);
        if (!reel->steps[i].picture) {
            return false;
        }
        reel->opaque = reel->opaque && reel->steps[i].picture->opaque;
    }
    return true;
}

static const GArray *find_damage(struct sources *sources, const struct picture *before,
                                 const struct picture *after) {
    if (before->width != after->width || before->height != after->height) {
        return NULL;
    }
    char key[64];
    g_snprintf(key, sizeof key, "%p %p", (const void *)before, (const void *)after);
    GArray *boxes = g_hash_table_lookup(sources->differences, key);
    if (!boxes) {
        boxes = picture_difference(before, after);
        g_hash_table_insert(sources->differences, g_strdup(key), boxes);
    }
    return boxes;
}

static pel_pixels current_pixels(const struct reel *reel) {
    struct picture picture = *reel->steps[reel->current].picture;
    picture.opaque = reel->opaque;
    return picture_pixels(&picture);
}

static pel_status start_reel(struct sources *sources, struct reel *reel) {
    if (reel->count > 1) {
        for (size_t i = 0; i < reel->count; i++) {
            const struct step *before = &reel->steps[(i + reel->count - 1) % reel->count];
            reel->steps[i].damage = find_damage(sources, before->picture, reel->steps[i].picture);
        }
        g_ptr_array_add(sources->playing, reel);
    }
    const pel_pixels pixels = current_pixels(reel);
    return pel_image_create(sources->scene, &pixels, &reel->image);
}

static char *reel_key(const struct reel *reel) {
    GString *key = g_string_new(NULL);
    g_string_printf(key, "%a", reel->interval_ms);
    for (size_t i = 0; i < reel->count; i++) {
        g_string_append_printf(key, " %p", (const void *)reel->steps[i].picture);
    }
    return g_string_free(key, false);
}

static pel_image *read_reel(struct sources *sources, const struct value *source,
                            double interval_ms) {
    const size_t count = MAX(json_array_size(source->json), 1);
    struct reel *reel = g_malloc0(sizeof *reel + (count * sizeof(struct step)));
    reel->count = count;
    reel->interval_ms = interval_ms;
    if (!read_steps(sources, source, reel)) {
        g_free(reel);
        return NULL;
    }
    char *key = reel_key(reel);
    const struct reel *same = g_hash_table_lookup(sources->reels, key);
    if (same) {
        g_free(key);
        g_free(reel);
        return same->image;
    }
    g_hash_table_insert(sources->reels, key, reel);
    return value_accepted(source, start_reel(sources, reel)) ? reel->image : NULL;
}

pel_image *sources_read(struct sources *sources, const struct value *node) {
    const struct value source = value_member(node, "source");
    const struct value interval = value_member(node, "interval");
    double interval_ms = 0;
    if ((interval.json || json_array_size(source.json) > 1) &&
        !value_number(&interval, interval_range, &interval_ms)) {
        return NULL;
    }
    return read_reel(sources, &source, interval_ms);
}

pel_image *sources_read_still(struct sources *sources, const struct value *name) {
    if (json_is_array(name->json)) {
        value_expected(name, "the name of one image file");
        return NULL;
    }
    return read_reel(sources, name, 0);
}

double sources_longest_loop_ms(const struct sources *sources) {
    double longest = 0;
    for (guint i = 0; i < sources->playing->len; i++) {
        const struct reel *reel = g_ptr_array_index(sources->playing, i);
        longest = fmax(longest, reel->interval_ms * (double)reel->count);
    }
    return longest;
}

/* Plays every step on the way, so that the damage of skipped ones adds up. */
static pel_status reel_seek(struct reel *reel, double time_ms) {
    /* Six frames of 1000/60 ms must reach the step at 100 ms, whichever way their sum rounds. */
    const double slack = 1e-9;
    const double count = (double)reel->count;
    const double turn = fmod(floor((time_ms / reel->interval_ms) + slack), count);
    const size_t wanted = (size_t)(turn < 0 ? turn + count : turn);
    pel_status status = PEL_OK;
    while (reel->current != wanted && status == PEL_OK) {
        reel->current = (reel->current + 1) % reel->count;
        const GArray *damage = reel->steps[reel->current].damage;
        const pel_pixels pixels = current_pixels(reel);
        if (!damage) {
            status = pel_image_attach(reel->image, &pixels, NULL, 0);
        } else if (damage->len > 0) {
            status = pel_image_attach(reel->image, &pixels, &g_array_index(damage, pel_box, 0),
                                      damage->len);
        }
    }
    return status;
}

pel_status sources_seek(struct sources *sources, double time_ms) {
    pel_status status = PEL_OK;
    for (guint i = 0; i < sources->playing->len && status == PEL_OK; i++) {
        status = reel_seek(g_ptr_array_index(sources->playing, i), time_ms);
    }
    return status;
}
