/* The shader's optics, as in kernels/optics_body.h, and its panes. `term(STYLE_NAME)` is the value
 * of the style key PEL_STYLE_NAME, if base/style_keys.h makes that a term. */
#include "gles/glsl.h"

/* clang-format off */
const char pel_glsl_optics[] = GLSL(
    float band_depth(float distance, float per_width) {
        return per_width > 0.0 ? clamp(-distance * per_width, 0.0, 1.0) : 1.0;
    }

    float bend_at(float depth) {
        if (SNELL) {
            float sine = 1.0 - max(depth, LEAST_BEVEL_DEPTH);
            float cosine = sqrt(1.0 - sine * sine);
            float inner_sine = sine * u[U_BEND_MORE].z;
            float inner_cosine = sqrt(1.0 - inner_sine * inner_sine);
            return (sine * inner_cosine - cosine * inner_sine) /
                   (cosine * inner_cosine + sine * inner_sine) * u[U_BEND_MORE].w *
                   smoothstep(0.0, 1.0, SNELL_FADE_PARTS - SNELL_FADE_PARTS * depth);
        }
        float window = 1.0 - depth * depth;
        return exp(depth * (-1.0 / EDGE_DECAY_DEPTH)) * window * window;
    }

    float press_weight(vec2 p) {
        vec2 from = p - u[U_PRESS].xy;
        float rest = max(1.0 - dot(from, from) * u[U_PRESS].z, 0.0);
        return rest * rest;
    }

    vec4 refracted(sampler2D source, int index, vec2 place, vec2 shift, vec2 fringe) {
        vec4 seen = at_pixel(source, index, place + shift);
        if (DISPERSED) {
            vec4 red = at_pixel(source, index, place + shift - fringe);
            vec4 blue = at_pixel(source, index, place + shift + fringe);
            seen = vec4(red.r, seen.g, blue.b, max(seen.a, max(red.a, blue.a)));
        }
        return seen;
    }

    /* As cpu/pane_squeeze.c. The normal is shorter than 1 where the bend fades. */
    vec4 filtered(vec4 seen, vec2 place, vec2 fringe, vec2 normal, float distance) {
        float outer = max(-distance - 0.5, 0.0) * u[U_BEND].x;
        if (-distance > u[U_SAMPLING].w) {
            return seen;
        }
        float fall = bend_at(min(outer, 1.0)) - bend_at(min(outer + u[U_BEND].x, 1.0));
        float whole = max(length(normal), 1e-6);
        float span = min(abs(u[U_ZOOM].z + u[U_BEND].y * fall * whole), SQUEEZE_SPAN);
        float excess = max(span / u[U_SAMPLING].z - 1.0, 0.0);
        float pairs = min(floor(0.5 * excess + 1.0), SQUEEZE_PAIRS);
        float share = 1.0 / (2.0 * pairs + 1.0);
        vec2 apart = normal * (span * share / whole);
        vec4 sum = seen;
        for (float tap = 1.0; tap <= pairs; tap++) {
            sum += FRINGED_TAPS ? refracted(t0, 0, place, -apart * tap, fringe) + refracted(t0, 0, place, apart * tap, fringe)
                                : at_pixel(t0, 0, place - apart * tap) + at_pixel(t0, 0, place + apart * tap);
        }
        return mix(seen, sum * share, min(excess / SQUEEZE_ONSET, 1.0));
    }

    vec4 valid(vec4 color) {
        float alpha = clamp(color.a, 0.0, 1.0);
        return vec4(clamp(color.rgb, 0.0, alpha), alpha);
    }

    /* A normal as it lies on the screen. */
    vec2 turned(vec2 normal) {
        return POSED ? normal * slopes / max(step_against(normal), 1e-9) : normal;
    }

    vec4 lit(vec4 color, vec2 p, vec3 outline) {
        float light = 0.0;
        float shade = 0.0;
        if (LIT) {
            float facing = dot(turned(outline.yz), u[U_RIM].xy);
            float rim = 1.0 - smoothstep(0.0, 1.0, band_depth(outline.x, u[U_RIM].z));
            float sine = 1.0 - max(band_depth(outline.x, u[U_BEND].x), LEAST_BEVEL_DEPTH);
            float grazing = 1.0 - sqrt(1.0 - sine * sine);
            float squared = grazing * grazing;
            light = term(STYLE_SPECULAR) * rim * pow(max(abs(facing), 1e-6), term(STYLE_SPECULAR_POWER)) *
                        (facing > 0.0 ? 1.0 : term(STYLE_COUNTER_LIGHT)) +
                    (GRAZING ? term(STYLE_FRESNEL) * u[U_RIM].w * squared * squared * grazing : 0.0);
            float whole = dot(outline.yz, outline.yz);
            float line = term(STYLE_EDGE) * rim * min(whole, 1.0);
            light = min(light, 1.0 - line);
            shade = term(STYLE_CONTOUR) * rim * max(whole - abs(facing), 0.0) + line +
                    (term(STYLE_EDGE) > 0.0 ? light : 0.0);
            light += 0.5 * line;
        }
        vec2 both = min(vec2(shade, light), 1.0);
        if (GLOWING) {
            float weight = press_weight(p);
            both = mix(both, vec2(1.0, GLOW_LEVEL), u[U_PRESS_MORE].x * weight * weight);
        }
        return min(mix(color, vec4(0.0, 0.0, 0.0, 1.0), both.x) + both.y, 1.0);
    }
);

const char pel_glsl_panes[] = GLSL(
    vec4 seen_through(vec2 p, vec3 outline) {
        vec2 place = p * u[U_ZOOM].z + u[U_ZOOM].xy;
        if (PULLED) {
            place -= (p - u[U_PRESS].xy) * (u[U_PRESS].w * press_weight(p));
        }
        float depth = BENT ? band_depth(outline.x, u[U_BEND].x) : 1.0;
        float bend = BENT ? bend_at(depth) : 0.0;
        float edge = (1.0 - depth) * (1.0 - depth);
        vec2 upright_shift = outline.yz * (u[U_BEND].y * bend);
        float foreshortened = POSED ? 1.0 / max(step_against(outline.yz), 1.0) : 1.0;
        vec2 normal = turned(outline.yz);
        bend *= foreshortened;
        vec2 shift = normal * (u[U_BEND].y * bend);
        float spread =
            DISPERSED ? term(STYLE_DISPERSION) * max(bend * bend - u[U_BEND].z, 0.0) : 0.0;
        vec2 fringe = normal * (u[U_BEND].y * spread);
        vec4 seen = BENT || !SCATTERED ? refracted(t0, 0, place, shift, fringe) : vec4(0.0);
        if (SQUEEZED) {
            seen = filtered(seen, place + shift, fringe, normal * foreshortened, outline.x);
        }
        if (SCATTERED) {
            seen = mix(refracted(t1, 1, place, shift, fringe), seen, edge);
        }
        if (MIRRORED) {
            vec4 mirrored = at_pixel(t0, 0, place + normal * (u[U_BEND_MORE].y * edge * foreshortened));
            seen = mix(seen, mirrored, term(STYLE_MIRROR) * edge);
        }
        if (WIDE) {
            vec4 wide = at_pixel(t2, 2, p);
            seen = valid(wide + u[U_BEND].w * (seen - (HIGH_PASS ? at_pixel(t3, 3, p) : wide)));
        }
        if (CONTACT) {
            float share = 1.0;
            if (MEASURED) {
                float slope = mix(u[U_CONTACT].w, u[U_CONTACT].z, edge);
                float sigmas = -soft_distance(upright + upright_shift - u[U_CONTACT].xy) * slope;
                float t = clamp(sigmas, -CDF_REACH, CDF_REACH);
                float s = t * t;
                share = 0.5 + t * (CDF_TERM_1 + s * (CDF_TERM_3 + s * (CDF_TERM_5 + s * CDF_TERM_7)));
            }
            vec4 shadow = u[U_CONTACT_COLOR] * share;
            seen = shadow + seen * (1.0 - shadow.a);
        }
        return seen;
    }

    vec4 mixed_in(vec4 below, sampler2D source, int index, vec2 p, float progress,
              float from, float to) {
        float weight = to > from ? clamp((progress - from) / (to - from), 0.0, 1.0) : 0.0;
        return weight > 0.0 ? mix(below, at_pixel(source, index, p), weight) : below;
    }

    vec4 progressive(vec2 p) {
        vec4 line = u[U_LINE];
        vec2 at = POSED ? upright - vec2(u[U_POSE_X].w, u[U_POSE_Y].w) : p;
        float progress = line.w > 0.0 ? line.z * distance(at, line.xy) : dot(line.xy, at) + line.z;
        vec4 low = u[U_STOPS];
        vec4 high = u[U_STOPS_MORE];
        vec4 seen = mixed_in(at_pixel(t0, 0, p), t1, 1, p, progress, low.x, low.y);
        seen = mixed_in(seen, t2, 2, p, progress, low.y, low.z);
        seen = mixed_in(seen, t3, 3, p, progress, low.z, low.w);
        seen = mixed_in(seen, t4, 4, p, progress, low.w, high.x);
        seen = mixed_in(seen, t5, 5, p, progress, high.x, high.y);
        return mixed_in(seen, t6, 6, p, progress, high.y, high.z);
    }

    vec4 toned(vec4 seen) {
        if (TONED) {
            const vec3 luma = vec3(LUMA_RED, LUMA_GREEN, LUMA_BLUE);
            vec3 grey = vec3(dot(seen.rgb, luma / dot(luma, vec3(1.0))));
            seen.rgb = clamp(mix(grey, seen.rgb, u[U_TONE].x), 0.0, seen.a);
            seen = valid(seen * u[U_TONE].y + u[U_TONE_ADD]);
        }
        return seen;
    }
);
/* clang-format on */
