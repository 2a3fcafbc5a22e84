/* A lens that follows the pointer, drawn by OpenGL ES straight into an SDL2 window. With a number,
 * it draws that many frames and ends. */
#include <pellucid/pellucid.h>

#include <SDL.h>

enum {
    WIDTH = 640,
    HEIGHT = 400,
    LENS = 150,
    STRIPE = 20
};

static pel_gles_function load(void *data, const char *name) {
    (void)data;
    union {
        void *object;
        pel_gles_function function;
    } address = {SDL_GL_GetProcAddress(name)};
    return address.function;
}

static pel_node *add(pel_scene *scene, pel_node_type type, pel_rect rect) {
    pel_node *node = NULL;
    pel_node_create(pel_scene_root(scene), type, &node);
    pel_node_set_rect(node, rect);
    return node;
}

/* Returns the lens. */
static pel_node *build(pel_scene *scene) {
    const pel_color dusk[] = {{0.1F, 0.2F, 0.6F, 1}, {0.9F, 0.3F, 0.5F, 1}, {1, 0.8F, 0.4F, 1}};
    pel_node *sky = add(scene, PEL_NODE_RECT, PEL_RECT(0, 0, WIDTH, HEIGHT));
    pel_node_set_gradient(sky, PEL_POINT(0, 0), PEL_POINT(0, 1), NULL, dusk, 3);
    for (int x = STRIPE; x < WIDTH; x += 2 * STRIPE) {
        pel_node *stripe = add(scene, PEL_NODE_RECT, PEL_RECT(x, 0, 4, HEIGHT));
        pel_node_set_color(stripe, PEL_COLOR(1, 1, 1, 0.5F));
    }
    pel_style *style = NULL;
    pel_node *lens = add(scene, PEL_NODE_GLASS, PEL_RECT(STRIPE, STRIPE, LENS, LENS));
    pel_style_create(scene, PEL_PRESET_LENS, &style);
    pel_node_set_style(lens, style);
    pel_node_set_radius(lens, (float)LENS / 2);
    return lens;
}

static pel_status draw(SDL_Window *window, pel_renderer *renderer) {
    /* SDL does not tell a back buffer's age, so it is 0; backdrops are still kept. */
    pel_frame *frame = NULL;
    pel_status status = pel_frame_begin(renderer, (int64_t)SDL_GetTicks() * 1000000, 0, &frame);
    if (status == PEL_OK) {
        status = pel_gles_frame_draw(frame, 0, true);
        pel_frame_end(frame, status == PEL_OK);
        SDL_GL_SwapWindow(window);
    }
    return status;
}

static pel_status run(SDL_Window *window, pel_renderer *renderer, pel_node *lens, long frames) {
    pel_status status = PEL_OK;
    for (long drawn = 0; status == PEL_OK && (frames == 0 || drawn < frames); drawn++) {
        status = draw(window, renderer);
        bool at_rest = frames == 0 && pel_renderer_next_due(renderer) == PEL_DUE_NEVER;
        SDL_Event event;
        for (int more = at_rest ? SDL_WaitEvent(&event) : SDL_PollEvent(&event); more;
             more = SDL_PollEvent(&event)) {
            if (event.type == SDL_QUIT) {
                return status;
            }
            if (event.type == SDL_MOUSEMOTION) {
                pel_node_set_rect(lens, PEL_RECT(event.motion.x - (float)LENS / 2,
                                                 event.motion.y - (float)LENS / 2, LENS, LENS));
            }
        }
    }
    return status;
}

int main(int argc, char **argv) {
    SDL_Init(SDL_INIT_VIDEO);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_ES);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 0);
    SDL_GL_SetAttribute(SDL_GL_RED_SIZE, 8);
    SDL_Window *window = SDL_CreateWindow("Pellucid on GLES", SDL_WINDOWPOS_CENTERED,
                                          SDL_WINDOWPOS_CENTERED, WIDTH, HEIGHT, SDL_WINDOW_OPENGL);
    SDL_GLContext context = window ? SDL_GL_CreateContext(window) : NULL;
    if (!context) {
        SDL_Log("No window with OpenGL ES 3.0: %s", SDL_GetError());
        SDL_Quit();
        return 77; /* to a test runner, "skipped" */
    }
    SDL_GL_SetSwapInterval(1);

    pel_scene *scene = NULL;
    pel_renderer *renderer = NULL;
    pel_renderer_options options = PEL_RENDERER_OPTIONS(.width = WIDTH, .height = HEIGHT);
    pel_scene_create(NULL, &scene);
    pel_gles_options gles = PEL_GLES_OPTIONS(.load = load);
    pel_status status = pel_gles_renderer_create(scene, &options, &gles, &renderer);
    if (status == PEL_OK) {
        status = pel_gles_renderer_warm(renderer);
    }
    if (status == PEL_OK) {
        status = run(window, renderer, build(scene), argc > 1 ? SDL_strtol(argv[1], NULL, 10) : 0);
    }
    if (status != PEL_OK) {
        SDL_Log("%s. %s", pel_status_text(status),
                renderer ? pel_gles_renderer_error(renderer) : "");
    }

    pel_renderer_destroy(renderer);
    pel_scene_destroy(scene);
    SDL_GL_DeleteContext(context);
    SDL_Quit();
    return status != PEL_OK;
}
