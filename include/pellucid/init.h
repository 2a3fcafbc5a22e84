/* Initialisers and values that read the same in C11 and in C++20. */
#ifndef PELLUCID_INIT_H
#define PELLUCID_INIT_H

#include <stdint.h>

#if defined(__cplusplus) && defined(__GNUC__)
/* In C++, compilers warn of each member that is left out, though here that is the intent. This
 * quiets GCC, and PEL_QUIETLY does the same for clang. */
#pragma GCC system_header
#endif

/* Each struct that begins with `struct_size` has a macro of its name in capitals, which sets that
 * member and leaves at zero all that you do not name: `pel_drawing bar = PEL_DRAWING(.sigma = 16)`.
 * C++ wants the members in the order of the struct. Those macros are made with this one. */
#define PEL_INIT(type, ...) PEL_QUIETLY({.struct_size = sizeof(type), __VA_ARGS__})

/* These are values, to pass or to assign. They take numbers of any type. */
#define PEL_POINT(x, y) PEL_VALUE(pel_point, (float)(x), (float)(y))
#define PEL_RECT(x, y, w, h) PEL_VALUE(pel_rect, (float)(x), (float)(y), (float)(w), (float)(h))
#define PEL_COLOR(r, g, b, a) PEL_VALUE(pel_color, (float)(r), (float)(g), (float)(b), (float)(a))
#define PEL_BOX(x0, y0, x1, y1)                                                                    \
    PEL_VALUE(pel_box, (int32_t)(x0), (int32_t)(y0), (int32_t)(x1), (int32_t)(y1))

#ifdef __cplusplus
#define PEL_VALUE(type, ...) (type{__VA_ARGS__})
#else
#define PEL_VALUE(type, ...) ((type){__VA_ARGS__})
#endif

#if defined(__cplusplus) && defined(__clang__)
#define PEL_QUIETLY(...)                                                                           \
    _Pragma("clang diagnostic push")                                                               \
        _Pragma("clang diagnostic ignored \"-Wmissing-field-initializers\"")                       \
            __VA_ARGS__ _Pragma("clang diagnostic pop")
#else
#define PEL_QUIETLY(...) __VA_ARGS__
#endif

#endif
