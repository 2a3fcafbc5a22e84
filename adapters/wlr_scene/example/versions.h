/* What a compositor spells differently from one series of wlroots to another. None of it has to do
 * with Pellucid. */
#ifndef EXAMPLE_VERSIONS_H
#define EXAMPLE_VERSIONS_H

#include "shared/xdg.h"

#include <wlr/backend.h>
#include <wlr/types/wlr_compositor.h>
#include <wlr/types/wlr_output_layout.h>
#include <wlr/types/wlr_presentation_time.h>
#include <wlr/types/wlr_scene.h>

#if WLR_VERSION_MINOR == 15

#define ROOT(scene) (&(scene)->node)
#define AS_PARENT(node) (node)
#define TOPLEVEL(xdg) (xdg)
#define IS_STARTING(xdg) ((xdg)->added && !(xdg)->data)
#define BACKEND_HOME(display) (display)
#define COMMITTED_BUFFER(event) ((event)->buffer)
#define create_backend(display) wlr_backend_autocreate(display)
#define create_layout(display) wlr_output_layout_create()
#define create_compositor(display, renderer) wlr_compositor_create(display, renderer)
#define create_xdg_shell(display) wlr_xdg_shell_create(display)
#define create_presentation(display, backend, scene)                                               \
    wlr_scene_set_presentation(scene, wlr_presentation_create(display, backend))
#define create_xdg_node(parent, xdg) wlr_scene_xdg_surface_create(parent, xdg)
#define commit_scene(output) wlr_scene_output_commit(output)

static inline bool enable_output(struct wlr_output *output) {
    if (!wl_list_empty(&output->modes)) {
        wlr_output_set_mode(output, wlr_output_preferred_mode(output));
    }
    wlr_output_enable(output, true);
    return wlr_output_commit(output);
}

#else

#include <wlr/types/wlr_subcompositor.h>

#define ROOT(scene) (&(scene)->tree.node)
#define AS_PARENT(node) wlr_scene_tree_from_node(node)
#define TOPLEVEL(xdg) ((xdg)->toplevel)
#define IS_STARTING(xdg) ((xdg)->initial_commit)
#define BACKEND_HOME(display) wl_display_get_event_loop(display)
#define COMMITTED_BUFFER(event) ((event)->state->buffer)
#define create_backend(display) wlr_backend_autocreate(BACKEND_HOME(display), NULL)
#define create_layout(display) wlr_output_layout_create(display)
#define create_compositor(display, renderer)                                                       \
    (wlr_subcompositor_create(display), wlr_compositor_create(display, 4, renderer))
#define create_xdg_shell(display) wlr_xdg_shell_create(display, 2)
#if WLR_VERSION_MINOR == 18
#define create_presentation(display, backend, scene) wlr_presentation_create(display, backend)
#else
#define create_presentation(display, backend, scene) wlr_presentation_create(display, backend, 2)
#endif
#define create_xdg_node(parent, xdg) (&wlr_scene_xdg_surface_create(AS_PARENT(parent), xdg)->node)
#define commit_scene(output) wlr_scene_output_commit(output, NULL)

static inline bool enable_output(struct wlr_output *output) {
    struct wlr_output_state state;
    wlr_output_state_init(&state);
    if (!wl_list_empty(&output->modes)) {
        wlr_output_state_set_mode(&state, wlr_output_preferred_mode(output));
    }
    wlr_output_state_set_enabled(&state, true);
    const bool done = wlr_output_commit_state(output, &state);
    wlr_output_state_finish(&state);
    return done;
}

#endif

#endif
