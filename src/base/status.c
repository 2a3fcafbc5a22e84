#include <pellucid/base.h>

const char *pel_status_text(pel_status status) {
    switch (status) {
    case PEL_OK:
        return "success";
    case PEL_ERROR_ARGUMENT:
        return "a missing or invalid argument";
    case PEL_ERROR_NUMBER:
        return "a number is NaN, infinite or out of range";
    case PEL_ERROR_MEMORY:
        return "out of memory";
    case PEL_ERROR_LIMIT:
        return "past a limit on size, count or depth";
    case PEL_ERROR_BUSY:
        return "a frame is still open";
    case PEL_ERROR_FORMAT:
        return "unknown pixel format, or video as a target";
    case PEL_ERROR_STRIDE:
        return "the stride does not fit the rows";
    case PEL_ERROR_NODE_TYPE:
        return "this type of node has no such property";
    case PEL_ERROR_OVERLAP:
        return "the target is also a source of this frame";
    case PEL_ERROR_UNSUPPORTED:
        return "not supported by this build or this CPU";
    case PEL_ERROR_SYNTAX:
        return "malformed path data";
    case PEL_ERROR_UNAVAILABLE:
        return "nothing to report on that node";
    case PEL_ERROR_DEVICE:
        return "the GL context is missing or lost, or a shader failed";
    case PEL_ERROR_ORDER:
        return "bands are out of order, or the backdrop is not all fed";
    }
    return "unknown status";
}

const char *pel_version(void) {
    return PEL_VERSION_TEXT;
}
