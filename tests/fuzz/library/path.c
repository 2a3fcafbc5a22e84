/* SVG path data: what is refused changes nothing, and what is taken can be drawn and hit. */
#include <string.h>

#include <pellucid/pellucid.h>

#include "../fuzz.h"

enum {
    /* Large enough for coverage to be kept as runs, and so for an edit to be compared. */
    SIDE = 72
};

struct picture {
    uint32_t pixels[SIDE][SIDE];
};

static void draw(pel_renderer *renderer, uint32_t age, struct picture *picture) {
    const pel_pixels target = {.struct_size = sizeof target,
                               .data = picture->pixels,
                               .width = SIDE,
                               .height = SIDE,
                               .format = PEL_FORMAT_XRGB8888};
    pel_frame *frame = NULL;
    REQUIRE(pel_frame_begin(renderer, 0, age, &frame) == PEL_OK);
    REQUIRE(pel_frame_draw(frame, &target, 0, 0) == PEL_OK);
    pel_frame_end(frame, true);
}

static pel_renderer *show(pel_scene *scene) {
    const pel_renderer_options options = {
        .struct_size = sizeof options, .width = SIDE, .height = SIDE};
    pel_renderer *renderer = NULL;
    REQUIRE(pel_renderer_create(scene, &options, &renderer) == PEL_OK);
    return renderer;
}

/* The data's size picks the way in which it is drawn. */
static pel_node *add_outlined(pel_scene *scene, pel_path *path, size_t size) {
    static const float strokes[] = {0, 0, 0.4F, 3, 40};
    const pel_color white = {1, 1, 1, 1};
    pel_node *node = NULL;
    REQUIRE(pel_node_create(pel_scene_root(scene), PEL_NODE_RECT, &node) == PEL_OK);
    REQUIRE(pel_node_set_rect(node, (pel_rect){0, 0, SIDE, SIDE}) == PEL_OK);
    REQUIRE(pel_node_set_color(node, white) == PEL_OK);
    REQUIRE(pel_node_set_border(node, size % 2 ? 2 : 0, white) == PEL_OK);
    REQUIRE(pel_node_set_stroke(node, strokes[size % 5]) == PEL_OK);
    REQUIRE(pel_node_set_fill_rule(node, size % 3 ? PEL_FILL_NONZERO : PEL_FILL_EVENODD) == PEL_OK);
    REQUIRE(pel_node_set_path(node, path, (pel_point){0, 0}) == PEL_OK);
    return node;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    char *text = calloc(size + 1, 1);
    REQUIRE(text != NULL);
    memcpy(text, data, size);

    pel_scene *scene = NULL;
    pel_path *path = NULL;
    REQUIRE(pel_scene_create(NULL, &scene) == PEL_OK);
    REQUIRE(pel_path_create(scene, &path) == PEL_OK);
    REQUIRE(pel_path_set_svg(path, "M2 2H9V9z", NULL) == PEL_OK);
    const pel_node *node = add_outlined(scene, path, size);
    pel_renderer *renderer = show(scene);
    struct picture kept, cold;
    draw(renderer, 0, &kept);

    size_t offset = SIZE_MAX;
    pel_status status = pel_path_set_svg(path, text, &offset);
    if (status == PEL_OK) {
        draw(renderer, 1, &kept);
        const pel_node *hit = pel_scene_node_at(scene, (pel_point){SIDE / 2.0F, SIDE / 2.0F}, NULL);
        REQUIRE(!hit || hit == node);
    } else {
        REQUIRE(status == PEL_ERROR_SYNTAX || status == PEL_ERROR_NUMBER ||
                status == PEL_ERROR_LIMIT);
        REQUIRE(offset <= strlen(text));
        REQUIRE(pel_renderer_next_due(renderer) == PEL_DUE_NEVER);
    }
    pel_renderer *fresh = show(scene);
    draw(fresh, 0, &cold);
    REQUIRE(memcmp(&kept, &cold, sizeof cold) == 0);

    pel_renderer_destroy(fresh);
    pel_renderer_destroy(renderer);
    pel_scene_destroy(scene);
    free(text);
    return 0;
}
