/* The viewer's loop: it sleeps until an event comes or a frame is due. */
#include "session.h"
#include "watch.h"

#include <math.h>

enum {
    NOTICE_MS = 2500,
    /* A frame may start this early, so that waiting never makes it miss the screen's refresh. */
    EARLY_MS = 1
};

static const char own_keys[] = "Space\tPause or play\n"
                               ".\tStep one frame\n"
                               "O\tFrame times, tiers and caches\n"
                               "D\tShow damage\n"
                               "M\tReduce motion\n"
                               "S\tSave a screenshot\n"
                               "H\tHide these keys\n"
                               "Q\tQuit";

static bool is_set(const char *variable) {
    const char *value = g_getenv(variable);
    return value && *value;
}

bool viewer_connect(struct problem *problem) {
    const bool chosen = is_set("SDL_VIDEODRIVER");
#ifndef __APPLE__
    /* Left to itself, SDL would take over a bare console. */
    if (!chosen && !is_set("DISPLAY") && !is_set("WAYLAND_DISPLAY")) {
        return FAIL(problem, "there is no display (neither DISPLAY nor WAYLAND_DISPLAY is set)");
    }
#endif
    SDL_SetHint(SDL_HINT_TOUCH_MOUSE_EVENTS, "0");
    SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
    SDL_SetHint(SDL_HINT_VIDEO_ALLOW_SCREENSAVER, "1");
    SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
    /* Through Xwayland, a high-DPI desktop would stretch the window's pixels. */
    if (!chosen && is_set("WAYLAND_DISPLAY")) {
        SDL_SetHint("SDL_VIDEODRIVER", "wayland,x11");
    }
    if (SDL_Init(SDL_INIT_VIDEO) != 0) {
        return FAIL(problem, "cannot reach the display: %s", SDL_GetError());
    }
    static const char *const unseen[] = {"offscreen", "dummy", "evdev", NULL};
    if (!chosen && g_strv_contains(unseen, SDL_GetCurrentVideoDriver())) {
        SDL_Quit();
        return FAIL(problem, "cannot reach the display that DISPLAY or WAYLAND_DISPLAY names");
    }
    SDL_StopTextInput();
    return true;
}

static void show_overlay(struct session *session) {
    const bool shown = session->shows_overlay && session->screen.renderer;
    const int64_t budget_ns = session->options.budget_ms > 0
                                  ? llround(session->options.budget_ms * NS_PER_MS)
                                  : display_period_ns(&session->display);
    panel_show_overlay(&session->display, shown ? &session->history : NULL, &session->screen,
                       session->show->scene, budget_ns);
}

void session_show_panels(struct session *session) {
    g_autofree char *keys = g_strconcat(session->show->keys, own_keys, NULL);
    panel_show_keys(&session->display, session->shows_keys ? keys : NULL);
    panel_show_error(&session->display, session->error);
    show_overlay(session);
    session->wants_present = true;
}

static void set_error(struct session *session, const struct problem *problem) {
    g_free(session->error);
    session->error = problem ? g_strdup(problem->text) : NULL;
    if (problem) {
        problem_print(problem, "pellucid");
    }
    session_show_panels(session);
}

/* As the window shows it, after any transform. */
static pel_point turned_size(const struct session *session) {
    const pel_point size = session->show->size;
    return session->options.transform & PEL_TRANSFORM_90 ? (pel_point){size.y, size.x} : size;
}

/* A window of whole pixels only nearly has the show's proportions. Its long side then gives the
 * scale, so that the picture leaves no hairline beside it. */
static float scale_to_fit(SDL_Point window, pel_point size) {
    const float across = (float)window.x / size.x;
    const float down = (float)window.y / size.y;
    const bool alike = fabsf(across - down) * fminf(size.x, size.y) < 1;
    const float by_long_side = size.x > size.y ? across : down;
    return alike ? by_long_side : fminf(across, down);
}

/* Gives the show a renderer with one pixel for each of the window's. */
static bool fit(struct session *session, struct problem *problem) {
    struct show *show = session->show;
    const SDL_Point window = display_pixels(&session->display);
    const pel_point size = turned_size(session);
    const float scale = scale_to_fit(window, size);
    session->wants_fit = false;
    session->wants_frame = true;
    screen_finish(&session->screen);
    session->scale = scale;
    if (session->options.reduce_motion) {
        pel_node_set_theme(pel_scene_root(show->scene), PEL_THEME_REDUCE_MOTION, true);
    }
    if (!show->rescale(show, scale, problem) ||
        !screen_init(&session->screen, show->scene, MAX((int32_t)lroundf(show->size.x * scale), 1),
                     MAX((int32_t)lroundf(show->size.y * scale), 1), scale, &session->options,
                     problem)) {
        return false;
    }
    session->screen.changed = session->changed;
    session_show_panels(session);
    return display_resize(&session->display, &session->screen.front, problem);
}

static void reload(struct session *session) {
    struct problem problem;
    struct show *show = session->show->reload(session->show, &problem);
    if (show) {
        screen_finish(&session->screen);
        session->show->destroy(session->show);
        session->show = show;
        session->wants_fit = true;
    }
    set_error(session, show ? NULL : &problem);
}

static bool draw(struct session *session, struct problem *problem) {
    struct screen *screen = &session->screen;
    const int64_t time_ns = session_ns(session);
    session->wants_frame = false;
    session->earliest_frame_ns =
        system_ns() + display_period_ns(&session->display) - (int64_t)EARLY_MS * NS_PER_MS;
    if (!session->show->update(session->show, screen->renderer, time_ns, problem)) {
        return false;
    }
    if (pel_renderer_next_due(screen->renderer) > time_ns) {
        return true;
    }
    if (!screen_draw(screen, (double)time_ns / NS_PER_MS, problem)) {
        return false;
    }
    if (screen->stats.damage_px > 0) {
        session->history.frames[session->history.count++ % HISTORY_FRAMES] = screen->stats;
        display_upload(&session->display, &screen->front, session->changed);
        show_overlay(session);
        session->wants_present = true;
    }
    return true;
}

/* On the system's clock. */
static int64_t frame_due_ns(const struct session *session) {
    if (!session->screen.renderer || session->minimized) {
        return PEL_DUE_NEVER;
    }
    if (session->wants_frame) {
        return session->earliest_frame_ns;
    }
    const int64_t due_ns = MIN(session->show->next_due(session->show),
                               pel_renderer_next_due(session->screen.renderer));
    if (session->paused || due_ns == PEL_DUE_NEVER) {
        return PEL_DUE_NEVER;
    }
    return MAX(MAX(due_ns, 0) + session->origin_ns, session->earliest_frame_ns);
}

static void tend_notice(struct session *session) {
    char *notice = g_steal_pointer(&session->show->notice);
    if (notice || system_ns() >= session->notice_end_ns) {
        panel_show_notice(&session->display, notice);
        session->notice_end_ns =
            notice ? system_ns() + (int64_t)NOTICE_MS * NS_PER_MS : PEL_DUE_NEVER;
        session->wants_present = true;
    }
    g_free(notice);
}

static bool work(struct session *session, struct problem *problem) {
    if (session->wants_reload && session->show->path) {
        reload(session);
    }
    session->wants_reload = false;
    const bool done = (!session->wants_fit || fit(session, problem)) &&
                      (frame_due_ns(session) > system_ns() || draw(session, problem));
    if (!done) {
        /* The window keeps its last picture, until a save puts things right. */
        if (!session->show->path || session->history.count == 0) {
            return false;
        }
        screen_finish(&session->screen);
        set_error(session, problem);
    }
    tend_notice(session);
    /* A picture that was just made has nothing in it until its first frame. */
    if (session->wants_present && (!session->screen.renderer || session->screen.frames_drawn > 0)) {
        display_present(&session->display, session->shows_damage ? session->changed : NULL);
        session->wants_present = false;
    }
    return true;
}

static void wait_for_events(struct session *session) {
    const int64_t due_ns = MIN(frame_due_ns(session), session->notice_end_ns);
    const int64_t wait_ms = (due_ns - system_ns()) / NS_PER_MS + 1;
    const int timeout = due_ns <= system_ns() ? 0 : (int)MIN(wait_ms, INT32_MAX);
    SDL_Event event;
    bool pending = SDL_WaitEventTimeout(&event, due_ns == PEL_DUE_NEVER ? -1 : timeout);
    for (; pending; pending = SDL_PollEvent(&event)) {
        session_handle(session, &event);
    }
}

bool viewer_run(struct show *show, const struct options *options, struct problem *problem) {
    struct session *session = g_new(struct session, 1);
    *session = (struct session){
        .show = show,
        .options = *options,
        .changed = g_array_new(false, false, sizeof(pel_box)),
        .origin_ns = system_ns(),
        .paused = options->paused,
        .notice_end_ns = PEL_DUE_NEVER,
        .wants_fit = true,
    };
    session->options.background_fields = true;
    if (options->backend == BACKEND_GLES) {
        /* The screen's EGL context cannot be made current while one of GLX is. */
        SDL_SetHint(SDL_HINT_VIDEO_X11_FORCE_EGL, "1");
    }
    const float scale = options->scale > 0 ? (float)options->scale : show->scale;
    const pel_point size = turned_size(session);
    struct watch *watch = show->path ? watch_create(show->path, problem) : NULL;
    bool done = (watch || !show->path) &&
                display_init(&session->display, show->title,
                             (pel_point){size.x * scale, size.y * scale}, problem);
    while (done && !session->wants_quit) {
        done = work(session, problem);
        if (done) {
            wait_for_events(session);
        }
    }
    watch_destroy(watch);
    screen_finish(&session->screen);
    display_finish(&session->display);
    session->show->destroy(session->show);
    g_array_unref(session->changed);
    g_free(session->error);
    g_free(session);
    SDL_Quit();
    return done;
}
