#include "commands.h"
#include "report.h"
#include "screen.h"

/* The GL device, found by making a screen on it. */
struct survey {
    pel_scene *scene;
    struct screen screen;
    bool has_gles;
    struct problem absence;
};

static void survey_init(struct survey *survey) {
    struct options options = options_default();
    options.backend = BACKEND_GLES;
    *survey = (struct survey){0};
    survey->has_gles =
        succeeded(pel_scene_create(NULL, &survey->scene), "create a scene", &survey->absence) &&
        screen_init(&survey->screen, survey->scene, 1, 1, 1, &options, &survey->absence);
}

static json_t *info_json(const struct survey *survey) {
    json_t *isas = json_array();
    for (size_t i = 0; pel_isa_name(i); i++) {
        json_array_append_new(isas, json_string(pel_isa_name(i)));
    }
    json_t *json = json_pack("{ss so s[ss*]}", "version", pel_version(), "isas", isas, "backends",
                             name_of(backend_names, BACKEND_CPU),
                             survey->has_gles ? name_of(backend_names, BACKEND_GLES) : NULL);
    if (survey->has_gles) {
        json_object_set_new(json, "gl", screen_device_json(&survey->screen));
    }
    return json;
}

static GString *info_text(const struct survey *survey) {
    GString *text = g_string_new(NULL);
    g_string_printf(text, "version:  %s\nisas:    ", pel_version());
    for (size_t i = 0; pel_isa_name(i); i++) {
        g_string_append_printf(text, " %s", pel_isa_name(i));
    }
    const pel_gles_info *device = &survey->screen.device;
    g_string_append_printf(text, "\nbackends: cpu%s\ngl:       %s%s\n",
                           survey->has_gles ? " gles" : "",
                           survey->has_gles ? device->name : survey->absence.text,
                           device->software ? ": software, so the cpu back end is faster" : "");
    return text;
}

enum exit_status run_info(const struct options *options, struct problem *problem) {
    struct survey survey;
    survey_init(&survey);
    const bool done = options->json ? report_json(info_json(&survey), problem)
                                    : report_text(info_text(&survey), problem);
    screen_finish(&survey.screen);
    pel_scene_destroy(survey.scene);
    return done ? STATUS_DONE : STATUS_FAILED;
}
