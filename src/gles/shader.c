/* Places are worked out from gl_FragCoord and whole numbers, and samples are rounded to a fixed
 * grid, so that a pixel does not depend on which box or texture it was drawn in. */
#include "gles/shader.h"

#define GLSL(...) #__VA_ARGS__ "\n"

/* clang-format off */
static const char corners[] = GLSL(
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

/* A source is (texels per pixel, extent in texels), (origin, 1 / texture size), (least, greatest). */
static const char sources[] = GLSL(
    uniform vec4 members[96];
    uniform sampler2D t0, t1, t2, t3, t4, t5, t6, t7, t8, t9;
    out vec4 result;

    vec4 at_texel(sampler2D source, int index, vec2 place) {
        vec2 extent = u[U_SOURCES + 3 * index].zw;
        vec4 frame = u[U_SOURCES + 3 * index + 1];
        vec4 limits = u[U_SOURCES + 3 * index + 2];
        if (!INLAND) {
            place = clamp(min(abs(place), 2.0 * extent - abs(place)), limits.xy, limits.zw);
            place = floor(place * 128.0 + 0.5) * (1.0 / 128.0);
        }
        return textureLod(source, (place - frame.xy) * frame.zw, 0.0);
    }

    vec4 at_pixel(sampler2D source, int index, vec2 p) {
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

    vec4 table_at(vec2 index) {
        index = clamp(index, vec2(0.0), u[U_MAP_LAST].xy);
        index = NEAREST ? floor(index) : floor(index * 128.0) * (1.0 / 128.0);
        vec2 place = u[U_UV].xy * index.x + u[U_UV].zw * index.y + u[U_UV_START].xy;
        vec4 color = textureLod(t7, place * u[U_UV_START].zw, 0.0);
        return SWAPPED ? color.bgra : color;
    }

    vec4 textured(vec2 p) {
        vec2 from = p - u[U_MAP_START].zw;
        vec2 index = u[U_MAP].xy * from.x + u[U_MAP].zw * from.y + u[U_MAP_START].xy;
        if (STRETCHED) {
            index = min(index, max(u[U_MAP_HOLD].xy, index - u[U_MAP_HOLD].zw));
        }
        vec4 color = vec4(0.0);
        if (AVERAGED) {
            vec2 taps = u[U_MAP_LAST].zw;
            for (float y = 0.5; y < taps.y; y += 1.0) {
                for (float x = 0.5; x < taps.x; x += 1.0) {
                    color += table_at(index + (vec2(x, y) / taps - 0.5) * u[U_MAP_HOLD].xy);
                }
            }
            color /= taps.x * taps.y;
        } else {
            color = table_at(index);
        }
        if (PROMISED && all(greaterThan(p, u[U_PROMISE].xy)) && all(lessThan(p, u[U_PROMISE].zw))) {
            color.a = 1.0;
        }
        return color;
    }
);

/* A survey is (distance, normal). */
static const char outlines[] = GLSL(
    vec3 survey_rounded(vec2 p, vec4 edges, vec4 radii, float power, float least) {
        vec2 near = p - edges.xy;
        vec2 far = edges.zw - p;
        vec2 inside = min(near, far);
        vec2 side = vec2(near.x < far.x ? -1.0 : 1.0, near.y < far.y ? -1.0 : 1.0);
        vec2 pair = side.y < 0.0 ? radii.xy : radii.wz;
        float radius = side.x < 0.0 ? pair.x : pair.y;
        vec2 size = edges.zw - edges.xy;
        float rounder = min(max(1.5 * radius, least), 0.5 * min(size.x, size.y));
        vec2 q = max(radius - inside, 1e-6);
        vec2 toward = max(rounder - inside, 0.0);
        float corner = length(q) - radius;
        if (SQUIRCLE) {
            float longer = max(q.x, q.y);
            float ratio = min(q.x, q.y) / longer;
            float slope = pow(ratio, power - 1.0);
            float sum = 1.0 + slope * ratio;
            float root = pow(sum, 1.0 / power);
            float stretch = sum / (root * sqrt(1.0 + slope * slope));
            corner = (longer * root - radius) *
                     mix(1.0, stretch, min(longer * root / max(radius, 1e-6), 1.0));
            toward = sign(toward) *
                     pow(max(toward / max(max(toward.x, toward.y), 1e-6), 1e-6), vec2(power - 1.0));
        }
        float distance = max(inside.x, inside.y) < radius ? corner : -min(inside.x, inside.y);
        return vec3(distance, side * toward * inversesqrt(max(dot(toward, toward), 1e-12)));
    }

    vec3 survey_fusion(vec2 p, float least) {
        float width = u[U_RADII].x;
        vec3 own = survey_rounded(p, members[0], members[1], members[2].x, least);
        for (int i = 3; i < int(u[U_RADII].y); i += 3) {
            vec3 other = survey_rounded(p, members[i], members[i + 1], members[i + 2].x, least);
            float close = max(1.0 - abs(own.x - other.x) / width, 0.0);
            own.yz = mix(own.yz, other.yz, clamp(0.5 + 0.5 * (own.x - other.x) / width, 0.0, 1.0));
            own.x = min(own.x, other.x) - close * close * width * 0.25;
        }
        return own;
    }

    vec2 in_field(vec2 p) {
        return (p - u[U_EDGES].xy) * u[U_FIELD].xy;
    }

    vec2 field_at(vec2 p) {
        vec2 place = in_field(p);
        vec2 size = u[U_FIELD].zw;
        vec2 share = clamp(min(place, size - place) + 0.5, 0.0, 1.0);
        vec2 both = textureLod(t8, clamp(place, vec2(0.5), size - 0.5) * u[U_FIELD_TEXELS].xy, 0.0).xy;
        return vec2(both.x, both.y * share.x * share.y);
    }

    vec3 smooth_field_at(vec2 p) {
        vec2 place = (in_field(p) - 0.5) * u[U_FIELD_GRID].z + u[U_FIELD_GRID].w + 0.5;
        vec2 within = clamp(place, vec2(0.5), u[U_FIELD_GRID].xy - 0.5);
        vec3 smoothed = textureLod(t9, within * u[U_FIELD_TEXELS].zw, 0.0).xyz;
        vec2 beyond = abs(place - within);
        return vec3(smoothed.x + max(beyond.x, beyond.y) / u[U_FIELD_GRID].z, smoothed.yz);
    }

    vec3 survey(vec2 p) {
        float least = u[U_WEIGHT].w;
        if (FIELD) {
            float distance = field_at(p).x;
            vec2 slope = smooth_field_at(p).yz;
            float steepness = max(length(slope), 1e-6);
            float share = min(steepness / 0.9, 1.0);
            return vec3(distance > -u[U_RADII].y ? distance * u[U_RADII].x : -1e4,
                        slope * share * (2.0 - share) / steepness);
        }
        if (FUSED) {
            vec3 own = survey_fusion(p - u[U_EDGES].xy, max(least, 4.0));
            float lack = 1.0 / max(length(own.yz), 0.25) - 1.0;
            float near = 1.0 / (1.0 + abs(own.x) / max(0.25 * least, 4.0));
            return own * (1.0 + lack * near * vec3(1.0, near, near));
        }
        return survey_rounded(p, u[U_EDGES], u[U_RADII], u[U_WEIGHT].z, least);
    }

    float soft_distance(vec2 p) {
        if (FIELD) {
            return smooth_field_at(p).x * u[U_RADII].x;
        }
        return FUSED ? survey_fusion(p - u[U_EDGES].xy, 0.0).x : survey(p).x;
    }
);

static const char optics[] = GLSL(
    float band_depth(float distance, float per_width) {
        return per_width > 0.0 ? clamp(-distance * per_width, 0.0, 1.0) : 1.0;
    }

    float bend_at(float depth) {
        if (SNELL) {
            float sine = 1.0 - max(depth, 0.002);
            float cosine = sqrt(1.0 - sine * sine);
            float inner_sine = sine * u[U_BEND_MORE].z;
            float inner_cosine = sqrt(1.0 - inner_sine * inner_sine);
            return (sine * inner_cosine - cosine * inner_sine) /
                   (cosine * inner_cosine + sine * inner_sine) * u[U_BEND_MORE].w *
                   smoothstep(0.0, 1.0, 4.0 - 4.0 * depth);
        }
        float window = 1.0 - depth * depth;
        return exp(depth * (-1.0 / 0.225)) * window * window;
    }

    float press_weight(vec2 p) {
        vec2 from = p - u[U_PRESS].xy;
        float rest = max(1.0 - dot(from, from) * u[U_PRESS].z, 0.0);
        return rest * rest;
    }

    vec4 refracted(sampler2D source, int index, vec2 place, vec2 shift, float bend) {
        vec4 seen = at_pixel(source, index, place + shift);
        if (DISPERSED) {
            vec2 fringe = shift * (u[U_BEND].z * bend);
            vec4 red = at_pixel(source, index, place + shift - fringe);
            vec4 blue = at_pixel(source, index, place + shift + fringe);
            seen = vec4(red.r, seen.g, blue.b, max(seen.a, max(red.a, blue.a)));
        }
        return seen;
    }

    vec4 valid(vec4 color) {
        float alpha = clamp(color.a, 0.0, 1.0);
        return vec4(clamp(color.rgb, 0.0, alpha), alpha);
    }

    vec4 lit(vec4 color, vec2 p, vec3 outline) {
        float light = 0.0;
        if (LIT) {
            float facing = dot(outline.yz, u[U_RIM].xy);
            float rim = 1.0 - smoothstep(0.0, 1.0, band_depth(outline.x, u[U_RIM].z));
            float sine = 1.0 - max(band_depth(outline.x, u[U_BEND].x), 0.002);
            float grazing = 1.0 - sqrt(1.0 - sine * sine);
            float squared = grazing * grazing;
            light = u[U_RIM_MORE].x * rim * pow(max(abs(facing), 1e-6), u[U_RIM_MORE].y) *
                        (facing > 0.0 ? 1.0 : u[U_RIM_MORE].z) +
                    (GRAZING ? u[U_RIM_MORE].w * squared * squared * grazing : 0.0);
            float shade = u[U_RIM].w * rim * max(dot(outline.yz, outline.yz) - abs(facing), 0.0);
            color = color * (1.0 - shade) + vec4(0.0, 0.0, 0.0, shade);
        }
        if (GLOWING) {
            float weight = press_weight(p);
            light += u[U_PRESS_MORE].x * weight * weight;
        }
        return min(color + light, 1.0);
    }
);

static const char panes[] = GLSL(
    vec4 seen_through(vec2 p, vec3 outline) {
        vec2 place = p * u[U_ZOOM].z + u[U_ZOOM].xy;
        if (PULLED) {
            place += (p - u[U_PRESS].xy) * (u[U_PRESS].w * press_weight(p));
        }
        float depth = BENT ? band_depth(outline.x, u[U_BEND].x) : 1.0;
        float bend = BENT ? bend_at(depth) : 0.0;
        float edge = (1.0 - depth) * (1.0 - depth);
        vec2 shift = outline.yz * (u[U_BEND].y * bend);
        vec4 seen;
        if (SCATTERED) {
            seen = refracted(t1, 1, place, shift, bend);
            if (BENT) {
                seen = mix(seen, refracted(t0, 0, place, shift, bend), edge);
            }
        } else {
            seen = refracted(t0, 0, place, shift, bend);
        }
        if (MIRRORED) {
            vec4 mirrored = at_pixel(t0, 0, place + outline.yz * (u[U_BEND_MORE].y * edge));
            seen = mix(seen, mirrored, u[U_BEND_MORE].x * edge);
        }
        if (WIDE) {
            vec4 wide = at_pixel(t2, 2, p);
            seen = valid(wide + u[U_BEND].w * (seen - (HIGH_PASS ? at_pixel(t3, 3, p) : wide)));
        }
        if (CONTACT) {
            float share = 1.0;
            if (MEASURED) {
                float slope = mix(u[U_CONTACT].w, u[U_CONTACT].z, edge);
                float t = clamp(-soft_distance(p + shift - u[U_CONTACT].xy) * slope, -3.0, 3.0);
                float s = t * t;
                share = 0.5 + t * (0.39366615 +
                                   s * (-0.057412605 + s * (0.00548184834 - s * 0.000211681418)));
            }
            vec4 shadow = u[U_CONTACT_COLOR] * share;
            seen = shadow + seen * (1.0 - shadow.a);
        }
        return seen;
    }

    vec4 rung(vec4 below, sampler2D source, int index, vec2 p, float progress, float from, float to) {
        float weight = to > from ? clamp((progress - from) / (to - from), 0.0, 1.0) : 0.0;
        return weight > 0.0 ? mix(below, at_pixel(source, index, p), weight) : below;
    }

    vec4 up_the_ladder(vec2 p) {
        vec4 line = u[U_LINE];
        float progress = line.w > 0.0 ? line.z * distance(p, line.xy) : dot(line.xy, p) + line.z;
        vec4 low = u[U_STOPS];
        vec4 high = u[U_STOPS_MORE];
        vec4 seen = rung(at_pixel(t0, 0, p), t1, 1, p, progress, low.x, low.y);
        seen = rung(seen, t2, 2, p, progress, low.y, low.z);
        seen = rung(seen, t3, 3, p, progress, low.z, low.w);
        seen = rung(seen, t4, 4, p, progress, low.w, high.x);
        seen = rung(seen, t5, 5, p, progress, high.x, high.y);
        return rung(seen, t6, 6, p, progress, high.y, high.z);
    }

    vec4 finished(vec4 seen, vec2 p) {
        if (TONED) {
            vec3 grey = vec3(dot(seen.rgb, vec3(0.2126, 0.7152, 0.0722)));
            seen.rgb = clamp(mix(grey, seen.rgb, u[U_TONE].x), 0.0, seen.a);
            seen = valid(seen * u[U_TONE].y + u[U_TONE_ADD]);
        }
        if (NOISY) {
            seen = mix(seen, texelFetch(t7, ivec2(p) % NOISE_SIZE, 0), u[U_TONE].z);
        }
        return seen;
    }
);

static const char body[] = GLSL(
    void main() {
        carry();
        vec2 texel = u[U_TURN].xy * gl_FragCoord.x + u[U_TURN].zw * gl_FragCoord.y + u[U_PLACE].xy;
        vec2 p = texel * u[U_PLACE].zw;
        if (HALVE || GAUSS) {
            result = HALVE ? halved(texel) : blurred(texel);
            result = vec4(SWAPPED ? result.bgr : result.rgb, PROMISED ? 1.0 : result.a);
            return;
        }
        vec3 outline = MEASURED ? survey(p) : vec3(-1e4, 0.0, 0.0);
        float weight = u[U_WEIGHT].x;
        if (COVERED) {
            weight *= FIELD ? field_at(p).y : clamp(0.5 - outline.x, 0.0, 1.0);
        }
        weight = INVERTED ? 1.0 - weight : weight;
        vec4 color = u[U_COLOR];
        if (TEXTURE) {
            color = textured(p);
        } else if (LAYER) {
            color = at_pixel(t0, 0, p);
        } else if (PANE || LADDER) {
            color = finished(PANE ? seen_through(p, outline) : up_the_ladder(p), p);
        }
        color = LIT || GLOWING ? lit(color, p, outline) : color;
        if (BORDERED) {
            vec4 border = u[U_BORDER] * clamp(0.5 + u[U_WEIGHT].y + outline.x, 0.0, 1.0);
            color = border + color * (1.0 - border.a);
        }
        result = ERASING ? vec4(weight) : color * weight;
    }
);
/* clang-format on */

static char *put_text(char *at, const char *text) {
    size_t length = strlen(text);
    memcpy(at, text, length + 1);
    return at + length;
}

/* `value` is below 1000. */
static char *put_number(char *at, const char *before, int value, const char *after) {
    at = put_text(at, before);
    for (int place = 100; place > 0; place /= 10) {
        if (value >= place || place == 1) {
            *at++ = (char)('0' + value / place % 10);
        }
    }
    return put_text(at, after);
}

static char *put_constants(char *at, features wanted) {
#define NAME_OF(name) #name,
    static const char *const feature_names[] = {FEATURES(NAME_OF)};
    static const char *const uniform_names[] = {UNIFORMS(NAME_OF)};
#undef NAME_OF
    for (int feature = 0; feature < FEATURE_COUNT; feature++) {
        at = put_text(put_text(at, "const bool "), feature_names[feature]);
        at = put_text(at, wanted >> feature & 1 ? "=true;\n" : "=false;\n");
    }
    for (int uniform = 0; uniform <= U_SOURCES; uniform++) {
        at = put_text(put_text(at, "const int U_"), uniform_names[uniform]);
        at = put_number(at, "=", uniform, ";\n");
    }
    at = put_number(at, "const int UNIFORM_COUNT=", UNIFORM_COUNT, ";\n");
    at = put_number(at, "const int NOISE_SIZE=", NOISE_SIZE, ";\n");
    at = put_number(at, "const int TAP_PAIRS=", (int)(wanted >> FEATURE_COUNT), ";\n");
    return at;
}

/* The fragment shader reads `u`: the uniforms that were given, or a copy with some carried. */
static char *put_carry(char *at, const int *carried, int count, bool vertex) {
    if (count == 0) {
        return put_text(at, vertex ? "void carry(){}\n"
                                   : "uniform vec4 given[UNIFORM_COUNT];\n#define u given\n"
                                     "void carry(){}\n");
    }
    for (int i = 0; i < count; i++) {
        at = put_number(at, vertex ? "flat out vec4 v" : "flat in vec4 v", i, ";");
    }
    at = put_text(at, "uniform vec4 given[UNIFORM_COUNT];");
    at = put_text(at, vertex ? "void carry(){" : "vec4 u[UNIFORM_COUNT];void carry(){u=given;");
    for (int i = 0; i < count; i++) {
        at = vertex ? put_number(put_number(at, "v", i, "="), "given[", carried[i], "];")
                    : put_number(put_number(at, "u[", carried[i], "]="), "v", i, ";");
    }
    return put_text(at, "}\n");
}

void pel_shaders_init(struct shaders *shaders, features wanted, int varyings) {
    static const char head[] =
        "#version 300 es\nprecision highp float;precision highp int;precision mediump sampler2D;\n";
    int carried[MOST_CARRIED];
    int count = pel_uniforms_to_carry(wanted, varyings, carried);
    char *constants = shaders->text;
    char *sending = put_constants(constants, wanted) + 1;
    char *receiving = put_carry(sending, carried, count, true) + 1;
    put_carry(receiving, carried, count, false);
    const char *const vertex[VERTEX_PARTS] = {head, constants, sending, corners};
    const char *const fragment[FRAGMENT_PARTS] = {head,     constants, receiving, sources,
                                                  outlines, optics,    panes,     body};
    memcpy((void *)shaders->vertex, (const void *)vertex, sizeof vertex);
    memcpy((void *)shaders->fragment, (const void *)fragment, sizeof fragment);
}
