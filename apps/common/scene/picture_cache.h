/* Image files, decoded when they are first borrowed. Of the pictures that nobody has borrowed, the
 * latest are kept up to a budget, so that a short loop is decoded only once. */
#ifndef APPS_PICTURE_CACHE_H
#define APPS_PICTURE_CACHE_H

#include "common/image/picture.h"

struct picture_cache;
struct image_file;

struct picture_cache *picture_cache_create(void);
void picture_cache_destroy(struct picture_cache *cache);

/* Checks that the file is there, and reads none of it. All names of one file give the same result,
 * which lives as long as the cache. The problem names the file, here and in the next function. */
struct image_file *picture_cache_find(struct picture_cache *cache, const char *path,
                                      struct problem *problem);

/* The picture stays in memory until it is given back. `longest_side` is as for picture_load. */
const struct picture *picture_cache_borrow(struct picture_cache *cache, struct image_file *file,
                                           uint32_t longest_side, struct problem *problem);
void picture_cache_give_back(struct picture_cache *cache, struct image_file *file);

/* Frees the pictures that are over the budget. */
void picture_cache_trim(struct picture_cache *cache);

/* The name of the file that has this input_identity, or NULL if the cache has found none such. */
const char *picture_cache_name_of(const struct picture_cache *cache, const char *identity);

#endif
