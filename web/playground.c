/* The page's scene: a photograph, and three panes of glass to drag over it.
 * Lengths are CSS pixels, but for the size of the canvas. */
#include <pellucid/pellucid.h>
#include <stdlib.h>

#define EXPORT(name) __attribute__((export_name(#name)))

/* Returns the status of a call that fails. */
#define TRY(call)                                                                                  \
    do {                                                                                           \
        pel_status tried = (call);                                                                 \
        if (tried != PEL_OK) {                                                                     \
            return tried;                                                                          \
        }                                                                                          \
    } while (0)

/* The page's ImageData has the bytes R, G, B and A. */
#define CANVAS_FORMAT PEL_FORMAT_XBGR8888

EXPORT(start) pel_status playground_start(int32_t width, int32_t height, float scale);
EXPORT(photo) void *playground_photo(void);
EXPORT(canvas) void *playground_canvas(void);
EXPORT(photoChanged) pel_status playground_photo_changed(void);
EXPORT(setPreset) pel_status playground_set_preset(pel_preset preset);
EXPORT(grab) pel_status playground_grab(float x, float y);
EXPORT(drag) pel_status playground_drag(float x, float y);
EXPORT(release) pel_status playground_release(void);
EXPORT(due) bool playground_due(void);
EXPORT(draw) pel_status playground_draw(double time_ms);
EXPORT(changed) const pel_box *playground_changed(void);
EXPORT(statusText) const char *playground_status_text(pel_status status);

static struct {
    pel_scene *scene;
    pel_renderer *renderer;
    pel_image *image;
    pel_style *style;
    pel_pixels photo, canvas;
    pel_point size;
    pel_node *held;
    pel_point grip; /* from the held pane's corner */
    pel_box changed;
    uint32_t age;
} page;

static float clamp(float value, float low, float high) {
    value = value < high ? value : high;
    return value > low ? value : low;
}

/* The rect is in units of the page's shorter side, from its middle. */
static pel_status add_pane(pel_rect rect, float radius) {
    float unit = page.size.x < page.size.y ? page.size.x : page.size.y;
    pel_node *pane = NULL;
    TRY(pel_node_create(pel_scene_root(page.scene), PEL_NODE_GLASS, &pane));
    TRY(pel_node_set_rect(pane, (pel_rect){page.size.x / 2 + rect.x * unit,
                                           page.size.y / 2 + rect.y * unit, rect.width * unit,
                                           rect.height * unit}));
    TRY(pel_node_set_radius(pane, radius * unit));
    TRY(pel_node_set_style(pane, page.style));
    return pel_node_set_shadow(pane, 10, (pel_point){0, 6}, (pel_color){0, 0, 0, 0.25F});
}

static pel_status build(void) {
    pel_node *photo = NULL;
    TRY(pel_image_create(page.scene, &page.photo, &page.image));
    TRY(pel_node_create(pel_scene_root(page.scene), PEL_NODE_IMAGE, &photo));
    TRY(pel_node_set_rect(photo, (pel_rect){0, 0, page.size.x, page.size.y}));
    TRY(pel_node_set_image(photo, page.image));
    TRY(pel_node_set_hittable(photo, false));
    TRY(pel_style_create(page.scene, PEL_PRESET_CLEAR, &page.style));
    TRY(add_pane((pel_rect){-0.42F, -0.3F, 0.5F, 0.36F}, 0.08F));
    TRY(add_pane((pel_rect){0.16F, -0.25F, 0.26F, 0.26F}, 0.13F));
    return add_pane((pel_rect){-0.36F, 0.16F, 0.72F, 0.14F}, 0.07F);
}

static pel_status replace_pixels(pel_pixels *pixels, int32_t width, int32_t height) {
    free(pixels->data);
    *pixels = (pel_pixels){.struct_size = sizeof *pixels,
                           .data = calloc((size_t)width * (size_t)height, 4),
                           .width = width,
                           .height = height,
                           .format = CANVAS_FORMAT};
    return pixels->data ? PEL_OK : PEL_ERROR_MEMORY;
}

/* Starts afresh, with a black photograph of the canvas's size. */
pel_status playground_start(int32_t width, int32_t height, float scale) {
    pel_renderer_destroy(page.renderer);
    pel_scene_destroy(page.scene);
    page.renderer = NULL;
    page.scene = NULL;
    page.image = NULL;
    page.style = NULL;
    page.held = NULL;
    page.age = 0;
    page.size = (pel_point){(float)width / scale, (float)height / scale};
    pel_renderer_options options = {
        .struct_size = sizeof options, .width = width, .height = height, .scale = scale};
    TRY(pel_scene_create(NULL, &page.scene));
    TRY(pel_renderer_create(page.scene, &options, &page.renderer));
    TRY(replace_pixels(&page.photo, width, height));
    TRY(replace_pixels(&page.canvas, width, height));
    return build();
}

void *playground_photo(void) {
    return page.photo.data;
}

void *playground_canvas(void) {
    return page.canvas.data;
}

pel_status playground_photo_changed(void) {
    return pel_image_damage(page.image, NULL, 0);
}

pel_status playground_set_preset(pel_preset preset) {
    return pel_style_set_preset(page.style, preset);
}

pel_status playground_grab(float x, float y) {
    TRY(playground_release());
    page.held = pel_scene_node_at(page.scene, (pel_point){x, y}, &page.grip);
    if (!page.held) {
        return PEL_OK;
    }
    TRY(pel_node_place(page.held, pel_scene_root(page.scene), NULL));
    return pel_node_set_press(page.held, page.grip, 0.5F);
}

pel_status playground_drag(float x, float y) {
    if (!page.held) {
        return PEL_OK;
    }
    pel_rect rect = pel_node_rect(page.held);
    rect.x = clamp(x, 0, page.size.x) - page.grip.x;
    rect.y = clamp(y, 0, page.size.y) - page.grip.y;
    return pel_node_set_rect(page.held, rect);
}

pel_status playground_release(void) {
    pel_node *pane = page.held;
    page.held = NULL;
    return pane ? pel_node_set_press(pane, page.grip, 0) : PEL_OK;
}

bool playground_due(void) {
    return pel_renderer_next_due(page.renderer) != PEL_DUE_NEVER;
}

static pel_box bounds_of(const pel_box *boxes, size_t count) {
    pel_box bounds = count > 0 ? boxes[0] : (pel_box){0};
    for (size_t i = 1; i < count; i++) {
        bounds.x0 = boxes[i].x0 < bounds.x0 ? boxes[i].x0 : bounds.x0;
        bounds.y0 = boxes[i].y0 < bounds.y0 ? boxes[i].y0 : bounds.y0;
        bounds.x1 = boxes[i].x1 > bounds.x1 ? boxes[i].x1 : bounds.x1;
        bounds.y1 = boxes[i].y1 > bounds.y1 ? boxes[i].y1 : bounds.y1;
    }
    return bounds;
}

pel_status playground_draw(double time_ms) {
    pel_frame *frame = NULL;
    const pel_box *boxes = NULL;
    TRY(pel_frame_begin(page.renderer, (int64_t)(time_ms * 1e6), page.age, &frame));
    size_t count = pel_frame_repaint(frame, &boxes);
    page.changed = bounds_of(boxes, count);
    pel_status status = pel_frame_draw(frame, &page.canvas, 0, 0);
    pel_frame_end(frame, status == PEL_OK);
    page.age = status == PEL_OK;
    return status;
}

/* The box around all that the last frame drew. */
const pel_box *playground_changed(void) {
    return &page.changed;
}

const char *playground_status_text(pel_status status) {
    return pel_status_text(status);
}
