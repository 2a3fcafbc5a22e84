/* libjpeg's errors, as a problem and a jump. */
#ifndef APPS_JPEG_ERRORS_H
#define APPS_JPEG_ERRORS_H

#include "common/problem.h"

#include <setjmp.h>
#include <stdio.h>

#include <jpeglib.h>

#include <jerror.h>

struct jpeg_errors {
    struct jpeg_error_mgr manager;
    jmp_buf escape;
    struct problem *problem;
};

static inline _Noreturn void on_jpeg_error(j_common_ptr jpeg) {
    struct jpeg_errors *errors = (struct jpeg_errors *)jpeg->err;
    char message[JMSG_LENGTH_MAX];
    jpeg->err->format_message(jpeg, message);
    if (jpeg->err->msg_code == JERR_OUT_OF_MEMORY) {
        problem_set(errors->problem, "not enough memory for the JPEG");
    } else {
        problem_set(errors->problem, "bad JPEG: %s", message);
    }
    longjmp(errors->escape, 1);
}

static inline struct jpeg_error_mgr *jpeg_errors_init(struct jpeg_errors *errors,
                                                      struct problem *problem) {
    jpeg_std_error(&errors->manager);
    errors->manager.error_exit = on_jpeg_error;
    errors->problem = problem;
    return &errors->manager;
}

#endif
