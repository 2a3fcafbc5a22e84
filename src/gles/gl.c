#include "gles/gl.h"

#include "base/number.h"

struct gl_function {
    const char *name;
    size_t offset;
};

/* Each list ends with an entry that has no name. */
#define GL_ENTRY(result, name, parameters) {"gl" #name, offsetof(struct gl, name)},
static const struct gl_function core_functions[] = {GL_FUNCTIONS(GL_ENTRY){0}};
static const struct gl_function clip_functions[] = {GL_CLIP_CONTROL_FUNCTIONS(GL_ENTRY){0}};
static const struct gl_function blending_functions[] = {GL_INDEXED_BLENDING_FUNCTIONS(GL_ENTRY){0}};
#undef GL_ENTRY

/* Returns whether all were found. `suffix` is "", or an extension's three letters. */
static bool load_functions(struct gl *gl, const pel_gles_options *options,
                           const struct gl_function *functions, const char *suffix) {
    bool all = true;
    for (const struct gl_function *at = functions; at && at->name; at++) {
        char name[64];
        size_t length = strlen(at->name);
        memcpy(name, at->name, length + 1);
        memcpy(name + length, suffix, strlen(suffix) + 1);
        pel_gles_function function = options->load(options->load_data, name);
        memcpy((char *)gl + at->offset, (const void *)&function, sizeof function);
        all = all && function;
    }
    return all;
}

/* `version` is 30 for 3.0. A loader may answer for any name, so only the context's word counts. */
static void load_extras(struct gl *gl, const pel_gles_options *options, int version) {
    static const struct {
        enum gl_extra extra;
        int version;           /* that has it, or 0 */
        const char *extension; /* that has it, or NULL */
        const char *suffix;
        const struct gl_function *functions;
    } sources[] = {
        {EXTRA_ALPHA_TO_ONE, 0, "GL_EXT_multisample_compatibility", "", NULL},
        {EXTRA_CLIP_CONTROL, 0, "GL_EXT_clip_control", "EXT", clip_functions},
        {EXTRA_CLIP_DISTANCES, 0, "GL_EXT_clip_cull_distance", "", NULL},
        {EXTRA_INDEXED_BLENDING, 32, NULL, "", blending_functions},
        {EXTRA_INDEXED_BLENDING, 0, "GL_OES_draw_buffers_indexed", "OES", blending_functions},
        {EXTRA_INDEXED_BLENDING, 0, "GL_EXT_draw_buffers_indexed", "EXT", blending_functions},
        {EXTRA_SAMPLE_MASK, 31, NULL, "", NULL},
        {EXTRA_SAMPLE_SHADING, 32, "GL_OES_sample_shading", "", NULL},
        {EXTRA_SRGB_DECODE, 0, "GL_EXT_texture_sRGB_decode", "", NULL},
        {EXTRA_SRGB_WRITE_CONTROL, 0, "GL_EXT_sRGB_write_control", "", NULL},
        {EXTRA_TIMERS, 0, "GL_EXT_disjoint_timer_query", "", NULL},
    };
    const char *extensions = gl->GetString(GL_EXTENSIONS);
    for (size_t i = 0; i < COUNT_OF(sources); i++) {
        bool offered =
            (sources[i].version > 0 && version >= sources[i].version) ||
            (sources[i].extension && extensions && strstr(extensions, sources[i].extension));
        if (offered && !(gl->extras & sources[i].extra) &&
            load_functions(gl, options, sources[i].functions, sources[i].suffix)) {
            gl->extras |= sources[i].extra;
        }
    }
}

pel_status pel_gl_load(struct gl *gl, const pel_gles_options *options) {
    static const char prefix[] = "OpenGL ES ";
    bool complete = load_functions(gl, options, core_functions, "");
    const char *version = gl->GetString ? gl->GetString(GL_VERSION) : NULL;
    if (!version) {
        return PEL_ERROR_DEVICE;
    }
    if (!complete || strncmp(version, prefix, sizeof prefix - 1) != 0) {
        return PEL_ERROR_UNSUPPORTED;
    }
    const char *number = version + sizeof prefix - 1;
    if (number[0] < '3' || number[1] != '.') {
        return PEL_ERROR_UNSUPPORTED;
    }
    load_extras(gl, options, (number[0] - '0') * 10 + number[2] - '0');
    return PEL_OK;
}
