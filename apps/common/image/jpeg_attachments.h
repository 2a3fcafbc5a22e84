/* Cameras store more after the end of a JPEG's picture, and announce it in the header. */
#ifndef APPS_JPEG_ATTACHMENTS_H
#define APPS_JPEG_ATTACHMENTS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Whether the data of an APP1 or APP2 marker announces a video, or a further picture that is not
 * just a preview: a stereo pair's other half, or the gain map of an HDR photograph. */
bool jpeg_marker_announces_attachment(const uint8_t *data, size_t size);

#endif
