/* SDL's events, as the viewer's own keys and as a show's touches and strokes. */
#include "session.h"

#include "common/image/encode.h"

#include <math.h>

enum {
    MOUSE_TOUCH = -1,
    MOST_WHEEL_STEPS = 8
};

static const struct {
    SDL_Keycode key;
    enum stroke stroke;
} strokes[] = {
    {SDLK_LEFT, STROKE_LEFT},       {SDLK_RIGHT, STROKE_RIGHT},
    {SDLK_UP, STROKE_UP},           {SDLK_DOWN, STROKE_DOWN},
    {SDLK_RETURN, STROKE_ENTER},    {SDLK_KP_ENTER, STROKE_ENTER},
    {SDLK_DELETE, STROKE_DELETE},   {SDLK_BACKSPACE, STROKE_DELETE},
    {SDLK_ESCAPE, STROKE_ESCAPE},   {SDLK_TAB, STROKE_NEXT_TAB},
    {SDLK_PAGEUP, STROKE_WHEEL_UP}, {SDLK_PAGEDOWN, STROKE_WHEEL_DOWN},
};

static void send_stroke(struct session *session, int stroke) {
    if (session->show->stroke) {
        session->show->stroke(session->show, session_ns(session), stroke);
        session->wants_frame = true;
    }
}

/* `share` is the place as a share of the window. */
static void send_touch(struct session *session, const SDL_Event *event, enum touch_phase phase,
                       int32_t id, pel_point share) {
    if (!session->show->touch) {
        return;
    }
    const SDL_Point window = display_pixels(&session->display);
    const SDL_Rect picture = display_picture_rect(&session->display);
    const int32_t age_ms =
        session->paused ? 0 : (int32_t)(SDL_GetTicks() - event->common.timestamp);
    const struct touch touch = {
        .phase = phase,
        .id = id,
        .time_ns = session_ns(session) - (int64_t)age_ms * NS_PER_MS,
        .point = {(share.x * (float)window.x - (float)picture.x) / session->scale,
                  (share.y * (float)window.y - (float)picture.y) / session->scale},
    };
    session->show->touch(session->show, touch);
    session->wants_frame = true;
}

static void send_mouse(struct session *session, const SDL_Event *event, enum touch_phase phase,
                       int x, int y) {
    SDL_Point size;
    SDL_GetWindowSize(session->display.window, &size.x, &size.y);
    send_touch(session, event, phase, MOUSE_TOUCH,
               (pel_point){(float)x / (float)size.x, (float)y / (float)size.y});
}

static void send_finger(struct session *session, const SDL_Event *event, enum touch_phase phase) {
    /* A trackpad reports fingers too, but they are not on the picture. */
    if (SDL_GetTouchDeviceType(event->tfinger.touchId) == SDL_TOUCH_DEVICE_DIRECT) {
        send_touch(session, event, phase, (int32_t)(event->tfinger.fingerId & INT32_MAX),
                   (pel_point){event->tfinger.x, event->tfinger.y});
    }
}

static void set_paused(struct session *session, bool paused) {
    session->paused_ns = session_ns(session);
    session->origin_ns = system_ns() - session->paused_ns;
    session->paused = paused;
    session->wants_frame = true;
}

static void save_screenshot(struct session *session) {
    struct problem problem;
    g_autofree char *name = unused_file_name("pellucid", "png");
    struct output *output =
        screen_check_quality(&session->screen, &problem) ? output_open(name, &problem) : NULL;
    if (output && encode_png(&session->screen.front, NULL, output, &problem) &&
        output_commit(output, &problem)) {
        show_notify(session->show, "Saved %s", name);
    } else {
        show_notify(session->show, "%s", problem.text);
    }
    output_close(output);
}

static void toggle_motion(struct session *session) {
    session->options.reduce_motion = !motion_reduced(session->show);
    pel_node_set_theme(pel_scene_root(session->show->scene), PEL_THEME_REDUCE_MOTION,
                       session->options.reduce_motion);
    show_notify(session->show,
                session->options.reduce_motion ? "Motion is reduced" : "Motion is on");
    session->wants_frame = true;
}

static bool handle_own_key(struct session *session, SDL_Keycode key) {
    switch (key) {
    case SDLK_SPACE:
        set_paused(session, !session->paused);
        show_notify(session->show, session->paused ? "Paused" : "Playing");
        break;
    case SDLK_PERIOD:
        set_paused(session, true);
        session->paused_ns += llround(session->options.step_ms * NS_PER_MS);
        break;
    case SDLK_s:
        if (session->screen.renderer) {
            save_screenshot(session);
        }
        break;
    case SDLK_d:
        session->shows_damage = !session->shows_damage;
        break;
    case SDLK_o:
        session->shows_overlay = !session->shows_overlay;
        break;
    case SDLK_h:
    case SDLK_F1:
        session->shows_keys = !session->shows_keys;
        break;
    case SDLK_m:
        toggle_motion(session);
        break;
    case SDLK_r:
        session->wants_reload = true;
        break;
    case SDLK_q:
        session->wants_quit = true;
        break;
    default:
        return false;
    }
    session_show_panels(session);
    return true;
}

static void handle_key(struct session *session, SDL_Keysym keysym) {
    if (keysym.sym == SDLK_ESCAPE && session->shows_keys) {
        keysym.sym = SDLK_h;
    }
    if (handle_own_key(session, keysym.sym)) {
        return;
    }
    int stroke = keysym.sym < STROKE_LEFT ? keysym.sym : 0;
    for (size_t i = 0; i < G_N_ELEMENTS(strokes); i++) {
        stroke = strokes[i].key == keysym.sym ? (int)strokes[i].stroke : stroke;
    }
    const bool backward = stroke == STROKE_NEXT_TAB && (keysym.mod & KMOD_SHIFT);
    send_stroke(session, backward ? STROKE_PREVIOUS_TAB : stroke);
}

static void handle_wheel(struct session *session, const SDL_MouseWheelEvent *wheel) {
    const int steps = wheel->y ? -wheel->y : wheel->x;
    for (int i = 0; i < MIN(abs(steps), MOST_WHEEL_STEPS); i++) {
        send_stroke(session, steps > 0 ? STROKE_WHEEL_DOWN : STROKE_WHEEL_UP);
    }
}

static void handle_window(struct session *session, const SDL_Event *event) {
    const uint32_t flags = SDL_GetWindowFlags(session->display.window);
    session->minimized = flags & (SDL_WINDOW_MINIMIZED | SDL_WINDOW_HIDDEN);
    if (event->window.event == SDL_WINDOWEVENT_SIZE_CHANGED) {
        session->wants_fit = true;
    } else if (event->window.event == SDL_WINDOWEVENT_EXPOSED) {
        session->wants_present = true;
    } else if (event->window.event == SDL_WINDOWEVENT_FOCUS_LOST) {
        send_touch(session, event, TOUCH_CANCEL, 0, (pel_point){0, 0});
    }
}

void session_handle(struct session *session, const SDL_Event *event) {
    switch (event->type) {
    case SDL_QUIT:
        session->wants_quit = true;
        break;
    case SDL_USEREVENT:
        session->wants_reload = true;
        break;
    case SDL_WINDOWEVENT:
        handle_window(session, event);
        break;
    case SDL_KEYDOWN:
        handle_key(session, event->key.keysym);
        break;
    case SDL_MOUSEWHEEL:
        handle_wheel(session, &event->wheel);
        break;
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
        if (event->button.button == SDL_BUTTON_LEFT) {
            const bool down = event->button.state == SDL_PRESSED;
            SDL_CaptureMouse(down);
            send_mouse(session, event, down ? TOUCH_DOWN : TOUCH_UP, event->button.x,
                       event->button.y);
        }
        break;
    case SDL_MOUSEMOTION:
        if (event->motion.state & SDL_BUTTON_LMASK) {
            send_mouse(session, event, TOUCH_MOVE, event->motion.x, event->motion.y);
        }
        break;
    case SDL_FINGERDOWN:
        send_finger(session, event, TOUCH_DOWN);
        break;
    case SDL_FINGERMOTION:
        send_finger(session, event, TOUCH_MOVE);
        break;
    case SDL_FINGERUP:
        send_finger(session, event, TOUCH_UP);
        break;
    default:
        break;
    }
}
