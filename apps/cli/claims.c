#include "claims.h"
#include "recorder.h"

#include "common/file_identity.h"

#include <sys/stat.h>

struct claims {
    const struct scene_file *scene;
    GHashTable *options; /* that name each output, by the file's identity */
    struct problem *problem;
};

/* With `remember`, later outputs are checked against this one. */
static bool claim(const struct claims *claims, const char *option, const char *path,
                  bool remember) {
    g_autofree char *identity = path ? output_identity(path) : NULL;
    if (!identity) {
        return true;
    }
    const char *input = claims->scene ? scene_file_input_named(claims->scene, identity) : NULL;
    if (input) {
        return FAIL(claims->problem, "%s %.1000s would overwrite an input, %.1000s", option, path,
                    input);
    }
    const char *rival = g_hash_table_lookup(claims->options, identity);
    if (rival) {
        return FAIL(claims->problem, "%s and %s name the same file, %.1000s", rival, option, path);
    }
    if (remember) {
        g_hash_table_insert(claims->options, g_steal_pointer(&identity), (char *)option);
    }
    return true;
}

/* Two frames can be one file only through a link. So just the names that exist are remembered,
 * and they go first. */
static bool claim_frames(const struct claims *claims, const char *pattern, size_t frames,
                         bool existing) {
    for (size_t i = 0; i < frames; i++) {
        g_autofree char *path = frame_file_name(pattern, i);
        struct stat entry;
        if (!path) {
            return true;
        }
        if ((lstat(path, &entry) == 0) == existing && !claim(claims, "-o", path, existing)) {
            return false;
        }
    }
    return true;
}

bool claims_check_frames(const struct options *options, const struct scene_file *scene,
                         size_t frames, struct problem *problem) {
    g_autoptr(GHashTable) named = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    const struct claims claims = {scene, named, problem};
    return claim(&claims, "-o", options->out, true) &&
           claim(&claims, "--stats", options->stats, true) &&
           claim(&claims, "--trace", options->trace, true) &&
           claim_frames(&claims, options->out, frames, true) &&
           claim_frames(&claims, options->out, frames, false);
}

bool claims_check(const struct options *options, const struct scene_file *scene,
                  struct problem *problem) {
    return claims_check_frames(options, scene, 0, problem);
}
