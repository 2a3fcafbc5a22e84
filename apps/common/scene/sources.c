#include "sources.h"
#include "picture_cache.h"

#include <pellucid/draw.h>
#include <pellucid/image.h>
#include <stdlib.h>

enum {
    /* The reels of a scene share this equally. A picture within its share is never made smaller. */
    SHARED_BYTES = 64 << 20,
    /* A smaller copy keeps this many pixels for each one of the screen's, along each axis. */
    LEAST_OVERSAMPLING = 2,
};

static const struct range interval_range = {0.001, LARGEST_NUMBER};

struct step {
    struct image_file *file;
    uint32_t line;
    GArray *damage; /* since the step before; NULL until that has been played */
};

struct reel {
    pel_image *image;
    double interval_ms;
    bool wanted;
    pel_point wanted_size; /* the largest that any node asks for */
    pel_point full_size;   /* of a single file's picture, once that has been loaded */
    int halvings;          /* above 0 while the image shows, and owns, a smaller copy */
    /* What the image shows, borrowed from the cache, or NULL. It has the current step's pixels. */
    struct image_file *shown_file;
    const struct picture *shown;
    size_t count, current;
    struct step steps[];
};

struct sources {
    pel_scene *scene;
    char *folder;
    struct picture_cache *cache;
    GPtrArray *reels; /* owns them, in the order of the file */
    GHashTable *reels_by_key;
};

static void reel_destroy(void *pointer) {
    struct reel *reel = pointer;
    for (size_t i = 0; i < reel->count; i++) {
        g_clear_pointer(&reel->steps[i].damage, g_array_unref);
    }
    g_free(reel);
}

struct sources *sources_create(pel_scene *scene, const char *scene_path) {
    struct sources *sources = g_new0(struct sources, 1);
    sources->scene = scene;
    sources->folder = g_path_get_dirname(scene_path);
    sources->cache = picture_cache_create();
    sources->reels = g_ptr_array_new_with_free_func(reel_destroy);
    sources->reels_by_key = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    return sources;
}

void sources_destroy(struct sources *sources) {
    if (sources) {
        g_hash_table_unref(sources->reels_by_key);
        g_ptr_array_unref(sources->reels);
        picture_cache_destroy(sources->cache);
        g_free(sources->folder);
        g_free(sources);
    }
}

static bool read_step(struct sources *sources, const struct value *source, size_t index,
                      struct step *step) {
    const struct value value = json_array_size(source->json) ? value_item(source, index) : *source;
    if (json_string_length(value.json) == 0) {
        return EXPECTED(&value, "the name of an image file");
    }
    const char *name = json_string_value(value.json);
    const bool stands_alone = g_path_is_absolute(name) || g_str_equal(sources->folder, ".");
    g_autofree char *path = g_build_filename(stands_alone ? "" : sources->folder, name, NULL);
    step->file = picture_cache_find(sources->cache, path, value.problem);
    step->line = value_line(&value);
    return step->file || BLAME(&value);
}

bool sources_measure(struct sources *sources, const struct value *node, uint32_t longest_side,
                     float size[2]) {
    const struct value source = value_member(node, "source");
    struct step first;
    if (!read_step(sources, &source, 0, &first)) {
        return false;
    }
    const struct picture *picture =
        picture_cache_borrow(sources->cache, first.file, longest_side, source.problem);
    if (!picture) {
        return BLAME(&source);
    }
    size[0] = (float)picture->width;
    size[1] = (float)picture->height;
    picture_cache_give_back(sources->cache, first.file);
    return true;
}

static char *reel_key(const struct reel *reel) {
    GString *key = g_string_new(NULL);
    g_string_printf(key, "%a", reel->interval_ms);
    for (size_t i = 0; i < reel->count; i++) {
        g_string_append_printf(key, " %p", (const void *)reel->steps[i].file);
    }
    return g_string_free(key, false);
}

static struct reel *read_reel(struct sources *sources, const struct value *source,
                              double interval_ms) {
    const size_t count = MAX(json_array_size(source->json), 1);
    struct reel *reel = g_malloc0(sizeof *reel + (count * sizeof(struct step)));
    reel->count = count;
    reel->interval_ms = interval_ms;
    for (size_t i = 0; i < count; i++) {
        if (!read_step(sources, source, i, &reel->steps[i])) {
            g_free(reel);
            return NULL;
        }
    }
    g_autofree char *key = reel_key(reel);
    struct reel *same = g_hash_table_lookup(sources->reels_by_key, key);
    if (same || !value_accepted(source, pel_image_create(sources->scene, NULL, &reel->image))) {
        g_free(reel);
        return same;
    }
    g_hash_table_insert(sources->reels_by_key, g_steal_pointer(&key), reel);
    g_ptr_array_add(sources->reels, reel);
    return reel;
}

struct reel *sources_read(struct sources *sources, const struct value *node) {
    const struct value source = value_member(node, "source");
    const struct value interval = value_member(node, "interval");
    double interval_ms = 0;
    if ((interval.json || json_array_size(source.json) > 1) &&
        !value_number(&interval, interval_range, &interval_ms)) {
        return NULL;
    }
    return read_reel(sources, &source, interval_ms);
}

struct reel *sources_read_still(struct sources *sources, const struct value *name) {
    if (json_is_array(name->json)) {
        value_expected(name, "the name of one image file");
        return NULL;
    }
    return read_reel(sources, name, 0);
}

double sources_longest_loop_ms(const struct sources *sources) {
    double longest = 0;
    for (guint i = 0; i < sources->reels->len; i++) {
        const struct reel *reel = g_ptr_array_index(sources->reels, i);
        if (reel->count > 1) {
            longest = fmax(longest, reel->interval_ms * (double)reel->count);
        }
    }
    return longest;
}

const char *sources_name_of(const struct sources *sources, const char *identity) {
    return picture_cache_name_of(sources->cache, identity);
}

pel_image *reel_image(const struct reel *reel) {
    return reel->image;
}

void reel_want(struct reel *reel, pel_point size) {
    if (reel) {
        reel->wanted = true;
        reel->wanted_size =
            (pel_point){fmaxf(reel->wanted_size.x, size.x), fmaxf(reel->wanted_size.y, size.y)};
    }
}

static size_t step_at(const struct reel *reel, double time_ms) {
    if (reel->count == 1) {
        return 0;
    }
    /* Six frames of 1000/60 ms must reach the step at 100 ms, whichever way their sum rounds. */
    const double slack = 1e-9;
    const double count = (double)reel->count;
    const double turn = fmod(floor((time_ms / reel->interval_ms) + slack), count);
    return (size_t)(turn < 0 ? turn + count : turn);
}

/* A new reference to the boxes in which a step's picture differs from the one that is shown, or
 * NULL for all of it. */
static GArray *find_damage(struct reel *reel, size_t index, const struct picture *picture) {
    const struct picture *shown = reel->shown;
    if (!shown || shown->width != picture->width || shown->height != picture->height) {
        return NULL;
    }
    if (index != (reel->current + 1) % reel->count) {
        return picture_difference(shown, picture);
    }
    struct step *step = &reel->steps[index];
    if (!step->damage) {
        step->damage = picture_difference(shown, picture);
    }
    return g_array_ref(step->damage);
}

/* Takes over the loan of the picture. With a NULL file and picture, it empties the image. */
static pel_status attach(struct sources *sources, struct reel *reel, struct image_file *file,
                         const struct picture *picture, const GArray *damage) {
    const pel_pixels pixels = picture ? picture_pixels(picture) : (pel_pixels){0};
    const pel_status status =
        pel_image_attach(reel->image, picture ? &pixels : NULL,
                         damage ? (const void *)damage->data : NULL, damage ? damage->len : 0);
    struct image_file *spare = status == PEL_OK ? reel->shown_file : file;
    if (spare) {
        picture_cache_give_back(sources->cache, spare);
    }
    if (status == PEL_OK) {
        reel->shown_file = file;
        reel->shown = picture;
        reel->halvings = 0;
    }
    return status;
}

/* How often a single picture is halved, so that a wall of thumbnails does not hold every photograph
 * whole. It depends on nothing that earlier frames did, so a time always has the same picture. */
static int choose_halvings(const struct sources *sources, const struct reel *reel) {
    const float share = (float)SHARED_BYTES / (float)sources->reels->len;
    const pel_point least = {LEAST_OVERSAMPLING * fmaxf(reel->wanted_size.x, 1),
                             LEAST_OVERSAMPLING * fmaxf(reel->wanted_size.y, 1)};
    pel_point size = reel->full_size;
    int halvings = 0;
    while (size.x * size.y * PICTURE_PIXEL_BYTES > share && size.x / 2 >= least.x &&
           size.y / 2 >= least.y) {
        size = (pel_point){size.x / 2, size.y / 2};
        halvings++;
    }
    /* The library draws the copy, so that must be no larger than an output. */
    return fmaxf(size.x, size.y) <= PEL_MAX_OUTPUT_SIDE ? halvings : 0;
}

static uint32_t halved(int32_t length, int halvings) {
    return (uint32_t)round(ldexp(length, -halvings));
}

static bool show_smaller_copy(struct sources *sources, struct reel *reel,
                              const struct picture *whole, int halvings, struct problem *problem) {
    struct picture copy;
    if (!succeeded(attach(sources, reel, NULL, NULL, NULL), "hide an image", problem) ||
        !picture_init(&copy, halved(whole->width, halvings), halved(whole->height, halvings),
                      problem)) {
        return false;
    }
    copy.opaque = whole->opaque;
    const pel_pixels from = picture_pixels(whole);
    pel_pixels to = picture_pixels(&copy);
    to.release = free;
    to.release_data = copy.bytes;
    const pel_drawing drawing = {.struct_size = sizeof drawing,
                                 .rect = {0, 0, (float)copy.width, (float)copy.height}};
    if (!succeeded(pel_draw_image(NULL, &to, &from, &drawing), "shrink an image", problem) ||
        !succeeded(pel_image_attach(reel->image, &to, NULL, 0), "show an image", problem)) {
        picture_finish(&copy);
        return false;
    }
    reel->halvings = halvings;
    return true;
}

static bool is_empty(const struct reel *reel) {
    return !reel->shown && reel->halvings == 0;
}

static bool show_step(struct sources *sources, struct reel *reel, size_t index,
                      struct problem *problem) {
    if (!is_empty(reel) && index == reel->current &&
        reel->halvings == choose_halvings(sources, reel)) {
        return true;
    }
    const struct step *step = &reel->steps[index];
    const struct picture *picture =
        picture_cache_borrow(sources->cache, step->file, PEL_MAX_IMAGE_SIDE, problem);
    if (!picture) {
        problem_prefix_line(problem, step->line);
        return false;
    }
    if (reel->count == 1) {
        reel->full_size = (pel_point){(float)picture->width, (float)picture->height};
    }
    const int halvings = choose_halvings(sources, reel);
    if (halvings > 0) {
        const bool done = show_smaller_copy(sources, reel, picture, halvings, problem);
        picture_cache_give_back(sources->cache, step->file);
        picture_cache_trim(sources->cache);
        return done;
    }
    g_autoptr(GArray) damage = find_damage(reel, index, picture);
    if (damage && damage->len == 0) {
        picture_cache_give_back(sources->cache, step->file);
    } else if (!succeeded(attach(sources, reel, step->file, picture, damage), "show an image",
                          problem)) {
        return false;
    }
    reel->current = index;
    return true;
}

bool sources_seek(struct sources *sources, double time_ms, struct problem *problem) {
    bool done = true;
    for (guint i = 0; i < sources->reels->len && done; i++) {
        struct reel *reel = g_ptr_array_index(sources->reels, i);
        if (reel->wanted) {
            done = show_step(sources, reel, step_at(reel, time_ms), problem);
        } else if (!is_empty(reel)) {
            done = succeeded(attach(sources, reel, NULL, NULL, NULL), "hide an image", problem);
        }
        reel->wanted = false;
        reel->wanted_size = (pel_point){0};
    }
    picture_cache_trim(sources->cache);
    return done;
}
