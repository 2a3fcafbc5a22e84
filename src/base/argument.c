/* The record of the last argument that was refused: the library's only state outside its handles.
 */
#include <pellucid/base.h>

/* Firmware and tcc have no storage for each thread. There a task may get the words of another's
 * call. */
#if defined(_MSC_VER)
#define FOR_EACH_THREAD __declspec(thread)
#elif !defined(__TINYC__) && (defined(__unix__) || defined(__APPLE__) || defined(_WIN32))
#define FOR_EACH_THREAD _Thread_local
#else
#define FOR_EACH_THREAD
#endif

static FOR_EACH_THREAD const char *refused_argument;
static FOR_EACH_THREAD const char *refusal_reason;
static FOR_EACH_THREAD char sentence[128];

void pel_set_argument_error(const char *argument, const char *reason) {
    refused_argument = argument;
    refusal_reason = reason;
}

const char *pel_argument_error(void) {
    const char *const parts[] = {refused_argument, " ", refusal_reason};
    if (!parts[0] || !parts[2]) {
        return "";
    }
    size_t length = 0;
    for (size_t i = 0; i < sizeof parts / sizeof parts[0]; i++) {
        for (const char *at = parts[i]; *at && length + 1 < sizeof sentence; at++) {
            sentence[length++] = *at;
        }
    }
    sentence[length] = '\0';
    return sentence;
}
