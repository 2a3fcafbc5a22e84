#include "gles/device.h"

#include "base/argument.h"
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

static void refuse_object(struct device *device, const char *object, const char *reason) {
    if (device->status == PEL_OK) {
        const pel_status status = refuse(object, reason);
        pel_device_fail(device, status, pel_argument_error(), NULL);
    }
}

static void describe(struct device *device) {
    static const char *const software[] = {"llvmpipe", "softpipe", "SwiftShader", "Software"};
    const struct gl *gl = &device->gl;
    append_text(device->name, sizeof device->name, gl->GetString(GL_RENDERER));
    for (size_t i = 0; i < COUNT_OF(software); i++) {
        device->software = device->software || strstr(device->name, software[i]);
    }
    int max_size = 0;
    gl->GetIntegerv(GL_MAX_TEXTURE_SIZE, &max_size);
    device->max_size = max_size;
    if (device->software) {
        gl->GetIntegerv(GL_MAX_VARYING_VECTORS, &device->cheap_varyings);
    }
}

pel_status pel_device_init(struct device *device, const pel_gles_options *options) {
    const struct gl *gl = &device->gl;
    pel_status status = pel_gl_load(&device->gl, options);
    if (status != PEL_OK) {
        return status;
    }
    describe(device);
    gl->GenFramebuffers(1, &device->framebuffer);
    gl->GenVertexArrays(1, &device->vertex_array);
    gl->GenSamplers(1, &device->sampler);
    gl->SamplerParameteri(device->sampler, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    gl->SamplerParameteri(device->sampler, GL_TEXTURE_MAG_FILTER, GL_LINEAR);
    gl->SamplerParameteri(device->sampler, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    gl->SamplerParameteri(device->sampler, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    if (gl->extras & EXTRA_SRGB_DECODE) {
        /* Colours are sRGB throughout, so a caller's sRGB texture is read as it is stored. */
        gl->SamplerParameteri(device->sampler, GL_TEXTURE_SRGB_DECODE, GL_SKIP_DECODE);
    }
    return PEL_OK;
}

void pel_device_finish(struct device *device) {
    if (device->sampler) {
        device->gl.DeleteFramebuffers(1, &device->framebuffer);
        device->gl.DeleteVertexArrays(1, &device->vertex_array);
        device->gl.DeleteSamplers(1, &device->sampler);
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
            refuse_object(device, "a texture or the framebuffer",
                          "was refused by GL, and may have been deleted");
        }
    }
}

void pel_device_begin(struct device *device) {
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
    pel_host_state_take(&device->host, gl, device->vertex_array, device->sampler);
    device->has_host_state = true;
    memset(device->bound, 0, sizeof device->bound);
    device->active_unit = -1;
    device->attached = UNKNOWN_TEXTURE;
    device->dithers_target = false;
}

pel_status pel_device_end(struct device *device) {
    take_errors(device, true);
    if (device->has_host_state) {
        device->has_host_state = false;
        pel_host_state_give_back(&device->host, &device->gl);
    }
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

bool pel_device_read(struct device *device, pel_box box, void *pixels) {
    if (device->status == PEL_OK) {
        pel_gl_read_pixels(&device->gl, box, pixels);
    }
    return device->status == PEL_OK;
}

void pel_device_attach(struct device *device, uint32_t texture) {
    if (device->attached != texture) {
        device->attached = texture;
        if (device->dithers_target) {
            device->gl.Disable(GL_DITHER);
        }
        device->gl.BindFramebuffer(GL_FRAMEBUFFER, device->framebuffer);
        device->gl.FramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D,
                                        texture, 0);
    }
}

void pel_device_use_framebuffer(struct device *device, uint32_t framebuffer) {
    device->attached = UNKNOWN_TEXTURE;
    device->gl.BindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    if (device->dithers_target && device->has_host_state) {
        device->gl.Enable(GL_DITHER);
    }
}

static int attachment_fact(const struct gl *gl, uint32_t attachment, uint32_t name) {
    int value = 0;
    gl->GetFramebufferAttachmentParameteriv(GL_FRAMEBUFFER, attachment, name, &value);
    return value;
}

struct target_facts pel_device_adopt_framebuffer(struct device *device, uint32_t framebuffer,
                                                 bool may_dither) {
    const struct gl *gl = &device->gl;
    uint32_t buffer = framebuffer != 0 ? GL_COLOR_ATTACHMENT0 : GL_BACK;
    struct target_facts facts = {0};
    pel_device_use_framebuffer(device, framebuffer);
    if (gl->CheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE) {
        refuse_object(device, "the framebuffer", "is not complete");
        return facts;
    }
    int type = attachment_fact(gl, buffer, GL_FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE);
    if (type == GL_NONE) {
        refuse_object(device, "the framebuffer", "has no colour attachment 0");
        return facts;
    }
    if (type == GL_TEXTURE) {
        facts.texture =
            (uint32_t)attachment_fact(gl, buffer, GL_FRAMEBUFFER_ATTACHMENT_OBJECT_NAME);
    }
    facts.encodes =
        !(gl->extras & EXTRA_SRGB_WRITE_CONTROL) &&
        attachment_fact(gl, buffer, GL_FRAMEBUFFER_ATTACHMENT_COLOR_ENCODING) == GL_SRGB;
    device->dithers_target =
        may_dither && attachment_fact(gl, buffer, GL_FRAMEBUFFER_ATTACHMENT_RED_SIZE) < 8;
    pel_host_state_take_draw_buffers(&device->host, gl, buffer);
    return facts;
}
