/* The shader's distances and normals, of every kind of outline. */
#include "gles/glsl.h"

/* clang-format off */
/* A survey is (distance, normal). */
const char pel_glsl_outlines[] = GLSL(
    vec3 survey_rounded(vec2 p, vec4 edges, vec4 radii, float power, float least) {
        vec2 near = p - edges.xy;
        vec2 far = edges.zw - p;
        vec2 inside = min(near, far);
        vec2 side = vec2(near.x < far.x ? -1.0 : 1.0, near.y < far.y ? -1.0 : 1.0);
        vec2 pair = side.y < 0.0 ? radii.xy : radii.wz;
        float radius = side.x < 0.0 ? pair.x : pair.y;
        vec2 size = edges.zw - edges.xy;
        float rounder = min(max(NORMAL_ROUNDING * radius, least), 0.5 * min(size.x, size.y));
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

    vec3 survey_member(vec2 p, int first) {
        return survey_rounded(p, members[first], members[first + 1], members[first + 2].x, u[U_RADII].z);
    }

    vec3 survey_fusion(vec2 p) {
        vec3 own = survey_member(p, 0);
        for (int i = 3; i < int(u[U_RADII].y); i += 3) {
            vec3 other = survey_member(p, i);
            float smoothed = max(0.5 * u[U_RADII].x * distance(own.yz, other.yz), LEAST_FUSING);
            float lead = (own.x - other.x) / smoothed;
            float close = max(1.0 - abs(lead), 0.0);
            own.yz = mix(own.yz, other.yz, clamp(0.5 + 0.5 * lead, 0.0, 1.0));
            own.x = min(own.x, other.x) - close * close * smoothed * 0.25;
        }
        return own;
    }

    /* As pel_outline_keep_share. The sums are of all members, its own and those above. */
    float share_of_fusion(vec2 p, float covered) {
        float nearest = 1e9;
        for (int i = 0; i < int(u[U_RADII].y); i += 3) {
            nearest = min(nearest, survey_member(p, i).x);
        }
        vec3 sums = vec3(0.0);
        for (int i = 0; i < int(u[U_RADII].y); i += 3) {
            float weight = smoothstep(0.0, 1.0, 1.0 - (survey_member(p, i).x - nearest) / u[U_RADII].x);
            sums += weight * vec3(1.0, members[i + 2].yz);
        }
        return min(covered * sums.y / max(sums.x - covered * sums.z, 1e-6), 1.0);
    }

    vec2 in_field(vec2 p) {
        return (p - u[U_EDGES].xy) * u[U_FIELD].xy;
    }

    vec2 field_at(vec2 p) {
        vec2 place = in_field(p);
        vec2 size = u[U_FIELD].zw;
        vec2 share = clamp(min(place, size - place) + 0.5, 0.0, 1.0);
        vec2 within = clamp(place, vec2(0.5), size - 0.5);
        vec2 both = textureLod(t8, within * u[U_FIELD_TEXELS].xy, 0.0).xy;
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
            float share = min(steepness / FIELD_WHOLE_SLOPE, 1.0);
            return vec3(distance > -u[U_RADII].y ? distance * u[U_RADII].x : -1e4,
                        slope * share * (2.0 - share) / steepness);
        }
        if (FUSED) {
            vec3 own = survey_fusion(p - u[U_EDGES].xy);
            float lack = 1.0 / max(length(own.yz), GENTLEST_SLOPE) - 1.0;
            float near = 1.0 / (1.0 + abs(own.x) / max(STEEP_REACH_SHARE * least, LEAST_STEEP_REACH));
            return own * (1.0 + lack * near * vec3(1.0, near, near));
        }
        return survey_rounded(p, u[U_EDGES], u[U_RADII], u[U_WEIGHT].z, least);
    }
);

const char pel_glsl_coverage[] = GLSL(
    /* As the kernel `posed_area`. A slope is how much a depth grows across and down the screen. */
    float share_inside(vec2 slope, float depth) {
        slope = max(abs(slope), 1e-9);
        return area_before(vec2(max(slope.x, slope.y), min(slope.x, slope.y)), vec3(depth)).x;
    }

    vec3 posed_area(float distance, float inset, vec2 size) {
        vec2 near = upright - u[U_EDGES].xy;
        vec2 far = u[U_EDGES].zw - upright;
        vec2 side = vec2(near.x < far.x ? -1.0 : 1.0, near.y < far.y ? -1.0 : 1.0);
        vec2 pair = side.y < 0.0 ? u[U_RADII].xy : u[U_RADII].wz;
        float radius = (side.x < 0.0 ? pair.x : pair.y) - inset;
        vec2 depth = min(near, far) - inset;
        mat2 of = transpose(slopes);
        float box = max(share_inside(of[0], depth.x) - share_inside(of[0], depth.x - size.x), 0.0) *
                    max(share_inside(of[1], depth.y) - share_inside(of[1], depth.y - size.y), 0.0);
        vec2 outward = radius - depth;
        float beside = min(min(outward.x, outward.y), radius) > 0.0
                           ? share_inside(of * (normalize(outward) * side), -inset - distance) : 1.0;
        vec2 pixels = size / max(max(abs(slopes[0]), abs(slopes[1])), 1e-9);
        return vec3(box, beside, min(pixels.x, pixels.y));
    }

    /* As the kernel of this name. */
    float area(vec3 outline, float inset) {
        if (FIELD || FUSED) {
            float step = POSED ? max(step_against(outline.yz), 1e-9) : 1.0;
            return clamp(0.5 - (inset + outline.x) / step, 0.0, 1.0);
        }
        vec4 edges = u[U_EDGES] + vec4(inset, inset, -inset, -inset);
        vec2 size = edges.zw - edges.xy;
        vec2 shares = max(min(upright - edges.xy, 0.5) + min(edges.zw - upright, 0.5), 0.0);
        /* What the sides leave of the pixel, what the curve does, and how thick the shape is. */
        vec3 parts = POSED ? posed_area(outline.x, inset, size)
                           : vec3(shares.x * shares.y, clamp(0.5 - inset - outline.x, 0.0, 1.0), min(size.x, size.y));
        vec4 radii = max(u[U_RADII] - inset, 0.0);
        float kept = max(1.0 - CORNER_LOSS * dot(radii, radii) / max(size.x * size.y, 1e-12), 0.0);
        float both = min(parts.x, parts.y);
        return both >= WHOLE_PIXEL ? 1.0 : mix(parts.x * kept, both, clamp(parts.z - 1.0, 0.0, 1.0));
    }

    float soft_distance(vec2 p) {
        if (FIELD) {
            return smooth_field_at(p).x * u[U_RADII].x;
        }
        return FUSED ? survey_fusion(p - u[U_EDGES].xy).x : survey(p).x;
    }
);
/* clang-format on */
