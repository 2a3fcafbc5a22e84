/* Pellucid: live window cards, blur and refracting glass. This header includes all the others.
 *
 * Conventions
 * - A call that returns anything but PEL_OK has changed nothing.
 * - Destroy functions take NULL. Other calls return PEL_ERROR_ARGUMENT for a NULL handle.
 * - A struct that begins with `struct_size` only ever grows at its end. Set that member to the
 *   struct's sizeof, and leave at zero whatever should have its default.
 * - A scene, with its nodes, images, styles and renderers, belongs to one thread at a time. The
 *   exception is pel_frame_draw, which may run at once on frames of different renderers.
 */
#ifndef PELLUCID_PELLUCID_H
#define PELLUCID_PELLUCID_H

#include <pellucid/bands.h>
#include <pellucid/base.h>
#include <pellucid/deck.h>
#include <pellucid/draw.h>
#include <pellucid/frame.h>
#include <pellucid/gles.h>
#include <pellucid/image.h>
#include <pellucid/node.h>
#include <pellucid/outline.h>
#include <pellucid/pane.h>
#include <pellucid/pixels.h>
#include <pellucid/quality.h>
#include <pellucid/renderer.h>
#include <pellucid/scene.h>
#include <pellucid/spring.h>
#include <pellucid/stats.h>
#include <pellucid/style.h>
#include <pellucid/tab_bar.h>
#include <pellucid/theme.h>

#endif
