/* Refusing an argument. Every PEL_ERROR_ARGUMENT starts here, so that its cause is on record. */
#ifndef PEL_BASE_ARGUMENT_H
#define PEL_BASE_ARGUMENT_H

#include <pellucid/base.h>

static inline pel_status refuse(const char *argument, const char *reason) {
    pel_set_argument_error(argument, reason);
    return PEL_ERROR_ARGUMENT;
}

static inline pel_status refuse_foreign(const char *argument) {
    return refuse(argument, "belongs to another scene");
}

static inline pel_status refuse_unknown(const char *argument) {
    return refuse(argument, "is not a known value");
}

static inline pel_status enumerator_status(bool known, const char *argument) {
    return known ? PEL_OK : refuse_unknown(argument);
}

/* These take the argument's name from the code, so pass a variable that has its public name. */
#define REFUSE_NULL(pointer) refuse(#pointer, "is NULL")
#define REFUSE_EITHER_NULL(first, second) refuse((first) ? #second : #first, "is NULL")
#define REFUSE_UNKNOWN(value) refuse_unknown(#value)
#define REFUSE_FOREIGN(handle) refuse_foreign(#handle)

#endif
