/* Pellucid: live window cards, blur and refracting glass. This header includes all the others.
 * Compile and link with `pkg-config --cflags --libs pellucid`.
 *
 * To draw one effect on pixels that you have, start at draw.h. To have only what changes redrawn,
 * make a scene of nodes, give it a renderer, and draw frames.
 *
 * Errors
 * - A call that returns anything but PEL_OK has changed nothing, and has left `out` alone.
 * - Destroy functions take NULL. For a NULL handle, other calls return PEL_ERROR_ARGUMENT, or else
 *   0, NULL, false or PEL_DUE_NEVER. A pointer may be NULL only where that is said.
 * - A later version may add statuses, and values to any other enumeration.
 *
 * Units
 * - Lengths and places are logical units, unless they are said to be pixels, with y downward. A
 *   pel_box is always in pixels.
 * - A name that ends in `_ns` is in nanoseconds, `_ms` in milliseconds, and `_px` counts pixels.
 *
 * Ownership
 * - What you create, you destroy, unless a scene or a context has destroyed it along with itself.
 * - Structs, arrays and strings are read during the call, and may go after it. Only an image's
 *   pixels and the data of callbacks are kept.
 * - Callbacks must not call the library, except that an executor runs its jobs.
 *
 * Structs
 * - One that begins with `struct_size` only ever grows at its end. That member is the struct's
 *   sizeof, also where the library is to fill it in, and zero in any other means its default. The
 *   struct's macro sees to both: `pel_stats stats = PEL_STATS()`.
 * - A library that is older than the program returns PEL_ERROR_UNSUPPORTED if a member that it does
 *   not know is set, and fills such a member in with zero.
 *
 * Threads
 * - There is no global state but each thread's pel_argument_error, and no thread is started unless
 *   an option asks for it.
 * - A scene, with its nodes, images, styles, paths, tab bars, controls and renderers, belongs to
 *   one thread at a time. The exception is pel_frame_draw, which may run at once on frames of
 *   different renderers. Each context, deck and spring also belongs to one thread at a time.
 * - Callbacks come on the thread that called the library. An allocator that is shared among
 *   threads must do its own locking.
 */
#ifndef PELLUCID_PELLUCID_H
#define PELLUCID_PELLUCID_H

/* clang-format off */
/* In the order of the manual. */
#include <pellucid/base.h>
#include <pellucid/init.h>
#include <pellucid/pixels.h>
#include <pellucid/draw.h>
#include <pellucid/bands.h>
#include <pellucid/scene.h>
#include <pellucid/node.h>
#include <pellucid/image.h>
#include <pellucid/style.h>
#include <pellucid/pane.h>
#include <pellucid/outline.h>
#include <pellucid/theme.h>
#include <pellucid/renderer.h>
#include <pellucid/frame.h>
#include <pellucid/pose.h>
#include <pellucid/quality.h>
#include <pellucid/getters.h>
#include <pellucid/stats.h>
#include <pellucid/gles.h>
#include <pellucid/spring.h>
#include <pellucid/deck.h>
#include <pellucid/tab_bar.h>
#include <pellucid/control.h>
/* clang-format on */

#endif
