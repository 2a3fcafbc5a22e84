/* Keyframes. */
#include "element.h"

#include "common/easing.h"

#include <math.h>
#include <string.h>

struct keyframe {
    double time_ms;
    struct setting setting;
    enum easing easing; /* on the way to this keyframe */
};

struct track {
    const struct key *key;
    struct keyframe *frames;
    size_t count;
};

static size_t track_count(const struct element *element) {
    return element->tracks ? element->tracks->len : 0;
}

static const struct track *track_at(const struct element *element, size_t index) {
    return &g_array_index(element->tracks, struct track, index);
}

static bool has_track(const struct element *element, const struct key *key) {
    for (size_t i = 0; i < track_count(element); i++) {
        if (track_at(element, i)->key == key) {
            return true;
        }
    }
    return false;
}

static void track_finish(void *track) {
    g_free(((struct track *)track)->frames);
}

/* Follows a name such as "style.tint" down through the tables. */
static const struct key *find_property(const struct key *table, const struct value *member) {
    const struct key *key = NULL;
    const char *rest = member->key;
    bool is_whole = false;
    while (table && !is_whole) {
        const size_t length = strcspn(rest, ".");
        char *name = g_strndup(rest, length);
        key = key_named(table, name);
        if (!key) {
            key_refuse_unknown(table, name, member);
        }
        g_free(name);
        table = key ? key->members : NULL;
        is_whole = rest[length] == '\0';
        rest += length + 1;
    }
    if (key && (!is_whole || key->kind < KEY_NUMBER)) {
        problem_set(member->problem, "only a number, a point, a rectangle or a colour can be "
                                     "animated, such as \"opacity\" or \"shadow.offset\"");
        value_blame(member);
        return NULL;
    }
    return key;
}

static bool read_keyframe(const struct key *key, const struct value *item, struct keyframe *frame) {
    const size_t size = json_array_size(item->json);
    if (size != 2 && size != 3) {
        return EXPECTED(item, "[ms, value] or [ms, value, easing]");
    }
    const struct value time = value_item(item, 0);
    const struct value setting = value_item(item, 1);
    const struct value easing_name = value_item(item, 2);
    uint32_t easing = EASING_LINEAR;
    const bool done =
        value_number(&time, (struct range){-LARGEST_NUMBER, LARGEST_NUMBER}, &frame->time_ms) &&
        key_parse(key, &setting, &frame->setting) &&
        (!easing_name.json || value_name(&easing_name, easing_names, &easing));
    frame->easing = (enum easing)easing;
    return done;
}

static bool read_track(struct element *element, const struct key *key, const struct value *list) {
    const size_t count = json_array_size(list->json);
    if (count == 0) {
        return EXPECTED(list, "a list of keyframes, each [ms, value]");
    }
    if (has_track(element, key)) {
        return REFUSE(list, "animated twice");
    }
    if (element->has_auto_color && key->kind == KEY_COLOR && key->read) {
        return REFUSE(list, "a colour that is \"auto\" cannot be animated");
    }
    const struct track track = {key, g_new0(struct keyframe, count), count};
    g_array_append_vals(element->tracks, &track, 1);
    for (size_t i = 0; i < count; i++) {
        const struct value item = value_item(list, i);
        if (!read_keyframe(key, &item, &track.frames[i])) {
            return false;
        }
        if (i > 0 && track.frames[i].time_ms < track.frames[i - 1].time_ms) {
            return REFUSE(&item, "keyframes must be in order, but %g ms follows %g ms",
                          track.frames[i].time_ms, track.frames[i - 1].time_ms);
        }
    }
    return value_accepted(list, key->apply(element, track.frames[0].setting));
}

/* As with any key, "_opacity" is no note but the opacity, if nothing else animates that. */
static bool read_underscored(struct element *element, const struct key *keys,
                             const struct value *animate) {
    for (struct value member = value_first_member(animate); member.json;
         member = value_next_member(&member)) {
        const struct key *key = json_key_is_note(member.key) ? find_property(keys, &member) : NULL;
        if (key && !has_track(element, key) && !read_track(element, key, &member)) {
            return false;
        }
    }
    return true;
}

bool animation_read(struct element *element, const struct key *keys, const struct value *animate) {
    if (!json_is_object(animate->json)) {
        return EXPECTED(animate, "an object of keyframe lists");
    }
    element->tracks = g_array_new(false, false, sizeof(struct track));
    g_array_set_clear_func(element->tracks, track_finish);
    for (struct value member = value_first_member(animate); member.json;
         member = value_next_member(&member)) {
        if (json_key_is_note(member.key)) {
            continue;
        }
        const struct key *key = find_property(keys, &member);
        if (!key || !read_track(element, key, &member)) {
            return false;
        }
    }
    return read_underscored(element, keys, animate);
}

double animation_end_ms(const struct element *element) {
    double end = 0;
    for (size_t i = 0; i < track_count(element); i++) {
        const struct track *track = track_at(element, i);
        end = fmax(end, track->frames[track->count - 1].time_ms);
    }
    return end;
}

static size_t count_reached(const struct track *track, double time_ms) {
    size_t low = 0;
    size_t high = track->count;
    while (low < high) {
        const size_t middle = low + ((high - low) / 2);
        if (track->frames[middle].time_ms <= time_ms) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

/* Colours mix premultiplied, so each end counts by its alpha and a clear one lends no hue. This is
 * the share of the way that gives the same result in straight red, green and blue. */
static double hue_way(pel_color from, pel_color to, double way) {
    const double alpha = from.a + ((to.a - from.a) * way);
    return alpha > 0 ? to.a * way / alpha : way;
}

static struct setting setting_at(const struct track *track, double time_ms) {
    const size_t reached = count_reached(track, time_ms);
    const struct keyframe *from = &track->frames[reached > 0 ? reached - 1 : 0];
    struct setting setting = from->setting;
    if (reached == 0 || reached == track->count) {
        return setting;
    }
    const struct keyframe *to = from + 1;
    const double way = ease(to->easing, (time_ms - from->time_ms) / (to->time_ms - from->time_ms));
    /* A spring overshoots, but a radius may not turn negative. */
    const struct range range = key_range(track->key);
    for (size_t i = 0; i < SETTING_NUMBERS; i++) {
        const double start = setting.numbers[i];
        const bool is_hue = track->key->kind == KEY_COLOR && i < 3;
        const double share = is_hue ? hue_way(from->setting.color, to->setting.color, way) : way;
        const double number = start + ((to->setting.numbers[i] - start) * share);
        setting.numbers[i] = (float)CLAMP(number, range.least, range.greatest);
    }
    return setting;
}

pel_status animation_seek(struct element *element, double time_ms) {
    pel_status status = PEL_OK;
    for (size_t i = 0; i < track_count(element) && status == PEL_OK; i++) {
        const struct track *track = track_at(element, i);
        status = track->key->apply(element, setting_at(track, time_ms));
    }
    return status;
}
