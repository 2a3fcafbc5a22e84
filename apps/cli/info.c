#include "commands.h"
#include "report.h"

#include <pellucid/renderer.h>

static json_t *info_json(void) {
    json_t *isas = json_array();
    for (size_t i = 0; pel_isa_name(i); i++) {
        json_array_append_new(isas, json_string(pel_isa_name(i)));
    }
    json_t *backends = json_array();
    for (const struct name *backend = backend_names; backend->text; backend++) {
        json_array_append_new(backends, json_string(backend->text));
    }
    return json_pack("{ss so so}", "version", pel_version(), "isas", isas, "backends", backends);
}

static GString *info_text(void) {
    GString *text = g_string_new(NULL);
    g_string_printf(text, "version:  %s\nisas:    ", pel_version());
    for (size_t i = 0; pel_isa_name(i); i++) {
        g_string_append_printf(text, " %s", pel_isa_name(i));
    }
    g_string_append(text, "\nbackends:");
    for (const struct name *backend = backend_names; backend->text; backend++) {
        g_string_append_printf(text, " %s", backend->text);
    }
    return g_string_append(text, "\n");
}

enum exit_status run_info(const struct options *options, struct problem *problem) {
    const bool done =
        options->json ? report_json(info_json(), problem) : report_text(info_text(), problem);
    return done ? STATUS_DONE : STATUS_FAILED;
}
