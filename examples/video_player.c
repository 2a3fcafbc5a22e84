/* Plays raw NV12 frames from standard input in an SDL2 window, under a glass control bar:
 *
 *   ffmpeg -i film.mp4 -s 1280x720 -f rawvideo -pix_fmt nv12 - | video-player 1280 720 30
 *
 * Space or a click on the bar pauses. Frames from a file, and not a pipe, show their progress. */
#include <SDL.h>
#include <pellucid/pellucid.h>
#include <stdio.h>

#define MUST(call) must((call), #call)

#define BAR_HEIGHT 64.0F
#define MARGIN 24.0F
#define TRACK_LEFT 72.0F
#define NS_PER_MS 1000000

struct player {
    SDL_Window *window;
    pel_scene *scene;
    pel_renderer *renderer;
    pel_image *image;
    pel_path *icon;
    pel_node *video, *controls, *glass, *track, *played;
    uint32_t age; /* of the window's pixels */
    bool paused;
    float progress; /* from 0 to 1 */
};

static void fail(const char *what, const char *why) {
    fprintf(stderr, "video-player: %s: %s\n", what, why);
    exit(EXIT_FAILURE);
}

static void must(pel_status status, const char *call) {
    if (status != PEL_OK) {
        fail(call, pel_status_text(status));
    }
}

static pel_node *add(pel_node *parent, pel_node_type type, float radius) {
    pel_node *node = NULL;
    MUST(pel_node_create(parent, type, &node));
    MUST(pel_node_set_radius(node, radius));
    return node;
}

static void set_paused(struct player *player, bool paused) {
    player->paused = paused;
    MUST(pel_path_set_svg(player->icon, paused ? "M4 1L23 12L4 23Z" : "M3 1h6v22h-6zM15 1h6v22h-6z",
                          NULL));
}

static void build(struct player *player) {
    const pel_color white = {1, 1, 1, 1};
    pel_style *style = NULL;
    MUST(pel_scene_create(NULL, &player->scene));
    MUST(pel_image_create(player->scene, NULL, &player->image));
    MUST(pel_path_create(player->scene, &player->icon));
    MUST(pel_style_create(player->scene, PEL_PRESET_REGULAR_DARK, &style));
    player->video = add(pel_scene_root(player->scene), PEL_NODE_IMAGE, 0);
    MUST(pel_node_set_image(player->video, player->image));
    MUST(pel_node_set_fit(player->video, PEL_FIT_CONTAIN));

    player->controls = add(pel_scene_root(player->scene), PEL_NODE_GROUP, 0);
    player->glass = add(player->controls, PEL_NODE_GLASS, BAR_HEIGHT / 2);
    MUST(pel_node_set_style(player->glass, style));
    pel_node *button = add(player->controls, PEL_NODE_RECT, 0);
    MUST(pel_node_set_rect(button, PEL_RECT(28, 20, 24, 24)));
    MUST(pel_node_set_color(button, white));
    MUST(pel_node_set_path(button, player->icon, PEL_POINT(24, 24)));
    player->track = add(player->controls, PEL_NODE_RECT, 3);
    MUST(pel_node_set_color(player->track, PEL_COLOR(1, 1, 1, 0.3F)));
    player->played = add(player->controls, PEL_NODE_RECT, 3);
    MUST(pel_node_set_color(player->played, white));
    set_paused(player, false);

    pel_renderer_options options = PEL_RENDERER_OPTIONS(.width = 1, .height = 1);
    MUST(pel_renderer_create(player->scene, &options, &player->renderer));
}

/* Setting a node to what it already is costs nothing, so this can be done in every frame. */
static void lay_out(struct player *player, float width, float height) {
    const float bar = SDL_clamp(width - 2 * MARGIN, 2 * TRACK_LEFT, 640);
    pel_rect track = {TRACK_LEFT, 29, bar - TRACK_LEFT - 32, 6};
    MUST(pel_node_set_rect(player->video, PEL_RECT(0, 0, width, height)));
    MUST(pel_node_set_rect(player->controls,
                           PEL_RECT((width - bar) / 2, height - MARGIN - BAR_HEIGHT, 0, 0)));
    MUST(pel_node_set_rect(player->glass, PEL_RECT(0, 0, bar, BAR_HEIGHT)));
    MUST(pel_node_set_rect(player->track, track));
    track.width *= player->progress;
    MUST(pel_node_set_rect(player->played, track));
}

static void draw(struct player *player) {
    SDL_Surface *surface = SDL_GetWindowSurface(player->window);
    if (!surface || surface->format->BytesPerPixel != 4) {
        fail("no 32-bit window", SDL_GetError());
    }
    bool red_first = surface->format->Rshift == 0;
    pel_pixels target = PEL_PIXELS(.data = surface->pixels, .width = surface->w,
                                   .height = surface->h, .stride = surface->pitch,
                                   .format = red_first ? PEL_FORMAT_XBGR8888 : PEL_FORMAT_XRGB8888);
    if (player->age == 0) {
        MUST(pel_renderer_set_output(player->renderer, surface->w, surface->h, 1,
                                     PEL_TRANSFORM_NORMAL));
    }
    lay_out(player, (float)surface->w, (float)surface->h);
    pel_frame *frame = NULL;
    MUST(pel_frame_begin(player->renderer, (int64_t)SDL_GetTicks() * NS_PER_MS, player->age,
                         &frame));
    MUST(pel_frame_draw(frame, &target, 0, 0));
    pel_frame_end(frame, SDL_UpdateWindowSurface(player->window) == 0);
    player->age = 1;
}

/* Returns false if the user has quit. */
static bool handle(struct player *player, const SDL_Event *event) {
    const SDL_Keycode key = event->type == SDL_KEYDOWN ? event->key.keysym.sym : SDLK_UNKNOWN;
    bool toggles = key == SDLK_SPACE;
    if (event->type == SDL_MOUSEBUTTONDOWN) {
        pel_point at = {(float)event->button.x, (float)event->button.y};
        toggles = pel_node_parent(pel_scene_node_at(player->scene, at, NULL)) == player->controls;
    }
    if (toggles) {
        set_paused(player, !player->paused);
        draw(player);
    } else if (event->type == SDL_WINDOWEVENT) {
        player->age = 0;
        draw(player);
    }
    return event->type != SDL_QUIT && key != SDLK_ESCAPE;
}

/* Handles input until `due_ms`, and for as long as the video is paused. Returns false on quitting.
 */
static bool wait_until(struct player *player, double due_ms) {
    for (;;) {
        SDL_Event event;
        int wait = player->paused ? -1 : (int)SDL_max(due_ms - SDL_GetTicks(), 0);
        if (!SDL_WaitEventTimeout(&event, wait)) {
            return true;
        }
        if (!handle(player, &event)) {
            return false;
        }
    }
}

/* 0 for a pipe. */
static long input_length(void) {
    const long length = fseek(stdin, 0, SEEK_END) == 0 ? ftell(stdin) : 0;
    return fseek(stdin, 0, SEEK_SET) == 0 ? length : 0;
}

static void play(struct player *player, int width, int height, double rate) {
    /* A byte of Y for each pixel, then a U and a V for each square of four. */
    const size_t size = (size_t)width * height + (size_t)((width + 1) / 2) * ((height + 1) / 2) * 2;
    uint8_t *bytes = (uint8_t *)calloc(size, 1);
    if (!bytes) {
        fail("a frame", "out of memory");
    }
    /* Raw frames do not say what their colours are, but this is what nearly all encoders do. */
    pel_pixels frame =
        PEL_PIXELS(.data = bytes, .width = width, .height = height, .format = PEL_FORMAT_NV12,
                   .encoding = height > 576 ? PEL_ENCODING_BT709 : PEL_ENCODING_BT601);
    const long length = input_length();
    double due_ms = 0;
    size_t got = 0;
    while (wait_until(player, due_ms) && (got = fread(bytes, 1, size, stdin)) == size) {
        MUST(pel_image_attach(player->image, &frame, NULL, 0));
        player->progress = length > 0 ? (float)ftell(stdin) / (float)length : 1;
        draw(player);
        due_ms = SDL_max(due_ms + 1000 / rate, SDL_GetTicks());
    }
    if (got % size != 0) {
        fail("standard input", "it ends within a frame; are the width and the height right?");
    }
    MUST(pel_image_attach(player->image, NULL, NULL, 0));
    free(bytes);
}

int main(int argc, char **argv) {
    const int width = argc > 2 ? SDL_atoi(argv[1]) : 0, height = argc > 2 ? SDL_atoi(argv[2]) : 0;
    const double rate = argc > 3 ? SDL_atof(argv[3]) : 30;
    if (SDL_min(width, height) < 1 || SDL_max(width, height) > PEL_MAX_OUTPUT_SIDE ||
        !(rate >= 0.1)) {
        fail("usage", "video-player WIDTH HEIGHT [FRAMES_A_SECOND] < FRAMES.nv12");
    }
    struct player player = {0};
    const int shown = SDL_clamp(width, 480, 1280);
    if (SDL_Init(SDL_INIT_VIDEO) == 0) {
        player.window =
            SDL_CreateWindow("Video", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, shown,
                             SDL_clamp(shown * height / width, 200, 960), SDL_WINDOW_RESIZABLE);
    }
    if (!player.window) {
        fail("no window", SDL_GetError());
    }
    build(&player);
    play(&player, width, height, rate);

    pel_renderer_destroy(player.renderer);
    pel_scene_destroy(player.scene);
    SDL_DestroyWindow(player.window);
    SDL_Quit();
    return EXIT_SUCCESS;
}
