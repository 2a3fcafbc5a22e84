/* The shader's poses, as in kernels/pose_body.h and look/posed.c. */
#include "gles/glsl.h"

/* clang-format off */
const char pel_glsl_poses[] = GLSL(
    /* Where the pixel lies on the upright item, and how that moves across and down the screen. With
     * no pose they are the pixel's own place, and the identity. */
    vec2 upright;
    mat2 slopes;

    /* The matrix has these two rows, and then the pose's last. */
    vec2 projected(vec2 p, vec3 row_x, vec3 row_y, out mat2 steps) {
        vec3 point = vec3(p, 1.0);
        float w = dot(u[U_POSE_W].xyz, point);
        float per = 1.0 / max(w, HORIZON);
        vec2 place = vec2(dot(row_x, point), dot(row_y, point)) * per;
        steps = mat2((vec2(row_x.x, row_y.x) - place * u[U_POSE_W].x) * per,
                     (vec2(row_x.y, row_y.y) - place * u[U_POSE_W].y) * per);
        return w > HORIZON ? clamp(place, -1e7, 1e7) : vec2(-1e7);
    }

    void unpose(vec2 p) {
        upright = p;
        slopes = mat2(1.0);
        if (POSED) {
            upright = projected(p, u[U_POSE_X].xyz, u[U_POSE_Y].xyz, slopes) +
                      vec2(u[U_POSE_X].w, u[U_POSE_Y].w);
        }
    }

    /* How far inward a step of one pixel goes, against an upright normal; or 0 if there is none. */
    float step_against(vec2 normal) {
        return length(normal * slopes) * inversesqrt(max(dot(normal, normal), 1e-12));
    }

    /* The steps in a texture along which it shrinks the most, and the least. */
    mat2 stretching(mat2 steps) {
        float excess = 0.5 * (dot(steps[0], steps[0]) - dot(steps[1], steps[1]));
        float shear = dot(steps[0], steps[1]);
        float radius = length(vec2(excess, shear));
        vec2 way = excess >= 0.0 ? vec2(excess + radius, shear) : vec2(shear, radius - excess);
        way = length(way) > 1e-4 ? normalize(way) : vec2(1.0, 0.0);
        return steps * mat2(way, vec2(-way.y, way.x));
    }

    /* The step between the taps along one of those, their count on each side, and their weight. */
    vec4 taps_along(vec2 step, float most, float reach) {
        float size = length(step);
        float count = size > PLAIN_STEP ? clamp(ceil(size / 1.5) - 1.0, 1.0, most) : 0.0;
        return vec4(step * (min(TAP_SPAN, reach / max(size, 1.0)) / (count + 1.0)), count,
                    min((size - PLAIN_STEP) / (2.0 - PLAIN_STEP), 1.0));
    }

    float tap_weight(vec4 taps, float index) {
        return (taps.z + 1.0 - abs(index)) * (index == 0.0 ? 1.0 : taps.w);
    }
);
/* clang-format on */
