/* Places are worked out from gl_FragCoord and whole numbers, and samples are rounded to a fixed
 * grid, so that a pixel does not depend on which box or texture it was drawn in. */
#include "gles/glsl.h"

/* clang-format off */
const char pel_glsl_corners[] = GLSL(
    uniform vec4 boxes[16];
    void main() {
        carry();
        vec4 box = boxes[gl_VertexID / 6];
        int corner = gl_VertexID % 6;
        bool right = corner == 1 || corner == 3 || corner == 4;
        bool low = corner == 2 || corner == 4 || corner == 5;
        gl_Position = vec4(right ? box.z : box.x, low ? box.w : box.y, 0.0, 1.0);
    }
);

/* A source is (texels per pixel, extent in texels), (origin, 1 / texture size) and
 * (least, greatest). */
const char pel_glsl_sources[] = GLSL(
    uniform vec4 members[96];
    uniform sampler2D t0, t1, t2, t3, t4, t5, t6, t7, t8, t9;
    out vec4 result;
    const float STEPS = float(POSITION_ONE);

    vec4 at_texel(sampler2D source, int index, vec2 place) {
        vec2 extent = u[U_SOURCES + 3 * index].zw;
        vec4 frame = u[U_SOURCES + 3 * index + 1];
        vec4 limits = u[U_SOURCES + 3 * index + 2];
        if (!INLAND) {
            place = clamp(min(abs(place), 2.0 * extent - abs(place)), limits.xy, limits.zw);
            place = floor(place * STEPS + 0.5) * (1.0 / STEPS);
        }
        return textureLod(source, (place - frame.xy) * frame.zw, 0.0);
    }

    vec4 at_pixel(sampler2D source, int index, vec2 p) {
        p -= CONTAINED ? u[U_SAMPLING].xy : vec2(0.0);
        return at_texel(source, index, p * u[U_SOURCES + 3 * index].xy);
    }

    vec4 halved(vec2 texel) {
        vec2 factor = u[U_WEIGHTS].xy;
        vec2 centre = texel * factor;
        vec2 step = (factor - 1.0) * 0.75;
        return 0.25 * (at_texel(t0, 0, centre - step) + at_texel(t0, 0, centre + step) +
                       at_texel(t0, 0, centre + vec2(step.x, -step.y)) +
                       at_texel(t0, 0, centre + vec2(-step.x, step.y)));
    }

    vec4 tap_pair(vec2 texel, vec2 tap) {
        vec2 offset = u[U_WEIGHTS].xy * tap.x;
        return tap.y * (at_texel(t0, 0, texel - offset) + at_texel(t0, 0, texel + offset));
    }

    vec4 blurred(vec2 texel) {
        vec4 sum = u[U_WEIGHTS].z * at_texel(t0, 0, texel);
        for (int pair = 0; pair < TAP_PAIRS; pair++) {
            vec4 taps = u[U_WEIGHTS_1 + pair / 2];
            sum += tap_pair(texel, pair % 2 == 0 ? taps.xy : taps.zw);
        }
        return sum;
    }

    int byte_at(sampler2D source, int x, int y) {
        return int(texelFetch(source, ivec2(x >> 2, y), 0)[x & 3] * 255.0 + 0.5);
    }

    /* As pel_scalar_load_yuv, and in its byte order. The weights are (black, grey, blue, red) and
     * green's of the matrix; the origin of the sources, and the steps of Y and of U and V; and the
     * first byte of each of those, and the shift of rows. */
    vec4 from_video(vec2 texel) {
        ivec4 matrix = ivec4(u[U_WEIGHTS]), green = ivec4(u[U_WEIGHTS_1]);
        ivec4 grid = ivec4(u[U_WEIGHTS_2]), first = ivec4(u[U_WEIGHTS_3]);
        ivec2 at = ivec2(texel) - grid.xy;
        ivec2 pair = ivec2((at.x >> 1) * grid.w, at.y >> first.w);
        int y = byte_at(t0, at.x * grid.z + first.x, at.y) - matrix.x;
        int cb = byte_at(t1, pair.x + first.y, pair.y) - NO_CHROMA;
        int cr = byte_at(t2, pair.x + first.z, pair.y) - NO_CHROMA;
        ivec4 samples = ivec4(YUV_SCALE * cb, cb * green.x + cr * green.y, YUV_SCALE * ivec2(cr, y));
        ivec4 terms = (samples * ivec4(matrix.z, green.z, matrix.wy) + 16384) >> 15;
        return vec4(vec3(clamp(terms.xyz + terms.w, 0, 255)) / 255.0, 1.0);
    }
);

const char pel_glsl_textures[] = GLSL(
    vec4 table_at(vec2 index) {
        index = clamp(index, u[U_MAP_LAST].zw, u[U_MAP_LAST].xy);
        index = NEAREST ? floor(index) : floor(index * STEPS) * (1.0 / STEPS);
        vec2 place = u[U_UV].xy * index.x + u[U_UV].zw * index.y + u[U_UV_START].xy;
        vec4 color = textureLod(t7, place * u[U_UV_START].zw, 0.0);
        return SWAPPED ? color.bgra : color;
    }

    /* As footprint_before in base/footprint.h. */
    vec3 area_before(vec2 footprint, vec3 places) {
        vec3 tail = max(0.5 * (footprint.x + footprint.y) - abs(places), 0.0);
        vec3 slope = min(tail, footprint.y);
        vec3 area = (slope * slope * (0.5 / max(footprint.y, 1e-6)) + tail - slope) / footprint.x;
        return 0.5 + sign(places) * (0.5 - area);
    }

    /* The place and the weight of one sample that stands for `texels` of them, from `first` on. */
    vec2 sample_of(vec2 footprint, float centre, float first, float texels) {
        vec3 areas = area_before(footprint, first - 0.5 - centre + vec3(0.0, 0.5, 1.0) * texels);
        float weight = areas.z - areas.x;
        float share = texels > 2.0 ? 0.5 : (areas.z - areas.y) / max(weight, 1e-9);
        return vec2(first + 0.5 * texels - 1.0 + share + 0.5 / STEPS, weight);
    }

    /* One bilinear sample takes two texels each way, or stands for more in a huge footprint. */
    vec4 shrunk(vec2 index) {
        const float MOST_SAMPLES = 64.0;
        vec4 footprints = u[U_FOOTPRINTS];
        vec2 centre = floor(index * STEPS) * (1.0 / STEPS);
        vec2 radius = 0.5 * (footprints.xy + footprints.zw);
        vec2 first = floor(centre - radius + 0.5);
        vec2 end = centre + radius + 0.5;
        vec2 texels = 2.0 * ceil(radius / MOST_SAMPLES);
        vec4 sum = vec4(0.0);
        for (float y = first.y; y < end.y; y += texels.y) {
            vec2 row = sample_of(footprints.yw, centre.y, y, texels.y);
            for (float x = first.x; x < end.x; x += texels.x) {
                vec2 column = sample_of(footprints.xz, centre.x, x, texels.x);
                sum += table_at(vec2(column.x, row.x)) * (column.y * row.y);
            }
        }
        return sum;
    }

    vec4 posed_texture(vec2 p) {
        mat2 steps;
        vec2 index = projected(p, u[U_TEXELS_X].xyz, u[U_TEXELS_Y].xyz, steps);
        if (!TAPPED) {
            return table_at(index);
        }
        float block = float(TAP_BLOCK);
        projected((floor(p / block) + 0.5) * block + 0.5, u[U_TEXELS_X].xyz, u[U_TEXELS_Y].xyz, steps);
        steps = stretching(steps);
        vec4 most = taps_along(steps[0], 5.0, 8.0);
        vec4 least = taps_along(steps[1], 2.0, float(TAP_REACH - 8));
        vec4 sum = vec4(0.0);
        float total = 0.0;
        for (float i = -most.z; i <= most.z; i++) {
            for (float j = -least.z; j <= least.z; j++) {
                float weight = tap_weight(most, i) * tap_weight(least, j);
                sum += table_at(index + most.xy * i + least.xy * j) * weight;
                total += weight;
            }
        }
        return sum / total;
    }

    vec4 textured(vec2 p) {
        vec2 from = p - u[U_MAP_START].zw;
        vec2 index = u[U_MAP].xy * from.x + u[U_MAP].zw * from.y + u[U_MAP_START].xy;
        vec4 color = POSED ? posed_texture(p) : SHRUNK ? shrunk(index) : table_at(index);
        if (PROMISED && all(greaterThan(p, u[U_PROMISE].xy)) && all(lessThan(p, u[U_PROMISE].zw))) {
            color.a = 1.0;
        }
        return color;
    }

    vec4 shadow_at(vec2 p) {
        vec4 box = u[U_SHADOW_BOX];
        vec2 index = u[U_SHADOW_MAP].xy * (p - box.xy - 0.5) + u[U_SHADOW_MAP].zw;
        index = min(index, max(u[U_SHADOW_HOLD].xy, index - u[U_SHADOW_HOLD].zw));
        index = floor(clamp(index, vec2(0.0), u[U_SHADOW_LAST].xy) * STEPS) * (1.0 / STEPS);
        vec4 color = textureLod(t1, (index + u[U_SHADOW_UV].xy) * u[U_SHADOW_UV].zw, 0.0).bgra;
        bool within = all(greaterThanEqual(p, box.xy)) && all(lessThan(p, box.zw));
        return (SHADOW && !POSED) || within ? color * u[U_SHADOW_LAST].z : vec4(0.0);
    }
);

const char pel_glsl_body[] = GLSL(
    vec3 linear_light(vec3 srgb) {
        return mix(srgb / 12.92, pow((srgb + 0.055) / 1.055, vec3(2.4)), step(0.04045, srgb));
    }

    void main() {
        carry();
        vec2 texel = u[U_TURN].xy * gl_FragCoord.x + u[U_TURN].zw * gl_FragCoord.y + u[U_PLACE].xy;
        vec2 p = texel * u[U_PLACE].zw;
        if (VIDEO) {
            result = from_video(texel);
            return;
        }
        if (DOUBLE) {
            result = at_texel(t0, 0, texel * u[U_WEIGHTS].xy);
            return;
        }
        if (HALVE || GAUSS) {
            result = HALVE ? halved(texel) : blurred(texel);
            result = vec4(SWAPPED ? result.bgr : result.rgb, PROMISED ? 1.0 : result.a);
            return;
        }
        unpose(p);
        vec3 outline = MEASURED ? survey(upright) : vec3(-1e4, 0.0, 0.0);
        float weight = u[U_WEIGHT].x;
        if (COVERED) {
            float covered = FIELD ? field_at(upright).y : area(outline, 0.0);
            weight *= SHARED ? share_of_fusion(upright - u[U_EDGES].xy, covered) : covered;
        }
        weight = INVERTED ? 1.0 - weight : weight;
        vec4 color = u[U_COLOR];
        if (TEXTURE) {
            color = textured(p);
        } else if (SHADOW) {
            result = shadow_at(upright);
            return;
        } else if (LAYER) {
            color = at_pixel(t0, 0, p);
            color.rgb = DECODED ? linear_light(color.rgb) : color.rgb;
        } else if (PANE || PROGRESSIVE) {
            color = toned(PANE ? seen_through(p, outline) : progressive(p));
        }
        color = LIT || GLOWING ? lit(color, p, outline) : color;
        if (NOISY) {
            color = mix(color, texelFetch(t7, ivec2(p) % NOISE_SIZE, 0), u[U_TONE].z);
        }
        if (BORDERED) {
            float inner = area(outline, u[U_WEIGHT].y) / max(area(outline, 0.0), 1e-12);
            vec4 border = u[U_BORDER] * max(1.0 - inner, 0.0);
            color = border + color * (1.0 - border.a);
        }
        vec4 shadow = SHADOWED ? shadow_at(upright) : vec4(0.0);
        if (INVERTED) {
            color = shadow + color * (1.0 - shadow.a);
            shadow = vec4(0.0);
        }
        result = ERASING ? vec4(weight) : color * weight + shadow * (1.0 - weight);
    }
);
/* clang-format on */
