/* The kernels of outlines and optics, whose floats must agree bit for bit. */
#include "trial.h"

enum {
    MOST_SEGMENTS = 6
};

static const float greatest_side = 200;

static float *take_floats(struct trial *trial, float low, float high) {
    float *values = take_words(trial, trial->width);
    for (int i = 0; i < trial->width; i++) {
        values[i] = random_float(trial, low, high);
    }
    return values;
}

static struct points take_points(struct trial *trial, float low, float high) {
    struct points points;
    points.x = take_floats(trial, low, high);
    points.y = take_floats(trial, low, high);
    return points;
}

static float *take_distances(struct trial *trial) {
    return take_floats(trial, -40, 10);
}

static uint8_t *take_mask(struct trial *trial) {
    return take_bytes(trial, (size_t)trial->width, 1);
}

static struct rounded random_shape(struct trial *trial) {
    struct rounded shape;
    shape.width = (float)random_int(trial, 2, (int32_t)greatest_side);
    shape.height = (float)random_int(trial, 2, (int32_t)greatest_side);
    for (int i = 0; i < 4; i++) {
        shape.insets[i] = random_float(trial, 0, 0.99F);
        shape.radii[i] = random_float(trial, 0, min_float(shape.width, shape.height) / 2 - 1);
    }
    shape.power = sometimes(trial, 2) ? random_float(trial, 2, 8) : 2;
    return shape;
}

static struct optics random_optics(struct trial *trial) {
    struct optics optics = {0};
    optics.band = random_float(trial, 0, 40);
    optics.ior = random_float(trial, 1, 3);
    optics.rim = random_float(trial, 0, 8);
    optics.light_x = random_float(trial, -0.7F, 0.7F);
    optics.light_y = random_float(trial, -0.7F, 0.7F);
    for (int key = 0; key < STYLE_KEYS; key++) {
        optics.terms[key] = random_float(trial, 0, key == PEL_STYLE_SPECULAR_POWER ? 32 : 1);
    }
    optics.snell = sometimes(trial, 2);
    return optics;
}

static void check_grid(struct trial *trial) {
    struct points out;
    out.x = take_words(trial, trial->width * trial->height);
    out.y = take_words(trial, trial->width * trial->height);
    float x = random_float(trial, -greatest_side, greatest_side);
    float y = random_float(trial, -greatest_side, greatest_side);
    float step = random_float(trial, 0, 4);
    CALL(trial, geometry.grid, out, x, y, step, trial->width, trial->height);
}

static void check_distance(struct trial *trial) {
    float *out = take_words(trial, trial->width);
    struct points at = take_points(trial, -20, greatest_side);
    struct rounded shape = random_shape(trial);
    CALL(trial, geometry.distance, out, at, &shape, trial->width);
}

static void check_normal(struct trial *trial) {
    struct points out = take_points(trial, 0, 0);
    struct points at = take_points(trial, -20, greatest_side);
    struct rounded shape = random_shape(trial);
    CALL(trial, geometry.normal, out, at, &shape, trial->width);
}

static void check_coverage(struct trial *trial) {
    uint8_t *out = take_mask(trial);
    const float *distances = take_distances(trial);
    float bias = random_float(trial, -2, 2);
    float slope = random_float(trial, -1, 1);
    uint8_t peak = (uint8_t)random_int(trial, 0, 255);
    CALL(trial, geometry.coverage, out, distances, bias, slope, peak, trial->width);
}

static void check_area(struct trial *trial) {
    float *out = take_words(trial, trial->width);
    const float *distances = take_floats(trial, -4, 1);
    struct rounded shape = random_shape(trial);
    shape.height = sometimes(trial, 2) ? 2 : shape.height;
    struct points at = take_points(trial, -1, 4);
    const struct rounded *given = sometimes(trial, 4) ? NULL : &shape;
    float inset = sometimes(trial, 2) ? 0 : random_float(trial, 0, 3);
    CALL(trial, geometry.area, out, distances, at, given, inset, trial->width);
}

static void check_ring(struct trial *trial) {
    uint8_t *out = take_mask(trial);
    const float *outer = take_floats(trial, 0, 1);
    const float *inner = take_floats(trial, 0, 1);
    CALL(trial, geometry.ring, out, outer, inner, trial->width);
}

static const struct segment *take_segments(struct trial *trial, int count) {
    struct segment *segments = take_words(trial, 4 * max_int(count, 1));
    for (int i = 0; i < count; i++) {
        segments[i].x0 = random_float(trial, 0, greatest_side);
        segments[i].y0 = random_float(trial, 0, greatest_side);
        segments[i].x1 = random_float(trial, 0, greatest_side);
        segments[i].y1 = random_float(trial, 0, greatest_side);
    }
    return segments;
}

static void check_nearest(struct trial *trial) {
    float *out = take_words(trial, trial->width);
    struct points at = take_points(trial, -20, greatest_side);
    int count = random_int(trial, 0, MOST_SEGMENTS);
    const struct segment *segments = take_segments(trial, count);
    float range = random_float(trial, 1, greatest_side);
    CALL(trial, geometry.nearest, out, at, segments, count, range, trial->width);
}

static void check_sight(struct trial *trial) {
    float *distances = take_words(trial, trial->width);
    struct points directions = take_points(trial, 0, 1);
    const struct segment *segments = take_segments(trial, trial->width);
    float x = random_float(trial, -20, greatest_side);
    float y = random_float(trial, -20, greatest_side);
    CALL(trial, geometry.sight, distances, directions, segments, x, y, trial->width);
}

static void check_sign_distances(struct trial *trial) {
    int16_t *out = take_bytes(trial, (size_t)trial->width * sizeof *out, sizeof *out);
    const float *distances = take_floats(trial, 0, greatest_side);
    const uint8_t *coverage = take_mask(trial);
    float unit = random_float(trial, 1, INT16_MAX / greatest_side - 1);
    CALL(trial, geometry.sign_distances, out, distances, coverage, unit, trial->width);
}

static struct surface take_surface(struct trial *trial) {
    struct surface surface = {.distance = take_distances(trial)};
    surface.normal = take_points(trial, -0.7F, 0.7F);
    return surface;
}

static void check_fuse(struct trial *trial) {
    struct surface surface = take_surface(trial);
    struct surface other = take_surface(trial);
    float width = random_float(trial, 0.1F, 60);
    CALL(trial, geometry.fuse, &surface, &other, width, trial->width);
}

static void check_straighten(struct trial *trial) {
    struct surface surface = take_surface(trial);
    float whole = random_float(trial, 0.5F, 1);
    float range = random_float(trial, 1, 40);
    CALL(trial, geometry.straighten, &surface, whole, range, trial->width);
}

static void check_steepen(struct trial *trial) {
    struct surface surface = take_surface(trial);
    float reach = random_float(trial, 0.5F, 20);
    CALL(trial, geometry.steepen, &surface, reach, trial->width);
}

static void check_progress(struct trial *trial) {
    float *out = take_words(trial, trial->width);
    struct points at = take_points(trial, -20, greatest_side);
    float line[3];
    for (int i = 0; i < 3; i++) {
        line[i] = random_float(trial, -greatest_side, greatest_side);
    }
    bool radial = sometimes(trial, 2);
    CALL(trial, geometry.progress, out, at, line, radial, trial->width);
}

static struct press random_press(struct trial *trial) {
    struct press press;
    press.x = random_float(trial, 0, greatest_side);
    press.y = random_float(trial, 0, greatest_side);
    press.radius = random_float(trial, 1, greatest_side);
    press.pull = random_float(trial, -1, 1);
    press.glow = random_float(trial, 0, 1);
    return press;
}

static void check_press_pull(struct trial *trial) {
    uint32_t *shifts = take_words(trial, trial->width);
    struct points at = take_points(trial, -20, greatest_side);
    struct press press = random_press(trial);
    CALL(trial, geometry.press_pull, shifts, at, &press, trial->width);
}

static void check_press_glow(struct trial *trial) {
    uint8_t *shade = take_mask(trial);
    uint8_t *light = take_mask(trial);
    struct points at = take_points(trial, -20, greatest_side);
    struct press press = random_press(trial);
    CALL(trial, geometry.press_glow, shade, light, at, &press, trial->width);
}

static void check_profile(struct trial *trial) {
    float *bend = take_words(trial, trial->width);
    float *edge = take_words(trial, trial->width);
    const float *distances = take_distances(trial);
    struct optics optics = random_optics(trial);
    CALL(trial, geometry.profile, bend, edge, distances, &optics, trial->width);
}

static void check_displace(struct trial *trial) {
    uint32_t *out = take_words(trial, trial->width);
    struct points normal = take_points(trial, -1, 1);
    const float *amount = take_floats(trial, 0, 1);
    float reach = random_float(trial, -3000, 3000);
    CALL(trial, geometry.displace, out, normal, amount, reach, trial->width);
}

static void check_disperse(struct trial *trial) {
    float *out = take_words(trial, trial->width);
    const float *bend = take_floats(trial, 0, 1);
    float share = random_float(trial, -0.4F, 0.4F);
    float least = random_float(trial, 0, 1);
    const float *distance = take_floats(trial, -2, 2);
    CALL(trial, geometry.disperse, out, bend, distance, share, least, 1, trial->width);
}

static void check_light_and_shade(struct trial *trial) {
    uint8_t *shade = take_mask(trial);
    uint8_t *light = take_mask(trial);
    struct surface surface = take_surface(trial);
    struct optics optics = random_optics(trial);
    CALL(trial, geometry.light_and_shade, shade, light, &surface, &optics, trial->width);
}

static void check_move_points(struct trial *trial) {
    struct points at = take_points(trial, -20, greatest_side);
    struct points normal = take_points(trial, -1, 1);
    const float *amount = take_floats(trial, 0, 1);
    float reach = random_float(trial, -60, 60);
    float x = random_float(trial, -20, 20);
    float y = random_float(trial, -20, 20);
    CALL(trial, geometry.move_points, at, normal, amount, reach, x, y, trial->width);
}

static void check_contact(struct trial *trial) {
    uint8_t *out = take_mask(trial);
    const float *distances = take_distances(trial);
    const float *edge = take_floats(trial, 0, 1);
    struct contact contact = {0};
    contact.sigma = random_float(trial, 0.1F, 30);
    contact.scattered_sigma = random_float(trial, contact.sigma, 60);
    contact.alpha = random_float(trial, 0, 1);
    CALL(trial, geometry.contact, out, distances, edge, &contact, trial->width);
}

static void check_positions(struct trial *trial) {
    int32_t *out = take_words(trial, trial->width);
    int32_t *places = take_words(trial, trial->width);
    const uint32_t *shifts = sometimes(trial, 3) ? NULL : take_words(trial, trial->width);
    int part = random_int(trial, 0, 1);
    struct warp_axis axis;
    axis.extent = random_int(trial, 1, 4096) * POSITION_ONE;
    axis.level = random_int(trial, 0, 5);
    axis.origin = random_int(trial, 0, axis.extent >> axis.level);
    axis.last = random_int(trial, 0, axis.extent >> axis.level);
    for (int i = 0; i < trial->width; i++) {
        places[i] = random_int(trial, 0, axis.extent);
    }
    CALL(trial, geometry.positions, out, places, shifts, part, &axis, trial->width);
}

/* Its horizon often crosses the points. */
static void random_matrix(struct trial *trial, float matrix[9], float scale) {
    for (int i = 0; i < 6; i++) {
        matrix[i] = random_float(trial, -2, 2) * (i % 3 == 2 ? greatest_side : 1) * scale;
    }
    matrix[6] = random_float(trial, -0.01F, 0.01F);
    matrix[7] = random_float(trial, -0.01F, 0.01F);
    matrix[8] = 1;
}

static struct unposed take_unposed(struct trial *trial, float matrix[9], float low, float high) {
    struct unposed points = {.matrix = matrix};
    points.at = take_points(trial, low, high);
    points.scales = take_floats(trial, 0.5F, 2);
    random_matrix(trial, matrix, 1);
    if (sometimes(trial, 2)) {
        matrix[6] = matrix[7] = 0;
    }
    return points;
}

static void check_unpose(struct trial *trial) {
    float matrix[9];
    struct unposed points = take_unposed(trial, matrix, 0, greatest_side);
    CALL(trial, geometry.unpose, &points, trial->width);
}

static void check_turn_normals(struct trial *trial) {
    struct points normal = take_points(trial, sometimes(trial, 4) ? 0 : -0.7F, 0.7F);
    float *steps = take_words(trial, trial->width);
    float matrix[9];
    struct unposed points = take_unposed(trial, matrix, 0, greatest_side);
    CALL(trial, geometry.turn_normals, normal, steps, &points, trial->width);
}

static void check_posed_area(struct trial *trial) {
    float *out = take_words(trial, trial->width);
    const float *distances = take_floats(trial, -4, 1);
    struct rounded shape = random_shape(trial);
    float matrix[9];
    struct unposed points = take_unposed(trial, matrix, -1, 4);
    float inset = sometimes(trial, 2) ? 0 : random_float(trial, 0, 3);
    CALL(trial, geometry.posed_area, out, distances, &points, &shape, inset, trial->width);
}

static void check_project(struct trial *trial) {
    uint32_t *out = take_words(trial, trial->width * trial->height);
    struct projection projection = {.keep = sometimes(trial, 4) ? 0xfff0fff0 : UINT32_MAX};
    random_matrix(trial, projection.matrix, 16);
    bool held = sometimes(trial, 2);
    for (int axis = 0; axis < 2; axis++) {
        projection.corner[axis] = random_int(trial, 0, 200);
        projection.first[axis] = random_int(trial, 0, 500);
        projection.last[axis] = random_int(trial, 500, 20000);
        projection.origin[axis] = random_int(trial, 0, 1000);
        projection.hold[axis] = random_float(trial, 0, 2000);
        projection.skip[axis] = held ? random_float(trial, 0, 2000) : 0;
    }
    CALL(trial, geometry.project, out, &projection, trial->width, trial->height);
}

static void check_project_affine(struct trial *trial) {
    uint32_t *out = take_words(trial, trial->width * trial->height);
    struct affine_steps steps = {.keep = sometimes(trial, 4) ? 0xfff0fff0 : UINT32_MAX};
    for (int axis = 0; axis < 2; axis++) {
        steps.start[axis] = (int32_t)random_word(trial);
        steps.across[axis] = random_int(trial, -(1 << 22), 1 << 22);
        steps.down[axis] = random_int(trial, -(1 << 22), 1 << 22);
    }
    CALL(trial, geometry.project_affine, out, &steps, trial->width, trial->height);
}

const struct check geometry_checks[] = {
    {"grid", check_grid, 32, 32},
    {"distance", check_distance, 1024, 1},
    {"normal", check_normal, 1024, 1},
    {"coverage", check_coverage, 1024, 1},
    {"area", check_area, 1024, 1},
    {"ring", check_ring, 1024, 1},
    {"nearest", check_nearest, 1024, 1},
    {"sight", check_sight, 128, 1},
    {"sign_distances", check_sign_distances, 1024, 1},
    {"fuse", check_fuse, 1024, 1},
    {"straighten", check_straighten, 1024, 1},
    {"steepen", check_steepen, 1024, 1},
    {"progress", check_progress, 1024, 1},
    {"press_pull", check_press_pull, 1024, 1},
    {"press_glow", check_press_glow, 1024, 1},
    {"profile", check_profile, 1024, 1},
    {"disperse", check_disperse, 1024, 1},
    {"displace", check_displace, 1024, 1},
    {"light_and_shade", check_light_and_shade, 1024, 1},
    {"move_points", check_move_points, 1024, 1},
    {"contact", check_contact, 1024, 1},
    {"positions", check_positions, 1024, 1},
    {"unpose", check_unpose, 1024, 1},
    {"turn_normals", check_turn_normals, 1024, 1},
    {"posed_area", check_posed_area, 1024, 1},
    {"project", check_project, 256, 4},
    {"project_affine", check_project_affine, 256, 4},
    {0},
};
