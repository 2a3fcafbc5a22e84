/* The grammar of SVG path data. Numbers are read here, since strtod follows the locale. */
#include <float.h>
#include <math.h>

#include "base/number.h"
#include "shape/arc.h"

struct parser {
    const char *at;
    pel_status status;
    struct path_segment *segments;
    size_t count;
    const struct path *known; /* NULL once the segments differ from its own */
    pel_point point, start;
    pel_point control; /* of the curve before, for a smooth curve to mirror */
    char previous;     /* command, in upper case */
    bool relative;
};

static bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

static void skip_space(struct parser *parser) {
    parser->at += strspn(parser->at, " \t\r\n\f");
}

static void skip_separator(struct parser *parser) {
    skip_space(parser);
    parser->at += *parser->at == ',';
    skip_space(parser);
}

/* Keeps the first failure. */
static void fail(struct parser *parser, pel_status status) {
    if (parser->status == PEL_OK) {
        parser->status = status;
    }
}

static const char *read_exponent(const char *at, int32_t *exponent) {
    const int32_t beyond_any_float = 10000;
    if (*at != 'e' && *at != 'E') {
        return at;
    }
    const char *digits = at + 1 + (at[1] == '-' || at[1] == '+');
    if (!is_digit(*digits)) {
        return at;
    }
    int32_t value = 0;
    for (; is_digit(*digits); digits++) {
        value = min_int(value * 10 + (*digits - '0'), beyond_any_float);
    }
    *exponent += at[1] == '-' ? -value : value;
    return digits;
}

static double times_power_of_ten(double value, int32_t exponent) {
    const int32_t beyond_any_double = 400;
    double power = 1;
    for (int32_t i = min_int(exponent < 0 ? -exponent : exponent, beyond_any_double); i > 0; i--) {
        power = clamp_double(power * 10, 1, DBL_MAX);
    }
    return exponent < 0 ? value / power : value * power;
}

static double read_number(struct parser *parser) {
    const double enough_digits = 1e18;
    const int32_t longest = 1 << 20;
    if (parser->status != PEL_OK) {
        return 0;
    }
    const char *at = parser->at + (*parser->at == '-' || *parser->at == '+');
    double value = 0;
    int32_t exponent = 0;
    bool any = false;
    bool fraction = false;
    for (; is_digit(*at) || (*at == '.' && !fraction); at++) {
        fraction = fraction || *at == '.';
        if (*at != '.') {
            bool kept = value < enough_digits;
            value = kept ? value * 10 + (*at - '0') : value;
            exponent = clamp_int(exponent + !kept - fraction, -longest, longest);
            any = true;
        }
    }
    at = read_exponent(at, &exponent);
    value = times_power_of_ten(*parser->at == '-' ? -value : value, exponent);
    if (!any || fabs(value) > FLT_MAX) {
        fail(parser, any ? PEL_ERROR_NUMBER : PEL_ERROR_SYNTAX);
        return 0;
    }
    parser->at = at;
    skip_separator(parser);
    return value;
}

static bool read_flag(struct parser *parser) {
    if (parser->status != PEL_OK || (*parser->at != '0' && *parser->at != '1')) {
        fail(parser, PEL_ERROR_SYNTAX);
        return false;
    }
    bool flag = *parser->at++ == '1';
    skip_separator(parser);
    return flag;
}

static float to_float(double value) {
    return (float)clamp_double(value, -FLT_MAX, FLT_MAX);
}

static float read_coordinate(struct parser *parser, float current) {
    return to_float(read_number(parser) + (parser->relative ? current : 0));
}

static pel_point read_point(struct parser *parser) {
    float x = read_coordinate(parser, parser->point.x);
    return (pel_point){x, read_coordinate(parser, parser->point.y)};
}

static void emit(struct parser *parser, struct path_segment segment) {
    if (parser->count == PEL_MAX_PATH_SEGMENTS) {
        fail(parser, PEL_ERROR_LIMIT);
    }
    if (parser->status == PEL_OK) {
        if (parser->segments) {
            parser->segments[parser->count] = segment;
        }
        if (parser->known &&
            (parser->count == parser->known->count ||
             !same_bytes(&segment, &parser->known->segments[parser->count], sizeof segment))) {
            parser->known = NULL;
        }
        parser->count++;
        parser->point = segment.to;
    }
}

static void emit_line(struct parser *parser, enum verb verb, pel_point to) {
    emit(parser, (struct path_segment){.verb = verb, .to = to});
}

/* `kin` are the two commands whose control point a smooth curve mirrors. */
static pel_point mirrored_control(const struct parser *parser, const char kin[2]) {
    if (parser->previous != kin[0] && parser->previous != kin[1]) {
        return parser->point;
    }
    return (pel_point){to_float(2.0 * parser->point.x - parser->control.x),
                       to_float(2.0 * parser->point.y - parser->control.y)};
}

static void read_cubic(struct parser *parser, bool smooth) {
    pel_point first = smooth ? mirrored_control(parser, "CS") : read_point(parser);
    parser->control = read_point(parser);
    emit(parser, (struct path_segment){VERB_CUBIC, {first, parser->control}, read_point(parser)});
}

static void read_quadratic(struct parser *parser, bool smooth) {
    parser->control = smooth ? mirrored_control(parser, "QT") : read_point(parser);
    pel_point to = read_point(parser);
    emit(parser, pel_quadratic_segment(parser->point, parser->control, to));
}

static void read_arc(struct parser *parser) {
    struct arc arc = {.from = {parser->point.x, parser->point.y}};
    arc.radii.x = read_number(parser);
    arc.radii.y = read_number(parser);
    arc.rotation = read_number(parser);
    arc.large = read_flag(parser);
    arc.clockwise = read_flag(parser);
    pel_point to = read_point(parser);
    arc.to = (struct vertex){to.x, to.y};
    struct path_segment curves[4];
    int count = parser->status == PEL_OK ? pel_arc_segments(arc, curves) : 0;
    for (int i = 0; i < count; i++) {
        emit(parser, curves[i]);
    }
}

static void read_arguments(struct parser *parser, char command) {
    pel_point point = parser->point;
    switch (command) {
    case 'M':
        parser->start = read_point(parser);
        emit_line(parser, VERB_MOVE, parser->start);
        break;
    case 'L':
        emit_line(parser, VERB_LINE, read_point(parser));
        break;
    case 'H':
        emit_line(parser, VERB_LINE, (pel_point){read_coordinate(parser, point.x), point.y});
        break;
    case 'V':
        emit_line(parser, VERB_LINE, (pel_point){point.x, read_coordinate(parser, point.y)});
        break;
    case 'C':
    case 'S':
        read_cubic(parser, command == 'S');
        break;
    case 'Q':
    case 'T':
        read_quadratic(parser, command == 'T');
        break;
    case 'A':
        read_arc(parser);
        break;
    default:
        emit_line(parser, VERB_LINE, parser->start);
    }
    parser->previous = command;
}

/* Takes a command's letter, or repeats the last command where there is none. Returns 0 if it can do
 * neither. */
static char read_command(struct parser *parser) {
    char letter = *parser->at;
    bool lower = letter >= 'a' && letter <= 'z';
    char upper = (char)(lower ? letter - 'a' + 'A' : letter);
    if (strchr("MLHVCSQTAZ", upper) && (parser->previous != 0 || upper == 'M')) {
        parser->relative = lower;
        parser->at++;
        skip_space(parser);
        return upper;
    }
    if (parser->previous == 'Z') {
        return 0;
    }
    return (char)(parser->previous == 'M' ? 'L' : parser->previous);
}

struct svg_result pel_svg_parse(const char *text, const struct path *known,
                                struct path_segment *segments) {
    struct parser parser = {.at = text, .segments = segments, .known = known};
    skip_space(&parser);
    while (parser.status == PEL_OK && *parser.at != '\0') {
        char command = read_command(&parser);
        if (command == 0) {
            fail(&parser, PEL_ERROR_SYNTAX);
        } else {
            read_arguments(&parser, command);
        }
    }
    return (struct svg_result){parser.status, parser.count, (size_t)(parser.at - text),
                               parser.status == PEL_OK && parser.known &&
                                   parser.known->count == parser.count};
}
