/* The gradient of a rect node. */
#include "element.h"

struct gradient {
    pel_point from, to;
    size_t count;
    float *offsets;
    pel_color *colors;
};

/* Without a gradient there is no such property to animate. */
static pel_status set_end(struct element *element, bool is_start, pel_point point) {
    struct gradient *gradient = element->gradient;
    if (!gradient) {
        return PEL_ERROR_NODE_TYPE;
    }
    *(is_start ? &gradient->from : &gradient->to) = point;
    return pel_node_set_gradient(element->node, gradient->from, gradient->to, gradient->offsets,
                                 gradient->colors, gradient->count);
}

static pel_status set_from(struct element *element, struct setting setting) {
    return set_end(element, true, setting.point);
}

static pel_status set_to(struct element *element, struct setting setting) {
    return set_end(element, false, setting.point);
}

const struct key gradient_keys[] = {
    {"from", KEY_POINT, .apply = set_from},
    {"to", KEY_POINT, .apply = set_to},
    {.name = "stops"},
    {0},
};

static bool read_stop(struct gradient *gradient, const struct value *stop) {
    const size_t index = stop->index;
    const float previous = index > 0 ? gradient->offsets[index - 1] : 0;
    float *offset = &gradient->offsets[index];
    bool done = false;
    if (json_is_string(stop->json)) {
        *offset = index > 0 ? (float)index / (float)(gradient->count - 1) : 0;
        done = value_color(stop, &gradient->colors[index]);
    } else if (json_array_size(stop->json) == 2) {
        const struct value place = value_item(stop, 0);
        const struct value color = value_item(stop, 1);
        done = value_float(&place, (struct range){0, 1}, offset) &&
               value_color(&color, &gradient->colors[index]);
    } else {
        return EXPECTED(stop, "a colour, or [offset, colour]");
    }
    return done && (*offset >= previous ||
                    REFUSE(stop, "stops must be in order, but %g follows %g", *offset, previous));
}

static bool read_stops(struct gradient *gradient, const struct value *stops) {
    const size_t count = json_array_size(stops->json);
    if (count == 0) {
        return EXPECTED(stops, "a list of at least one stop");
    }
    if (count > PEL_MAX_GRADIENT_STOPS) {
        return REFUSE(stops, "past the limit of %d stops", PEL_MAX_GRADIENT_STOPS);
    }
    gradient->count = count;
    gradient->offsets = g_new0(float, count);
    gradient->colors = g_new0(pel_color, count);
    for (size_t i = 0; i < count; i++) {
        const struct value stop = value_item(stops, i);
        if (!read_stop(gradient, &stop)) {
            return false;
        }
    }
    return true;
}

bool gradient_read(struct element *element, const struct value *value) {
    const pel_point downward = {0, 1};
    const bool is_bare_list = json_is_array(value->json);
    if (!is_bare_list && !json_is_object(value->json)) {
        return EXPECTED(value, "a list of stops or an object");
    }
    const struct value stops = is_bare_list ? *value : value_member(value, "stops");
    element->gradient = g_new0(struct gradient, 1);
    return read_stops(element->gradient, &stops) &&
           value_accepted(value, set_end(element, false, downward)) &&
           (is_bare_list || keys_read(gradient_keys, value, element));
}

void gradient_destroy(struct gradient *gradient) {
    if (gradient) {
        g_free(gradient->offsets);
        g_free(gradient->colors);
        g_free(gradient);
    }
}
