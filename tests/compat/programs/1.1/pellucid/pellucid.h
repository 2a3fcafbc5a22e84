/* The API of version 1.1, as it was released. Made by ./dev release-api. */
/* clang-format off */
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#define PEL_INIT(type,...) PEL_QUIETLY({.struct_size = sizeof(type), __VA_ARGS__})
#define PEL_POINT(x,y) PEL_VALUE(pel_point, (float)(x), (float)(y))
#define PEL_RECT(x,y,w,h) PEL_VALUE(pel_rect, (float)(x), (float)(y), (float)(w), (float)(h))
#define PEL_COLOR(r,g,b,a) PEL_VALUE(pel_color, (float)(r), (float)(g), (float)(b), (float)(a))
#define PEL_BOX(x0,y0,x1,y1) PEL_VALUE(pel_box, (int32_t)(x0), (int32_t)(y0), (int32_t)(x1), (int32_t)(y1))
#define PEL_VALUE(type,...) ((type){__VA_ARGS__})
#define PEL_QUIETLY(...) __VA_ARGS__
typedef struct pel_scene pel_scene;
typedef struct pel_node pel_node;
typedef struct pel_image pel_image;
typedef struct pel_style pel_style;
typedef struct pel_path pel_path;
typedef struct pel_renderer pel_renderer;
typedef struct pel_frame pel_frame;
typedef enum pel_status {
    PEL_OK = 0,
    PEL_ERROR_ARGUMENT = 1,
    PEL_ERROR_NUMBER = 2,
    PEL_ERROR_MEMORY = 3,
    PEL_ERROR_LIMIT = 4,
    PEL_ERROR_BUSY = 5,
    PEL_ERROR_FORMAT = 6,
    PEL_ERROR_STRIDE = 7,
    PEL_ERROR_NODE_TYPE = 8,
    PEL_ERROR_OVERLAP = 9,
    PEL_ERROR_UNSUPPORTED = 10,
    PEL_ERROR_SYNTAX = 11,
    PEL_ERROR_UNAVAILABLE = 12,
    PEL_ERROR_DEVICE = 13,
    PEL_ERROR_ORDER = 14
} pel_status;
const char *pel_status_text(pel_status status);
const char *pel_argument_error(void);
void pel_set_argument_error(const char *argument, const char *reason);
#define PEL_VERSION_MAJOR 1
#define PEL_VERSION_MINOR 1
const char *pel_version(void);
#define PEL_MAX_OUTPUT_SIDE 16384
#define PEL_MAX_IMAGE_SIDE 1000000
#define PEL_MAX_IMAGE_PIXELS 200000000
#define PEL_MAX_NODES 100000
#define PEL_MAX_DEPTH 64
#define PEL_MAX_GRADIENT_STOPS 256
#define PEL_MAX_PATH_SEGMENTS 20000
#define PEL_MAX_MERGED 32
#define PEL_MAX_THREADS 64
typedef struct pel_point {
    float x, y;
} pel_point;
typedef struct pel_rect {
    float x, y, width, height;
} pel_rect;
typedef struct pel_box {
    int32_t x0, y0, x1, y1;
} pel_box;
typedef struct pel_color {
    float r, g, b, a;
} pel_color;
typedef enum pel_transform {
    PEL_TRANSFORM_NORMAL = 0,
    PEL_TRANSFORM_90 = 1,
    PEL_TRANSFORM_180 = 2,
    PEL_TRANSFORM_270 = 3,
    PEL_TRANSFORM_FLIPPED = 4,
    PEL_TRANSFORM_FLIPPED_90 = 5,
    PEL_TRANSFORM_FLIPPED_180 = 6,
    PEL_TRANSFORM_FLIPPED_270 = 7
} pel_transform;
pel_transform pel_transform_inverse(pel_transform transform);
typedef struct pel_allocator {
    size_t struct_size;
    void *(*allocate)(void *data, size_t size);
    void (*release)(void *data, void *memory, size_t size);
    void *data;
} pel_allocator;
#define PEL_ALLOCATOR(...) PEL_INIT(pel_allocator, __VA_ARGS__)
typedef uint32_t pel_format;
#define PEL_FORMAT_XRGB8888 0x34325258U
#define PEL_FORMAT_ARGB8888 0x34325241U
#define PEL_FORMAT_XBGR8888 0x34324258U
#define PEL_FORMAT_ABGR8888 0x34324241U
#define PEL_FORMAT_RGB888 0x34324752U
#define PEL_FORMAT_BGR888 0x34324742U
#define PEL_FORMAT_RGB565 0x36314752U
#define PEL_FORMAT_RGB565_BE 0xb6314752U
#define PEL_FORMAT_A8 0x20203852U
#define PEL_FORMAT_NV12 0x3231564eU
#define PEL_FORMAT_NV21 0x3132564eU
#define PEL_FORMAT_YUV420 0x32315559U
#define PEL_FORMAT_YUYV 0x56595559U
#define PEL_FORMAT_UYVY 0x59565955U
typedef enum pel_encoding {
    PEL_ENCODING_BT601 = 0,
    PEL_ENCODING_BT709 = 1
} pel_encoding;
size_t pel_format_bytes(pel_format format);
typedef struct pel_pixels {
    size_t struct_size;
    void *data;
    int32_t width, height;
    ptrdiff_t stride;
    pel_format format;
    bool straight_alpha;
    void (*release)(void *release_data);
    void *release_data;
    pel_encoding encoding;
    bool full_range;
    void *chroma[2];
    ptrdiff_t chroma_strides[2];
} pel_pixels;
#define PEL_PIXELS(...) PEL_INIT(pel_pixels, __VA_ARGS__)
typedef enum pel_node_type {
    PEL_NODE_NONE = 0,
    PEL_NODE_GROUP = 1,
    PEL_NODE_RECT = 2,
    PEL_NODE_IMAGE = 3,
    PEL_NODE_BLUR = 4,
    PEL_NODE_GLASS = 5
} pel_node_type;
pel_status pel_node_create(pel_node *parent, pel_node_type type, pel_node **out);
pel_status pel_node_destroy(pel_node *node);
pel_status pel_node_place(pel_node *node, pel_node *parent, pel_node *sibling);
pel_node_type pel_node_type_of(const pel_node *node);
pel_node *pel_node_parent(const pel_node *node);
pel_node *pel_node_first_child(const pel_node *node);
pel_node *pel_node_next_sibling(const pel_node *node);
void pel_node_set_data(pel_node *node, void *data);
void *pel_node_data(const pel_node *node);
pel_status pel_node_set_rect(pel_node *node, pel_rect rect);
pel_rect pel_node_rect(const pel_node *node);
pel_status pel_node_set_snap(pel_node *node, bool snap);
pel_status pel_node_set_radius(pel_node *node, float radius);
pel_status pel_node_set_radii(pel_node *node, float top_left, float top_right,
                                      float bottom_right, float bottom_left);
pel_status pel_node_set_opacity(pel_node *node, float opacity);
pel_status pel_node_set_visible(pel_node *node, bool visible);
pel_status pel_node_set_hittable(pel_node *node, bool hittable);
pel_status pel_node_set_shadow(pel_node *node, float sigma, pel_point offset,
                                       pel_color color);
pel_status pel_node_set_shadow_spread(pel_node *node, float spread);
pel_status pel_node_set_border(pel_node *node, float width, pel_color color);
pel_status pel_node_set_clip(pel_node *group, bool clip);
pel_status pel_node_set_scale(pel_node *group, float scale);
pel_status pel_node_set_shared_backdrop(pel_node *group, bool shared);
pel_status pel_node_set_color(pel_node *rect, pel_color color);
pel_status pel_node_set_auto_color(pel_node *rect, bool automatic);
pel_status pel_node_set_gradient(pel_node *rect, pel_point from, pel_point to,
                                         const float *offsets, const pel_color *colors,
                                         size_t count);
typedef enum pel_fit {
    PEL_FIT_FILL = 0,
    PEL_FIT_COVER = 1,
    PEL_FIT_CONTAIN = 2
} pel_fit;
typedef enum pel_filter {
    PEL_FILTER_SMOOTH = 0,
    PEL_FILTER_NEAREST = 1
} pel_filter;
pel_status pel_node_set_image(pel_node *node, pel_image *image);
pel_status pel_node_set_crop(pel_node *node, pel_rect crop);
pel_status pel_node_set_transform(pel_node *node, pel_transform transform);
pel_status pel_node_set_fit(pel_node *node, pel_fit fit);
pel_status pel_node_set_filter(pel_node *node, pel_filter filter);
pel_status pel_node_set_style(pel_node *node, pel_style *style);
pel_status pel_node_set_corner_power(pel_node *node, float power);
pel_status pel_path_create(pel_scene *scene, pel_path **out);
void pel_path_destroy(pel_path *path);
pel_status pel_path_clear(pel_path *path);
pel_status pel_path_move_to(pel_path *path, pel_point to);
pel_status pel_path_line_to(pel_path *path, pel_point to);
pel_status pel_path_quadratic_to(pel_path *path, pel_point control, pel_point to);
pel_status pel_path_cubic_to(pel_path *path, pel_point first, pel_point second,
                                     pel_point to);
pel_status pel_path_arc(pel_path *path, pel_point centre, float radius, float start,
                                float sweep);
pel_status pel_path_set_svg(pel_path *path, const char *data, size_t *error_offset);
pel_status pel_node_set_path(pel_node *node, pel_path *path, pel_point size);
pel_status pel_node_set_stroke(pel_node *node, float width);
typedef enum pel_fill_rule {
    PEL_FILL_NONZERO = 0,
    PEL_FILL_EVENODD = 1
} pel_fill_rule;
pel_status pel_node_set_fill_rule(pel_node *node, pel_fill_rule rule);
pel_status pel_node_set_mask(pel_node *node, pel_image *mask);
pel_status pel_node_set_merge(pel_node *group, float width);
const char *pel_isa_name(size_t index);
typedef void (*pel_job)(void *context, uint32_t index, uint32_t worker);
typedef void (*pel_executor)(void *data, pel_job job, void *context, uint32_t count);
typedef struct pel_renderer_options {
    size_t struct_size;
    int32_t width, height;
    float scale;
    pel_transform transform;
    bool no_dither;
    uint32_t threads;
    const char *isa;
    pel_executor executor;
    void *executor_data;
    const pel_allocator *allocator;
    size_t memory_limit;
    size_t cache_budget;
    size_t scratch_limit;
    bool background_fields;
    int64_t (*clock)(void *clock_data);
    void *clock_data;
} pel_renderer_options;
#define PEL_RENDERER_OPTIONS(...) PEL_INIT(pel_renderer_options, __VA_ARGS__)
pel_status pel_renderer_create(pel_scene *scene, const pel_renderer_options *options,
                                       pel_renderer **out);
void pel_renderer_destroy(pel_renderer *renderer);
pel_status pel_renderer_set_output(pel_renderer *renderer, int32_t width, int32_t height,
                                           float scale, pel_transform transform);
pel_status pel_renderer_set_memory_limit(pel_renderer *renderer, size_t bytes);
pel_status pel_renderer_trim(pel_renderer *renderer);
#define PEL_DUE_NOW INT64_MIN
#define PEL_DUE_NEVER INT64_MAX
int64_t pel_renderer_next_due(const pel_renderer *renderer);
typedef enum pel_preset {
    PEL_PRESET_NONE = 0,
    PEL_PRESET_REGULAR = 1,
    PEL_PRESET_REGULAR_DARK = 2,
    PEL_PRESET_CLEAR = 3,
    PEL_PRESET_CHROME = 4,
    PEL_PRESET_THICK = 5,
    PEL_PRESET_LENS = 6,
    PEL_PRESET_AUTO = 7
} pel_preset;
typedef enum pel_profile {
    PEL_PROFILE_EDGE = 0,
    PEL_PROFILE_SNELL = 1
} pel_profile;
typedef enum pel_style_key {
    PEL_STYLE_BLUR = 1,
    PEL_STYLE_SCATTER = 2,
    PEL_STYLE_WIDE = 3,
    PEL_STYLE_FINE_SHARE = 4,
    PEL_STYLE_HIGH_PASS = 5,
    PEL_STYLE_PROFILE = 6,
    PEL_STYLE_BAND = 7,
    PEL_STYLE_DEPTH = 8,
    PEL_STYLE_IOR = 9,
    PEL_STYLE_DISPERSION = 10,
    PEL_STYLE_MIRROR = 11,
    PEL_STYLE_ZOOM = 12,
    PEL_STYLE_SATURATION = 13,
    PEL_STYLE_TINT = 14,
    PEL_STYLE_LIFT = 15,
    PEL_STYLE_BEVEL = 16,
    PEL_STYLE_SPECULAR = 17,
    PEL_STYLE_SPECULAR_POWER = 18,
    PEL_STYLE_COUNTER_LIGHT = 19,
    PEL_STYLE_LIGHT_ANGLE = 20,
    PEL_STYLE_FRESNEL = 21,
    PEL_STYLE_CONTOUR = 22,
    PEL_STYLE_SHADOW_INSIDE = 23,
    PEL_STYLE_NOISE = 24,
    PEL_STYLE_CONTRAST = 25,
    PEL_STYLE_EDGE = 26
} pel_style_key;
pel_status pel_style_create(pel_scene *scene, pel_preset preset, pel_style **out);
void pel_style_destroy(pel_style *style);
pel_status pel_style_set_preset(pel_style *style, pel_preset preset);
pel_status pel_style_set_number(pel_style *style, pel_style_key key, float value);
pel_status pel_style_set_color(pel_style *style, pel_style_key key, pel_color value);
pel_status pel_style_unset(pel_style *style, pel_style_key key);
pel_status pel_style_number(const pel_style *style, pel_style_key key, float *out);
pel_status pel_style_color(const pel_style *style, pel_style_key key, pel_color *out);
const char *pel_style_key_name(pel_style_key key);
pel_status pel_style_key_range(pel_style_key key, float *least, float *greatest);
typedef struct pel_context pel_context;
typedef struct pel_context_options {
    size_t struct_size;
    const pel_allocator *allocator;
    size_t memory_limit;
    size_t scratch_limit;
    uint32_t threads;
    const char *isa;
    pel_executor executor;
    void *executor_data;
    pel_context *share_scratch;
} pel_context_options;
#define PEL_CONTEXT_OPTIONS(...) PEL_INIT(pel_context_options, __VA_ARGS__)
pel_status pel_context_create(const pel_context_options *options, pel_context **out);
void pel_context_destroy(pel_context *context);
pel_status pel_context_create_style(pel_context *context, pel_preset preset,
                                            pel_style **out);
typedef struct pel_drawing {
    size_t struct_size;
    pel_rect rect;
    float radius;
    const float *radii;
    float corner_power;
    float scale;
    const pel_box *clip;
    float transparency;
    bool no_snap, no_dither;
    float shadow_sigma;
    pel_point shadow_offset;
    pel_color shadow_color;
    float border_width;
    pel_color border_color;
    const pel_style *style;
    pel_preset preset;
    float sigma;
    pel_color tint;
    bool dark;
    float sampling;
    pel_rect crop;
    pel_transform transform;
    pel_fit fit;
    pel_filter filter;
    const char *path;
    pel_point path_box;
    float stroke;
    pel_fill_rule fill_rule;
    float rotate;
    pel_point tilt;
    float perspective;
    const pel_point *origin;
    const float *matrix;
    float content_blur;
    pel_point press_point;
    float press;
    float dematerialize;
    bool lean;
    bool contained;
    bool auto_ink;
    bool force_sigma, force_tint;
    float shadow_spread;
    int64_t time_ns;
} pel_drawing;
#define PEL_DRAWING(...) PEL_INIT(pel_drawing, __VA_ARGS__)
pel_status pel_blur(pel_context *context, const pel_pixels *pixels,
                            const pel_drawing *drawing);
pel_status pel_glass(pel_context *context, const pel_pixels *pixels,
                             const pel_drawing *drawing);
pel_status pel_draw_image(pel_context *context, const pel_pixels *pixels,
                                  const pel_pixels *image, const pel_drawing *drawing);
pel_status pel_drawing_reach(pel_context *context, pel_node_type type,
                                     const pel_drawing *drawing, int32_t *out);
pel_status pel_context_luminance(const pel_context *context, float *out);
pel_status pel_context_ink(const pel_context *context, pel_color *out);
bool pel_context_fading(const pel_context *context);
pel_status pel_bands_begin(pel_context *context, pel_node_type type,
                                   const pel_drawing *drawing, int32_t width, int32_t height,
                                   pel_box *backdrop);
pel_status pel_bands_feed(pel_context *context, const pel_pixels *band, int32_t x,
                                  int32_t y);
pel_status pel_bands_draw(pel_context *context, const pel_pixels *band, int32_t x,
                                  int32_t y);
typedef struct pel_scene_options {
    size_t struct_size;
    const pel_allocator *allocator;
} pel_scene_options;
#define PEL_SCENE_OPTIONS(...) PEL_INIT(pel_scene_options, __VA_ARGS__)
pel_status pel_scene_create(const pel_scene_options *options, pel_scene **out);
void pel_scene_destroy(pel_scene *scene);
pel_node *pel_scene_root(pel_scene *scene);
pel_status pel_scene_set_background(pel_scene *scene, pel_color color);
pel_color pel_scene_background(const pel_scene *scene);
pel_node *pel_scene_node_at(pel_scene *scene, pel_point point, pel_point *local);
pel_status pel_image_create(pel_scene *scene, const pel_pixels *pixels, pel_image **out);
void pel_image_destroy(pel_image *image);
pel_status pel_image_attach(pel_image *image, const pel_pixels *pixels,
                                    const pel_box *damage, size_t count);
pel_status pel_image_damage(pel_image *image, const pel_box *damage, size_t count);
pel_status pel_image_set_opaque(pel_image *image, const pel_box *boxes, size_t count);
pel_status pel_node_set_press(pel_node *glass, pel_point point, float amount);
pel_status pel_node_set_materialize(pel_node *pane, float amount);
pel_status pel_node_set_contained(pel_node *pane, bool contained);
typedef enum pel_progression {
    PEL_PROGRESSION_NONE = 0,
    PEL_PROGRESSION_LINEAR = 1,
    PEL_PROGRESSION_RADIAL = 2
} pel_progression;
pel_status pel_node_set_progression(pel_node *blur, pel_progression progression,
                                            pel_point from, pel_point to);
pel_status pel_renderer_luminance(const pel_renderer *renderer, const pel_node *pane,
                                          float *out);
pel_status pel_renderer_darkness(const pel_renderer *renderer, const pel_node *pane,
                                         float *out);
typedef enum pel_theme_key {
    PEL_THEME_DARK = 1,
    PEL_THEME_REDUCE_TRANSPARENCY = 2,
    PEL_THEME_INCREASE_CONTRAST = 3,
    PEL_THEME_REDUCE_MOTION = 4,
    PEL_THEME_EFFECTS = 5
} pel_theme_key;
pel_status pel_node_set_theme(pel_node *group, pel_theme_key key, bool value);
pel_status pel_node_unset_theme(pel_node *group, pel_theme_key key);
bool pel_node_theme(const pel_node *node, pel_theme_key key);
pel_status pel_frame_begin(pel_renderer *renderer, int64_t time_ns, uint32_t age,
                                   pel_frame **out);
size_t pel_frame_changed(const pel_frame *frame, const pel_box **boxes);
size_t pel_frame_repaint(const pel_frame *frame, const pel_box **boxes);
pel_status pel_frame_draw(pel_frame *frame, const pel_pixels *target, int32_t x, int32_t y);
void pel_frame_end(pel_frame *frame, bool presented);
pel_status pel_node_set_rotate(pel_node *node, float degrees);
pel_status pel_node_set_tilt(pel_node *node, pel_point degrees);
pel_status pel_node_set_perspective(pel_node *node, float distance);
pel_status pel_node_set_origin(pel_node *node, pel_point origin);
pel_status pel_node_set_matrix(pel_node *node, const float matrix[9]);
pel_status pel_node_set_content_blur(pel_node *node, float sigma);
typedef enum pel_sampling {
    PEL_SAMPLING_INHERIT = 0,
    PEL_SAMPLING_ADAPTIVE = 1,
    PEL_SAMPLING_FIXED = 2
} pel_sampling;
pel_status pel_node_set_sampling(pel_node *node, pel_sampling sampling, float fraction);
pel_status pel_renderer_set_sampling(pel_renderer *renderer, pel_sampling sampling,
                                             float fraction);
pel_status pel_renderer_set_effects(pel_renderer *renderer, bool effects);
pel_status pel_renderer_set_motion_filter(pel_renderer *renderer, pel_filter filter);
pel_status pel_node_set_moving(pel_node *node, bool moving);
pel_status pel_renderer_set_budget(pel_renderer *renderer, int64_t budget_ns);
typedef enum pel_rung {
    PEL_RUNG_FULL = 0,
    PEL_RUNG_COSTLIEST = 10,
    PEL_RUNG_SAMPLING = 20,
    PEL_RUNG_OPTICS = 30,
    PEL_RUNG_NEAREST = 40,
    PEL_RUNG_LEAN = 43,
    PEL_RUNG_FROST = 45,
    PEL_RUNG_EFFECTS = 50
} pel_rung;
pel_rung pel_renderer_rung(const pel_renderer *renderer);
pel_status pel_renderer_pin_rung(pel_renderer *renderer, pel_rung rung);
pel_status pel_renderer_unpin_rung(pel_renderer *renderer);
bool pel_node_snap(const pel_node *node);
float pel_node_opacity(const pel_node *node);
bool pel_node_visible(const pel_node *node);
bool pel_node_hittable(const pel_node *node);
bool pel_node_moving(const pel_node *node);
float pel_node_shadow_sigma(const pel_node *node);
pel_point pel_node_shadow_offset(const pel_node *node);
pel_color pel_node_shadow_color(const pel_node *node);
float pel_node_shadow_spread(const pel_node *node);
float pel_node_border_width(const pel_node *node);
pel_color pel_node_border_color(const pel_node *node);
float pel_node_radius(const pel_node *node);
void pel_node_radii(const pel_node *node, float radii[4]);
float pel_node_corner_power(const pel_node *node);
pel_point pel_node_path_box(const pel_node *node);
float pel_node_stroke(const pel_node *node);
pel_fill_rule pel_node_fill_rule(const pel_node *node);
float pel_node_rotate(const pel_node *node);
pel_point pel_node_tilt(const pel_node *node);
float pel_node_perspective(const pel_node *node);
pel_point pel_node_origin(const pel_node *node);
void pel_node_matrix(const pel_node *node, float matrix[9]);
float pel_node_content_blur(const pel_node *node);
bool pel_node_clip(const pel_node *group);
float pel_node_scale(const pel_node *group);
bool pel_node_shared_backdrop(const pel_node *group);
float pel_node_merge(const pel_node *group);
pel_color pel_node_color(const pel_node *rect);
bool pel_node_auto_color(const pel_node *rect);
size_t pel_node_gradient(const pel_node *rect, pel_point *from, pel_point *to,
                                 float *offsets, pel_color *colors, size_t capacity);
pel_rect pel_node_crop(const pel_node *node);
pel_transform pel_node_transform(const pel_node *node);
pel_fit pel_node_fit(const pel_node *node);
pel_filter pel_node_filter(const pel_node *node);
float pel_node_press(const pel_node *glass);
pel_point pel_node_press_point(const pel_node *glass);
float pel_node_materialize(const pel_node *pane);
bool pel_node_contained(const pel_node *pane);
pel_progression pel_node_progression(const pel_node *blur, pel_point *from, pel_point *to);
pel_sampling pel_node_sampling(const pel_node *node, float *fraction);
pel_image *pel_node_image(const pel_node *node);
pel_style *pel_node_style(const pel_node *node);
pel_path *pel_node_path(const pel_node *node);
pel_image *pel_node_mask(const pel_node *node);
#define PEL_DEGRADED_EFFECTS 0x1U
#define PEL_DEGRADED_PREFILTER 0x2U
#define PEL_DEGRADED_SAMPLING 0x4U
#define PEL_DEGRADED_DISPERSION 0x8U
#define PEL_DEGRADED_SCATTER 0x10U
#define PEL_DEGRADED_FILTER 0x20U
#define PEL_DEGRADED_BEND 0x40U
#define PEL_DEGRADED_LEAN 0x80U
const char *pel_degraded_name(uint32_t bit);
typedef struct pel_stats {
    size_t struct_size;
    uint32_t degraded;
    uint64_t frame;
    int64_t time_ns;
    int64_t plan_ns, backdrop_ns, draw_ns, total_ns;
    uint64_t damage_px;
    uint64_t written_px;
    uint64_t backdrops;
    uint64_t blurred_px;
    uint64_t nodes_visited;
    uint64_t filter_nearest, filter_smooth;
    uint64_t scaled_hits, scaled_misses, scaled_fallbacks, scaled_bytes;
    uint64_t fields_built;
    uint64_t backdrop_bytes;
    uint64_t workspace_bytes;
    uint64_t allocations;
    uint64_t memory_bytes;
    uint64_t upright_px;
} pel_stats;
#define PEL_STATS(...) PEL_INIT(pel_stats, __VA_ARGS__)
pel_status pel_renderer_stats(const pel_renderer *renderer, pel_stats *out);
typedef struct pel_pane_stats {
    size_t struct_size;
    float fraction;
    float input_scale;
    uint64_t retained_px;
    uint64_t score;
} pel_pane_stats;
#define PEL_PANE_STATS(...) PEL_INIT(pel_pane_stats, __VA_ARGS__)
pel_status pel_renderer_pane_stats(const pel_renderer *renderer, const pel_node *pane,
                                           pel_pane_stats *out);
typedef void (*pel_gles_function)(void);
typedef struct pel_gles_options {
    size_t struct_size;
    pel_gles_function (*load)(void *load_data, const char *name);
    void *load_data;
} pel_gles_options;
#define PEL_GLES_OPTIONS(...) PEL_INIT(pel_gles_options, __VA_ARGS__)
pel_status pel_gles_renderer_create(pel_scene *scene, const pel_renderer_options *options,
                                            const pel_gles_options *gles, pel_renderer **out);
pel_status pel_gles_frame_draw(pel_frame *frame, uint32_t framebuffer, bool bottom_up);
pel_status pel_gles_renderer_warm(pel_renderer *renderer);
const char *pel_gles_renderer_error(const pel_renderer *renderer);
typedef struct pel_gles_info {
    size_t struct_size;
    const char *name;
    bool software;
    bool timed;
    int32_t max_texture_size;
    uint64_t objects_created;
    uint64_t texture_bytes;
    uint64_t uploaded_px;
    int64_t gpu_ns;
} pel_gles_info;
#define PEL_GLES_INFO(...) PEL_INIT(pel_gles_info, __VA_ARGS__)
pel_status pel_gles_renderer_info(const pel_renderer *renderer, pel_gles_info *out);
typedef struct pel_gles_texture {
    size_t struct_size;
    uint32_t name;
    int32_t width, height;
    bool opaque;
    bool bottom_up;
    void (*release)(void *release_data);
    void *release_data;
} pel_gles_texture;
#define PEL_GLES_TEXTURE(...) PEL_INIT(pel_gles_texture, __VA_ARGS__)
pel_status pel_gles_image_attach(pel_image *image, const pel_gles_texture *texture,
                                         const pel_box *damage, size_t count);
typedef struct pel_spring pel_spring;
typedef struct pel_spring_options {
    size_t struct_size;
    const pel_allocator *allocator;
    float duration_ms;
    float damping;
    float tolerance;
    float value;
} pel_spring_options;
#define PEL_SPRING_OPTIONS(...) PEL_INIT(pel_spring_options, __VA_ARGS__)
pel_status pel_spring_create(const pel_spring_options *options, pel_spring **out);
void pel_spring_destroy(pel_spring *spring);
pel_status pel_spring_set_target(pel_spring *spring, int64_t time_ns, float target);
pel_status pel_spring_jump(pel_spring *spring, float value);
pel_status pel_spring_set_speed(pel_spring *spring, int64_t time_ns, float speed);
float pel_spring_value(const pel_spring *spring, int64_t time_ns);
float pel_spring_speed(const pel_spring *spring, int64_t time_ns);
bool pel_spring_arrived(const pel_spring *spring, int64_t time_ns);
typedef struct pel_deck pel_deck;
typedef uint64_t pel_card_id;
#define PEL_MAX_CARDS 4096
typedef enum pel_deck_layout {
    PEL_DECK_ROW = 0,
    PEL_DECK_COVER_FLOW = 1
} pel_deck_layout;
typedef struct pel_deck_options {
    size_t struct_size;
    const pel_allocator *allocator;
    float width, height;
    float scale;
    uint32_t capacity;
    float card_scale;
    float gap;
    float radius;
    float title_height;
    float edge;
    float enter_distance;
    float slop;
    float resistance;
    float fling_ms;
    float speed_window_ms;
    float pause_ms;
    float expand_ms;
    float settle_ms;
    float close_distance;
    float close_speed;
    float close_wait_ms;
    pel_deck_layout layout;
    float stack_step;
} pel_deck_options;
#define PEL_DECK_OPTIONS(...) PEL_INIT(pel_deck_options, __VA_ARGS__)
pel_status pel_deck_create(const pel_deck_options *options, pel_deck **out);
void pel_deck_destroy(pel_deck *deck);
pel_status pel_deck_set_options(pel_deck *deck, const pel_deck_options *options);
pel_status pel_deck_set_panel(pel_deck *deck, float width, float height, float scale);
pel_status pel_deck_set_reduced_motion(pel_deck *deck, bool reduced);
pel_status pel_deck_add(pel_deck *deck, int64_t time_ns, pel_card_id id);
pel_status pel_deck_remove(pel_deck *deck, int64_t time_ns, pel_card_id id);
pel_card_id pel_deck_take_close_request(pel_deck *deck);
pel_status pel_deck_touch_down(pel_deck *deck, int64_t time_ns, int32_t touch,
                                       pel_point point, bool *taken);
pel_status pel_deck_touch_move(pel_deck *deck, int64_t time_ns, int32_t touch,
                                       pel_point point, bool *taken);
pel_status pel_deck_touch_up(pel_deck *deck, int64_t time_ns, int32_t touch);
pel_status pel_deck_cancel(pel_deck *deck, int64_t time_ns);
pel_status pel_deck_enter(pel_deck *deck, int64_t time_ns);
pel_status pel_deck_back(pel_deck *deck, int64_t time_ns);
pel_status pel_deck_next(pel_deck *deck, int64_t time_ns);
pel_status pel_deck_previous(pel_deck *deck, int64_t time_ns);
pel_status pel_deck_activate(pel_deck *deck, int64_t time_ns, pel_card_id id);
pel_status pel_deck_close(pel_deck *deck, int64_t time_ns, pel_card_id id);
pel_status pel_deck_update(pel_deck *deck, int64_t time_ns);
int64_t pel_deck_next_due(const pel_deck *deck);
typedef enum pel_deck_mode {
    PEL_DECK_NORMAL = 0,
    PEL_DECK_ENTERING = 1,
    PEL_DECK_OPEN = 2,
    PEL_DECK_DRAGGING = 3,
    PEL_DECK_EXPANDING = 4,
    PEL_DECK_CLOSING = 5
} pel_deck_mode;
const char *pel_deck_mode_name(pel_deck_mode mode);
typedef struct pel_deck_state {
    size_t struct_size;
    pel_deck_mode mode;
    uint32_t count;
    float openness;
    bool moving;
    pel_card_id current;
    pel_card_id focus;
} pel_deck_state;
#define PEL_DECK_STATE(...) PEL_INIT(pel_deck_state, __VA_ARGS__)
pel_status pel_deck_describe(const pel_deck *deck, pel_deck_state *out);
typedef struct pel_card {
    size_t struct_size;
    bool visible;
    bool closing;
    pel_rect rect;
    float scale;
    float radius;
    pel_rect title;
    float title_opacity;
    pel_card_id id;
    float matrix[9];
    uint32_t index;
} pel_card;
#define PEL_CARD(...) PEL_INIT(pel_card, __VA_ARGS__)
pel_status pel_deck_card(const pel_deck *deck, uint32_t index, pel_card *out);
pel_status pel_deck_card_from_back(const pel_deck *deck, uint32_t rank, pel_card *out);
typedef struct pel_tab_bar pel_tab_bar;
#define PEL_MAX_TABS 16
typedef struct pel_tab_bar_options {
    size_t struct_size;
    const pel_allocator *allocator;
    pel_node *parent;
    uint32_t count;
    uint32_t selected;
    bool button;
    float gap;
    float neck;
    float inset;
    float swell;
    float zoom;
    float slop;
    float resistance;
    float fling_ms;
    float speed_window_ms;
    float pause_ms;
    float slide_ms;
    float swell_ms;
    float damping;
} pel_tab_bar_options;
#define PEL_TAB_BAR_OPTIONS(...) PEL_INIT(pel_tab_bar_options, __VA_ARGS__)
pel_status pel_tab_bar_create(pel_scene *scene, const pel_tab_bar_options *options,
                                      pel_tab_bar **out);
pel_status pel_tab_bar_destroy(pel_tab_bar *bar);
pel_status pel_tab_bar_set_rect(pel_tab_bar *bar, pel_rect rect);
typedef enum pel_tab_bar_part {
    PEL_TAB_BAR_ROOT = 0,
    PEL_TAB_BAR_CAPSULE = 1,
    PEL_TAB_BAR_HIGHLIGHT = 2,
    PEL_TAB_BAR_LENS = 3,
    PEL_TAB_BAR_BUTTON = 4
} pel_tab_bar_part;
pel_node *pel_tab_bar_node(const pel_tab_bar *bar, pel_tab_bar_part part);
pel_node *pel_tab_bar_tab(const pel_tab_bar *bar, uint32_t index);
pel_status pel_tab_bar_set_accent(pel_tab_bar *bar, pel_color accent);
pel_status pel_tab_bar_touch_down(pel_tab_bar *bar, int64_t time_ns, int32_t touch,
                                          pel_point point, bool *taken);
pel_status pel_tab_bar_touch_move(pel_tab_bar *bar, int64_t time_ns, int32_t touch,
                                          pel_point point, bool *taken);
pel_status pel_tab_bar_touch_up(pel_tab_bar *bar, int64_t time_ns, int32_t touch);
pel_status pel_tab_bar_cancel(pel_tab_bar *bar, int64_t time_ns);
pel_status pel_tab_bar_select(pel_tab_bar *bar, int64_t time_ns, uint32_t index);
bool pel_tab_bar_take_press(pel_tab_bar *bar);
pel_status pel_tab_bar_update(pel_tab_bar *bar, int64_t time_ns);
int64_t pel_tab_bar_next_due(const pel_tab_bar *bar);
typedef struct pel_tab_bar_state {
    size_t struct_size;
    uint32_t count, selected;
    float position;
    float swell;
} pel_tab_bar_state;
#define PEL_TAB_BAR_STATE(...) PEL_INIT(pel_tab_bar_state, __VA_ARGS__)
pel_status pel_tab_bar_describe(const pel_tab_bar *bar, pel_tab_bar_state *out);
typedef struct pel_control pel_control;
#define PEL_MAX_MENU_ITEMS 16
typedef enum pel_control_kind {
    PEL_CONTROL_BUTTON = 1,
    PEL_CONTROL_SWITCH = 2,
    PEL_CONTROL_SLIDER = 3,
    PEL_CONTROL_MENU = 4
} pel_control_kind;
typedef struct pel_control_options {
    size_t struct_size;
    const pel_allocator *allocator;
    pel_node *parent;
    pel_control_kind kind;
    uint32_t count;
    uint32_t steps;
    float value;
    float slop;
    float slide_ms;
    float swell_ms;
    float damping;
} pel_control_options;
#define PEL_CONTROL_OPTIONS(...) PEL_INIT(pel_control_options, __VA_ARGS__)
pel_status pel_control_create(pel_scene *scene, const pel_control_options *options,
                                      pel_control **out);
pel_status pel_control_destroy(pel_control *control);
pel_status pel_control_set_rect(pel_control *control, pel_rect rect);
typedef enum pel_control_part {
    PEL_CONTROL_PART_ROOT = 0,
    PEL_CONTROL_PART_BUTTON = 1,
    PEL_CONTROL_PART_FACE = 2,
    PEL_CONTROL_PART_KNOB = 3,
    PEL_CONTROL_PART_LENS = 4,
    PEL_CONTROL_PART_MENU = 5
} pel_control_part;
pel_node *pel_control_node(const pel_control *control, pel_control_part part);
pel_status pel_control_set_accent(pel_control *control, pel_color accent);
pel_status pel_control_set_focused(pel_control *control, bool focused);
pel_status pel_control_set_value(pel_control *control, int64_t time_ns, float value);
pel_status pel_control_set_menu_rect(pel_control *menu, pel_rect rect);
pel_status pel_control_set_open(pel_control *menu, int64_t time_ns, bool open);
pel_node *pel_control_item(const pel_control *menu, uint32_t index);
pel_status pel_control_touch_down(pel_control *control, int64_t time_ns, int32_t touch,
                                          pel_point point, bool *taken);
pel_status pel_control_touch_move(pel_control *control, int64_t time_ns, int32_t touch,
                                          pel_point point, bool *taken);
pel_status pel_control_touch_up(pel_control *control, int64_t time_ns, int32_t touch);
pel_status pel_control_cancel(pel_control *control, int64_t time_ns);
typedef enum pel_key {
    PEL_KEY_ACTIVATE = 1,
    PEL_KEY_LEFT = 2,
    PEL_KEY_RIGHT = 3,
    PEL_KEY_UP = 4,
    PEL_KEY_DOWN = 5,
    PEL_KEY_HOME = 6,
    PEL_KEY_END = 7,
    PEL_KEY_ESCAPE = 8
} pel_key;
pel_status pel_control_press_key(pel_control *control, int64_t time_ns, pel_key key,
                                         bool *taken);
bool pel_control_take_change(pel_control *control);
pel_status pel_control_update(pel_control *control, int64_t time_ns);
int64_t pel_control_next_due(const pel_control *control);
typedef struct pel_control_state {
    size_t struct_size;
    bool held, open;
    float value;
    float position;
    float swell;
} pel_control_state;
#define PEL_CONTROL_STATE(...) PEL_INIT(pel_control_state, __VA_ARGS__)
pel_status pel_control_describe(const pel_control *control, pel_control_state *out);
