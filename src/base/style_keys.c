#include "base/style_keys.h"

#include "base/argument.h"

#define CHECK_ORDER(id, name, least, greatest, neutral, unit, effect, flags)                       \
    _Static_assert((int)ROW_OF_##id == (int)PEL_STYLE_##id, "rows are in the order of the keys");
STYLE_KEY_TABLE(CHECK_ORDER)

const struct style_key *pel_style_key_row(int key) {
#define ROW(id, name, least, greatest, neutral, unit, effect, flags)                               \
    [PEL_STYLE_##id] = {least, greatest, neutral, STYLE_##unit, EFFECT_##effect, flags},
    static const struct style_key rows[STYLE_KEYS] = {STYLE_KEY_TABLE(ROW)};
    return &rows[key];
}

static bool is_style_key(pel_style_key key) {
    return key > 0 && (size_t)key < STYLE_KEYS;
}

/* The names lie apart from the rows, so that a firmware which asks for none links none. They are
 * not pointers, which would link every string of its library. */
const char *pel_style_key_name(pel_style_key key) {
#define KEY_NAME(id, name, least, greatest, neutral, unit, effect, flags) [PEL_STYLE_##id] = {name},
    static const char names[STYLE_KEYS][16] = {STYLE_KEY_TABLE(KEY_NAME)};
    return is_style_key(key) ? names[key] : NULL;
}

pel_status pel_style_key_range(pel_style_key key, float *least, float *greatest) {
    if (!is_style_key(key) || pel_style_key_row((int)key)->unit == STYLE_COLOR) {
        return refuse("key", "is not that of a number");
    }
    if (!least || !greatest) {
        return REFUSE_EITHER_NULL(least, greatest);
    }
    *least = pel_style_key_row((int)key)->least;
    *greatest = pel_style_key_row((int)key)->greatest;
    return PEL_OK;
}
