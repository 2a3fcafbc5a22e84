#include "gles/device.h"

#include "base/number.h"

#define UNKNOWN_TEXTURE UINT32_MAX

static void append_text(char *text, size_t size, const char *more) {
    size_t used = strlen(text);
    size_t length = more ? strlen(more) : 0;
    length = length < size - 1 - used ? length : size - 1 - used;
    if (length > 0) {
        memcpy(text + used, more, length);
    }
    text[used + length] = '\0';
}

void pel_device_fail(struct device *device, pel_status status, const char *cause,
                     const char *detail) {
    if (device->status == PEL_OK) {
        device->status = status;
        device->error[0] = '\0';
        append_text(device->error, sizeof device->error, cause);
        append_text(device->error, sizeof device->error, detail);
    }
}

static bool load(struct gl *gl, const pel_gles_options *options) {
    static const struct {
        const char *name;
        size_t offset;
    } functions[] = {
#define GL_ENTRY(result, name, parameters) {"gl" #name, offsetof(struct gl, name)},
        GL_FUNCTIONS(GL_ENTRY)
#undef GL_ENTRY
    };
    bool all = true;
    for (size_t i = 0; i < COUNT_OF(functions); i++) {
        pel_gles_function function = options->load(options->load_data, functions[i].name);
        memcpy((char *)gl + functions[i].offset, (const void *)&function, sizeof function);
        all = all && function;
    }
    return all;
}

static void describe(struct device *device) {
    static const char *const software[] = {"llvmpipe", "softpipe", "SwiftShader", "Software"};
    const struct gl *gl = &device->gl;
    append_text(device->name, sizeof device->name, gl->GetString(GL_RENDERER));
    for (size_t i = 0; i < COUNT_OF(software); i++) {
        device->software = device->software || strstr(device->name, software[i]);
    }
    const char *extensions = gl->GetString(GL_EXTENSIONS);
    device->has_timers = extensions && strstr(extensions, "GL_EXT_disjoint_timer_query");
    int max_size = 0;
    gl->GetIntegerv(GL_MAX_TEXTURE_SIZE, &max_size);
    device->max_size = max_size;
    if (device->software) {
        gl->GetIntegerv(GL_MAX_VARYING_VECTORS, &device->cheap_varyings);
    }
}

pel_status pel_device_init(struct device *device, const pel_gles_options *options) {
    static const char prefix[] = "OpenGL ES ";
    const struct gl *gl = &device->gl;
    bool complete = load(&device->gl, options);
    const char *version = gl->GetString ? gl->GetString(GL_VERSION) : NULL;
    if (!version) {
        return PEL_ERROR_DEVICE;
    }
    if (!complete || strncmp(version, prefix, sizeof prefix - 1) != 0 ||
        version[sizeof prefix - 1] < '3') {
        return PEL_ERROR_UNSUPPORTED;
    }
    describe(device);
    gl->GenFramebuffers(1, &device->framebuffer);
    gl->GenVertexArrays(1, &device->vertex_array);
    gl->GenSamplers(1, &device->tier);
    gl->SamplerParameteri(device->tier, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    gl->SamplerParameteri(device->tier, GL_TEXTURE_MAG_FILTER, GL_LINEAR);
    gl->SamplerParameteri(device->tier, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    gl->SamplerParameteri(device->tier, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    return PEL_OK;
}

void pel_device_finish(struct device *device) {
    if (device->tier) {
        device->gl.DeleteFramebuffers(1, &device->framebuffer);
        device->gl.DeleteVertexArrays(1, &device->vertex_array);
        device->gl.DeleteSamplers(1, &device->tier);
    }
}

/* GL may hold one error of each kind. Those from before drawing began are not `ours`. */
static void take_errors(struct device *device, bool ours) {
    const int kinds = 8;
    for (int i = 0; i < kinds; i++) {
        uint32_t error = device->gl.GetError();
        if (error == 0) {
            return;
        }
        if (error == GL_CONTEXT_LOST) {
            device->status = PEL_OK;
            pel_device_fail(device, PEL_ERROR_DEVICE, "the GL context was lost", NULL);
        } else if (ours && error == GL_OUT_OF_MEMORY) {
            pel_device_fail(device, PEL_ERROR_MEMORY, "the device is out of memory", NULL);
        } else if (ours) {
            pel_device_fail(device, PEL_ERROR_ARGUMENT,
                            "GL refused a call; a texture or the framebuffer may have been deleted",
                            NULL);
        }
    }
}

void pel_device_begin(struct device *device) {
    static const uint32_t switches[] = {GL_BLEND,        GL_SCISSOR_TEST, GL_DEPTH_TEST,
                                        GL_STENCIL_TEST, GL_CULL_FACE,    GL_RASTERIZER_DISCARD};
    const struct gl *gl = &device->gl;
    if (device->status != PEL_ERROR_DEVICE) {
        device->status = PEL_OK;
        device->error[0] = '\0';
    }
    if (!gl->GetString(GL_VERSION)) {
        pel_device_fail(device, PEL_ERROR_DEVICE, "no GL context is current, or it was lost", NULL);
    }
    take_errors(device, false);
    if (device->status != PEL_OK) {
        return;
    }
    for (size_t i = 0; i < COUNT_OF(switches); i++) {
        gl->Disable(switches[i]);
    }
    for (uint32_t unit = 0; unit < TEXTURE_UNITS; unit++) {
        gl->BindSampler(unit, device->tier);
        device->bound[unit] = UNKNOWN_TEXTURE;
    }
    device->active_unit = -1;
    device->attached = UNKNOWN_TEXTURE;
    gl->ColorMask(1, 1, 1, 1);
    gl->BlendEquation(GL_FUNC_ADD);
    gl->BindVertexArray(device->vertex_array);
    gl->BindBuffer(GL_PIXEL_UNPACK_BUFFER, 0);
    gl->PixelStorei(GL_UNPACK_ALIGNMENT, 4);
    gl->PixelStorei(GL_UNPACK_SKIP_ROWS, 0);
    gl->PixelStorei(GL_UNPACK_SKIP_PIXELS, 0);
}

pel_status pel_device_end(struct device *device) {
    const struct gl *gl = &device->gl;
    /* Left bound, these would silently override the caller's own texture parameters and uploads. */
    for (uint32_t unit = 0; unit < TEXTURE_UNITS; unit++) {
        gl->BindSampler(unit, 0);
    }
    gl->PixelStorei(GL_UNPACK_ROW_LENGTH, 0);
    gl->ActiveTexture(GL_TEXTURE0);
    gl->BindVertexArray(0);
    gl->Disable(GL_BLEND);
    take_errors(device, true);
    return device->status;
}

void pel_device_bind(struct device *device, int32_t unit, uint32_t texture) {
    if (device->active_unit != unit) {
        device->active_unit = unit;
        device->gl.ActiveTexture(GL_TEXTURE0 + (uint32_t)unit);
    }
    if (device->bound[unit] != texture) {
        device->bound[unit] = texture;
        device->gl.BindTexture(GL_TEXTURE_2D, texture);
    }
}

void pel_device_attach(struct device *device, uint32_t texture) {
    if (device->attached != texture) {
        device->attached = texture;
        device->gl.BindFramebuffer(GL_FRAMEBUFFER, device->framebuffer);
        device->gl.FramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D,
                                        texture, 0);
    }
}

void pel_device_use_framebuffer(struct device *device, uint32_t framebuffer) {
    device->attached = UNKNOWN_TEXTURE;
    device->gl.BindFramebuffer(GL_FRAMEBUFFER, framebuffer);
}
