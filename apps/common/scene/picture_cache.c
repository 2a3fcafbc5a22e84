#include "picture_cache.h"

#include "common/file_identity.h"

#include <errno.h>
#include <unistd.h>

enum {
    MOST_SPARE_BYTES = 96 << 20
};

struct image_file {
    char *path;
    struct picture picture; /* without bytes while it is not in memory */
    size_t borrowers;
    GList spare_link;
    bool warned;
};

struct picture_cache {
    GHashTable *files; /* by their identity */
    GQueue spare;      /* the files that are in memory and not borrowed, the oldest first */
    size_t spare_bytes;
};

static void image_file_destroy(void *pointer) {
    struct image_file *file = pointer;
    picture_finish(&file->picture);
    g_free(file->path);
    g_free(file);
}

struct picture_cache *picture_cache_create(void) {
    struct picture_cache *cache = g_new0(struct picture_cache, 1);
    cache->files = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, image_file_destroy);
    return cache;
}

void picture_cache_destroy(struct picture_cache *cache) {
    g_hash_table_unref(cache->files);
    g_free(cache);
}

struct image_file *picture_cache_find(struct picture_cache *cache, const char *path,
                                      struct problem *problem) {
    if (access(path, R_OK) != 0) {
        problem_set(problem, "%.1000s: %s", path, g_strerror(errno));
        return NULL;
    }
    /* Here "-" is a file's name like any other. */
    g_autofree char *identity = input_identity(g_str_equal(path, "-") ? "./-" : path);
    if (!identity) {
        problem_set(problem, "%.1000s: not a regular file", path);
        return NULL;
    }
    struct image_file *file = g_hash_table_lookup(cache->files, identity);
    if (!file) {
        file = g_new0(struct image_file, 1);
        file->path = g_strdup(path);
        file->spare_link.data = file;
        g_hash_table_insert(cache->files, g_steal_pointer(&identity), file);
    }
    return file;
}

static size_t bytes_of(const struct image_file *file) {
    return (size_t)file->picture.width * (size_t)file->picture.height * PICTURE_PIXEL_BYTES;
}

static void remove_spare(struct picture_cache *cache, struct image_file *file) {
    g_queue_unlink(&cache->spare, &file->spare_link);
    cache->spare_bytes -= bytes_of(file);
}

static bool load(struct image_file *file, uint32_t longest_side, struct problem *problem) {
    struct picture_extras extras;
    if (!picture_load_with_extras(&file->picture, &extras, file->path, longest_side, problem)) {
        return FAIL_WITHIN(problem, file->path);
    }
    if (extras.bad_profile && !file->warned) {
        picture_warn_of_profile(file->path);
        file->warned = true;
    }
    g_bytes_unref(extras.exif);
    return true;
}

const struct picture *picture_cache_borrow(struct picture_cache *cache, struct image_file *file,
                                           uint32_t longest_side, struct problem *problem) {
    if (file->picture.bytes && file->borrowers == 0) {
        remove_spare(cache, file);
    }
    if (!file->picture.bytes && !load(file, longest_side, problem)) {
        return NULL;
    }
    file->borrowers++;
    return &file->picture;
}

void picture_cache_give_back(struct picture_cache *cache, struct image_file *file) {
    if (--file->borrowers == 0) {
        g_queue_push_tail_link(&cache->spare, &file->spare_link);
        cache->spare_bytes += bytes_of(file);
    }
}

void picture_cache_trim(struct picture_cache *cache) {
    while (cache->spare_bytes > MOST_SPARE_BYTES) {
        struct image_file *oldest = g_queue_peek_head(&cache->spare);
        remove_spare(cache, oldest);
        picture_finish(&oldest->picture);
    }
}

const char *picture_cache_name_of(const struct picture_cache *cache, const char *identity) {
    const struct image_file *file = g_hash_table_lookup(cache->files, identity);
    return file ? file->path : NULL;
}
