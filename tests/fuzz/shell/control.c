/* Requests to a headless shell in this process, which has three windows and no apps to start. Each
 * line of the input is one request, with spaces for the NULs between its words. Every request
 * must get a JSON object in reply, and afterwards a command must still bring a window back. */
#include "shell/control/control.h"

#include "../fuzz.h"
#include "client_path.h"
#include "folder.h"
#include "shell/shell.h"

#include <errno.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

enum {
    WINDOWS = 3,
    MOST_REQUESTS = 24,
    MOST_TURNS = 60000
};

static struct shell shell;

static void stop(void) {
    shell_finish(&shell);
}

static void start(void) {
    static const char config[] = "{\"version\": 1, \"wallpaper\": \"#123\", \"dock\": [],"
                                 "\"lock\": false, \"keyboard\": false, \"xwayland\": false,"
                                 "\"private\": [\"secret\"], \"theme\": {\"effects\": false}}";
    static const char *const names[WINDOWS] = {"first", "second", "secret"};
    struct problem problem;
    shell.options = (struct options){.headless = {200, 400, 60000},
                                     .socket = "fuzz",
                                     .config = folder_write_config(config, sizeof config - 1),
                                     .test_input = true};
    REQUIRE(shell_init(&shell, &problem));
    atexit(stop);
    for (uint32_t i = 0; i < WINDOWS; i++) {
        const char *command[] = {CLIENT_PATH, names[i], "336699", "stubborn", "quiet", NULL};
        REQUIRE(process_start(&shell.processes, (struct spawn){.command = (char **)command}));
        for (int turns = 0; deck_state(&shell.clients).count <= i; turns++) {
            REQUIRE(turns < MOST_TURNS);
            shell_turn(&shell, 1);
        }
    }
}

/* Returns whether it was carried out. */
static bool request(const char *line, size_t size) {
    g_autofree char *words = g_memdup2(line, size);
    for (size_t i = 0; i < size; i++) {
        words[i] = words[i] == ' ' ? '\0' : words[i];
    }
    struct sockaddr_un address;
    struct problem problem;
    const int descriptor = control_socket(shell.options.socket, &address, &problem);
    REQUIRE(descriptor >= 0 &&
            connect(descriptor, (struct sockaddr *)&address, sizeof address) == 0);
    REQUIRE(size == 0 || send(descriptor, words, size, 0) == (ssize_t)size);
    shutdown(descriptor, SHUT_WR);
    char text[8192];
    size_t length = 0;
    ssize_t count = -1;
    for (int turns = 0; count > 0 || turns == 0 || (count < 0 && errno == EAGAIN); turns++) {
        REQUIRE(turns < MOST_TURNS);
        shell_turn(&shell, 0);
        count = recv(descriptor, text + length, sizeof text - length, MSG_DONTWAIT);
        length += count > 0 ? (size_t)count : 0;
    }
    close(descriptor);
    json_t *reply = json_loadb(text, length, 0, NULL);
    const json_t *error = json_object_get(reply, "error");
    REQUIRE(json_is_object(reply) && (!error || json_string_length(error) > 0));
    const bool done = !error;
    json_decref(reply);
    return done;
}

#define MUST(line) REQUIRE(request(line, sizeof(line)))

/* It is also what puts each input on the same footing. */
static void come_back(void) {
    MUST("touch-cancel");
    MUST("pointer-button 1 0");
    MUST("public 1");
    MUST("public 2");
    ui_close_sheets(&shell.ui);
    output_set_power(&shell.output, true);
    MUST("reload");
    pel_deck_set_reduced_motion(shell.clients.deck, true);
    MUST("activate 2");
    const pel_deck_state state = deck_state(&shell.clients);
    REQUIRE(state.count == WINDOWS && state.focus && card_from_id(state.focus)->number == 2);
    pel_deck_set_reduced_motion(shell.clients.deck, false);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (!shell.core.display) {
        start();
    }
    const char *text = (const char *)data;
    for (int count = 0; size > 0 && count < MOST_REQUESTS; count++) {
        const char *end = memchr(text, '\n', size);
        const size_t length = end ? (size_t)(end - text) : size;
        request(text, length);
        text += length + (end != NULL);
        size -= length + (end != NULL);
    }
    come_back();
    return 0;
}
