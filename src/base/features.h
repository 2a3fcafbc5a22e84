/* What is compiled in. Each is a constant that code tests with a plain `if`, so every build
 * compiles every line, and the linker drops what is never reached.
 *
 * A firmware defines PEL_LEAN_ONLY if all that it draws is lean panes, in one call or in
 * bands. Anything else is then PEL_ERROR_UNSUPPORTED. A new feature that such a firmware does
 * without gets a line here, and a test of it where its code is entered. */
#ifndef PEL_BASE_FEATURES_H
#define PEL_BASE_FEATURES_H

#ifdef PEL_LEAN_ONLY
#define FULL_BUILD 0
#else
#define FULL_BUILD 1
#endif

/* The planner and the back ends: renderers, and every drawing but a plain lean pane. */
#define HAS_PLANNER FULL_BUILD
/* All else that a node may have: poses, paths, masks, merges, fitted images, progressive blurs, and
 * the rungs of the governor. */
#define HAS_SCENES FULL_BUILD

/* The formats of video, which PEL_NO_VIDEO also leaves out. */
#ifdef PEL_NO_VIDEO
#define HAS_VIDEO 0
#else
#define HAS_VIDEO FULL_BUILD
#endif

#endif
