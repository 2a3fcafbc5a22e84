/* Starting apps, finding them again, and ending those that hang. */
#include "peer.h"
#include "shot.h"

#include "shell/control/control.h"

#include "foreign-toplevel-client-protocol.h"
#include "presentation-time-client-protocol.h"
#include "xdg-activation-v1-client-protocol.h"

#include <cairo.h>
#include <poll.h>
#include <signal.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

enum {
    CYAN = 0x00ffff,
    MAGENTA = 0xff00ff
};

static void install(const char *id, const char *lines) {
    g_autofree char *name = g_strdup_printf("applications/%s.desktop", id);
    g_autofree char *text = g_strdup_printf(
        "[Desktop Entry]\nType=Application\nExec=" CLIENT_PATH " %s ff0000\n%s\n", id, lines);
    write_file(name, text);
}

static void install_icon(void) {
    const char *name = "icons/hicolor/64x64/apps/pen.png";
    cairo_surface_t *picture = cairo_image_surface_create(CAIRO_FORMAT_RGB24, 64, 64);
    cairo_t *canvas = cairo_create(picture);
    cairo_set_source_rgb(canvas, 1, 0, 1);
    cairo_paint(canvas);
    write_file(name, "");
    cairo_surface_write_to_png(picture, session_path(name));
    cairo_destroy(canvas);
    cairo_surface_destroy(picture);
}

static void start_with_apps(const char *settings) {
    session_open("test");
    install("notes", "Name=Aa Notizbüchlein\nIcon=pen\nKeywords=zqwrite;");
    install("clock", "Name=Aa <b>Clock %s");
    install("helper", "Name=Aa Helper\nNoDisplay=true");
    install_icon();
    session_write_config(settings, "");
    session_serve("pellucid-shell --headless 568x1232@52.19 --socket test --test-input");
}

static bool is_listed(const char *name) {
    return control_rect(name).width > 0;
}

static void the_launcher_starts_an_app_whose_card_has_its_icon(void **state) {
    (void)state;
    need("grim");
    start_with_apps("'budget': 0, 'wallpaper': '#000',");
    press("Apps");
    settle("normal");
    assert_true(is_listed("Aa <b>Clock %s") && !is_listed("Aa Helper"));
    assert_int_equal(shot_count(shoot(), MAGENTA), 64 * 64);
    press("Aa Notizbüchlein");
    WAIT_UNTIL(card_count() == 1 && !state_has("launcher"));
    ask("enter");
    settle("deck");
    assert_int_equal(shot_count(shoot(), MAGENTA), 32 * 32);
}

static void the_launcher_searches_and_finds_new_apps(void **state) {
    (void)state;
    need("wtype");
    start_with_apps(BARE);
    assert_int_equal(run("wtype -M logo a -m logo notizbuch"), 0);
    assert_true(is_listed("Aa Notizbüchlein") && !is_listed("Aa <b>Clock %s"));
    assert_int_equal(run("wtype -k Escape -M logo a -m logo zqwx -k BackSpace -k Return"), 0);
    WAIT_UNTIL(card_count() == 1);
    assert_string_equal(json_string_value(card_fact(0, "app_id")), "notes");
    install("new", "Name=Aa New");
    WAIT_UNTIL(ask("launcher") && is_listed("Aa New"));
}

static void the_dock_shows_an_apps_own_icon(void **state) {
    (void)state;
    need("grim");
    start_with_apps("'wallpaper': '#000', 'dock': [{'name': 'Notes', 'command': 'notes'}],");
    assert_int_equal(shot_count(shoot(), MAGENTA), 64 * 64);
}

static void an_svg_icon_is_drawn_and_a_broken_one_is_not(void **state) {
    (void)state;
    need("grim");
    need("rsvg-convert");
    start_with_apps(BARE);
    write_file("icons/hicolor/scalable/apps/broken.svg", "<svg");
    write_file("icons/hicolor/scalable/apps/wide.svg",
               "<svg xmlns='http://www.w3.org/2000/svg' width='2' height='1'>"
               "<rect width='2' height='1' fill='#00ffff'/></svg>");
    install("broken", "Name=Aa Broken\nIcon=broken");
    install("wide", "Name=Aa Wide\nIcon=wide");
    WAIT_UNTIL(ask("launcher") && is_listed("Aa Broken") && is_listed("Aa Wide"));
    WAIT_UNTIL(shot_count(shoot(), CYAN) == 64 * 32 && shell_sleeps());
}

static char *make_token(struct peer *peer, struct wl_surface *surface, uint32_t serial) {
    struct xdg_activation_token_v1 *token = peer_watch(
        peer,
        xdg_activation_v1_get_activation_token(peer_bind(peer, &xdg_activation_v1_interface, 1)));
    if (serial) {
        xdg_activation_token_v1_set_serial(token, serial, peer->seat);
        xdg_activation_token_v1_set_surface(token, surface);
    }
    xdg_activation_token_v1_commit(token);
    peer_sync(peer);
    const char *text = g_strrstr(peer->events->str, "token_v1.done ") + strlen("token_v1.done ");
    return g_strndup(text, strcspn(text, "\n"));
}

static void activation_needs_the_users_input(void **state) {
    (void)state;
    session_start(BARE, "");
    struct peer *browser = peer_connect(NULL);
    struct peer *mail = peer_connect(NULL);
    struct xdg_activation_v1 *activation = peer_bind(browser, &xdg_activation_v1_interface, 1);
    peer_watch(mail, wl_seat_get_touch(mail->seat));
    const struct pane *page = pane_window(browser, "browser", RED);
    const struct pane *letter = pane_window(mail, "mail", BLUE);
    g_autofree char *unearned = make_token(browser, NULL, 0);
    xdg_activation_v1_activate(activation, unearned, page->surface);
    assert_true(peer_sync(browser) && current_is(1));
    tap((pel_point){284, 616});
    g_autofree char *earned =
        make_token(mail, letter->surface, heard_number(mail, "wl_touch.down (\\d+)"));
    xdg_activation_v1_activate(activation, earned, page->surface);
    assert_true(peer_sync(browser) && current_is(0));
}

static void a_taskbar_lists_activates_and_closes(void **state) {
    (void)state;
    session_start(BARE, "");
    struct peer *bar = peer_connect(NULL);
    peer_bind(bar, &zwlr_foreign_toplevel_manager_v1_interface, 1);
    open_window("red", "client red ff0000");
    open_window("blue", "client blue 0000ff");
    WAIT_UNTIL(heard(bar, "handle_v1.(title|app_id) (red|blue)") == 4);
    zwlr_foreign_toplevel_handle_v1_activate(bar->arrivals->pdata[0], bar->seat);
    WAIT_UNTIL(current_is(0));
    zwlr_foreign_toplevel_handle_v1_close(bar->arrivals->pdata[1]);
    WAIT_UNTIL(heard(bar, "handle_v1.closed") && card_count() == 1);
}

static void an_app_that_hangs_can_be_waited_for_or_quit(void **state) {
    (void)state;
    session_start(BARE, "");
    const GPid app = open_window("red", "client red ff0000");
    kill(app, SIGSTOP);
    tap((pel_point){10, 100});
    WAIT_UNTIL(is_listed("Wait") && json_is_false(card_fact(0, "responding")));
    kill(app, SIGCONT);
    WAIT_UNTIL(!is_listed("Wait"));
    kill(app, SIGSTOP);
    tap((pel_point){10, 100});
    press("Force quit");
    WAIT_UNTIL(has_ended(app) && card_count() == 0);
}

static void an_unchanged_commit_is_presented(void **state) {
    (void)state;
    session_start(BARE, "");
    struct peer *peer = peer_connect(NULL);
    struct wp_presentation *presentation = peer_bind(peer, &wp_presentation_interface, 1);
    struct pane *window = pane_window(peer, "red", RED);
    WAIT_UNTIL(shell_sleeps());
    peer_watch(peer, wp_presentation_feedback(presentation, window->surface));
    pane_draw(window, 0, 0);
    WAIT_UNTIL(heard(peer, "feedback.presented") == 1);
    peer_watch(peer, wp_presentation_feedback(presentation, window->surface));
    wl_surface_commit(window->surface);
    WAIT_UNTIL(heard(peer, "feedback.presented") == 2);
}

static bool has_children(GPid process) {
    g_autofree char *path = g_strdup_printf("/proc/%d/task/%d/children", process, process);
    g_autofree char *text = NULL;
    return g_file_get_contents(path, &text, NULL, NULL) && *text;
}

/* Returns a connection on which a request has been sent, but not ended. */
static int begin_request(void) {
    struct sockaddr_un address;
    struct problem problem;
    const int descriptor = control_socket("test", &address, &problem);
    assert_int_equal(connect(descriptor, (struct sockaddr *)&address, sizeof address), 0);
    assert_int_equal(send(descriptor, "state", sizeof "state", 0), sizeof "state");
    return descriptor;
}

static bool has_hung_up(int descriptor) {
    struct pollfd wanted = {.fd = descriptor};
    return poll(&wanted, 1, 0) == 1 && (wanted.revents & POLLHUP);
}

static void an_x11_app_gets_a_card_and_keys(void **state) {
    (void)state;
    need("grim");
    need("wtype");
    need("Xwayland");
    need("xev");
    session_start(BARE "'xwayland': true, 'keys': [{'key': 'F1', 'command': 'xev -name probe'}],",
                  "");
    assert_false(has_children(session_shell()));
    const int request = begin_request();
    assert_int_equal(run("wtype -k F1"), 0);
    WAIT_UNTIL(card_count() == 1 && shot_has(shoot(), WIDTH - 5, HEIGHT - 30, 0xffffff));
    /* If Xwayland had inherited the connection, the reply would never end. */
    shutdown(request, SHUT_WR);
    WAIT_UNTIL(has_hung_up(request));
    close(request);
    assert_string_equal(json_string_value(card_fact(0, "title")), "probe");
    WAIT_UNTIL(logged("shell", "FocusIn"));
    assert_int_equal(run("wtype q"), 0);
    WAIT_UNTIL(logged("shell", "keysym 0x71, q"));
    tap((pel_point){300, BAR + 400});
    /* Xwayland rounds a touch down. */
    WAIT_UNTIL(logged("shell", "ButtonPress") &&
               (logged("shell", "(300,400)") || logged("shell", "(299,399)")));
    ask("close");
    WAIT_UNTIL(card_count() == 0);
}

int main(int count, char **words) {
    (void)count;
    const struct CMUnitTest tests[] = {
        PEER_TEST(the_launcher_starts_an_app_whose_card_has_its_icon),
        PEER_TEST(the_launcher_searches_and_finds_new_apps),
        PEER_TEST(the_dock_shows_an_apps_own_icon),
        PEER_TEST(an_svg_icon_is_drawn_and_a_broken_one_is_not),
        PEER_TEST(activation_needs_the_users_input),
        PEER_TEST(a_taskbar_lists_activates_and_closes),
        PEER_TEST(an_app_that_hangs_can_be_waited_for_or_quit),
        PEER_TEST(an_unchanged_commit_is_presented),
        PEER_TEST(an_x11_app_gets_a_card_and_keys),
    };
    return RUN_TESTS(tests, words);
}
