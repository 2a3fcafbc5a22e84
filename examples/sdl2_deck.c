/* A deck of cards in an SDL2 window, drawn by damage. Drag, fling, tap or throw a card; Escape or a
 * swipe from the bottom edge opens the deck. With any argument it quits once it has come to rest.
 */
#include <SDL.h>
#include <pellucid/pellucid.h>

#define MUST(call) must((call) == PEL_OK, #call)

enum {
    WIDTH = 360,
    HEIGHT = 720,
    CARDS = 5,
    FRAME_MS = 16,
    NS_PER_MS = 1000000
};

struct app {
    SDL_Window *window;
    pel_scene *scene;
    pel_renderer *renderer;
    pel_deck *deck;
    pel_node *cards[CARDS + 1]; /* by id, from 1 */
    uint32_t age;               /* of the window's pixels */
};

static void must(bool done, const char *what) {
    if (!done) {
        SDL_Log("%s failed", what);
        exit(EXIT_FAILURE);
    }
}

/* A card is a clipped group, so whatever is in it scales and rounds with it. */
static pel_node *add_card(pel_node *root, float hue) {
    const pel_color colors[] = {{1 - hue, 0.3F, hue, 1}, {1, 0.9F - 0.5F * hue, 0.3F, 1}};
    pel_node *card = NULL, *fill = NULL, *pane = NULL;
    MUST(pel_node_create(root, PEL_NODE_GROUP, &card));
    MUST(pel_node_set_clip(card, true));
    MUST(pel_node_create(card, PEL_NODE_RECT, &fill));
    MUST(pel_node_set_rect(fill, PEL_RECT(0, 0, WIDTH, HEIGHT)));
    MUST(pel_node_set_gradient(fill, PEL_POINT(0, 0), PEL_POINT(1, 1), NULL, colors, 2));
    MUST(pel_node_create(card, PEL_NODE_GLASS, &pane));
    MUST(pel_node_set_rect(pane, PEL_RECT(24, 24, WIDTH - 48, 96)));
    MUST(pel_node_set_radius(pane, 28));
    return card;
}

static void place_cards(struct app *app, int64_t now) {
    /* A shell would ask the client, and remove the card when its window has gone. */
    pel_card_id closed = pel_deck_take_close_request(app->deck);
    for (; closed; closed = pel_deck_take_close_request(app->deck)) {
        MUST(pel_deck_remove(app->deck, now, closed));
        MUST(pel_node_destroy(app->cards[closed]));
    }
    MUST(pel_deck_update(app->deck, now));
    pel_card card = PEL_CARD();
    for (uint32_t i = 0; pel_deck_card(app->deck, i, &card) == PEL_OK; i++) {
        MUST(pel_node_set_rect(app->cards[card.id], card.rect));
        MUST(pel_node_set_scale(app->cards[card.id], card.scale));
        MUST(pel_node_set_radius(app->cards[card.id], card.radius));
    }
}

static void draw(struct app *app, int64_t now) {
    SDL_Surface *surface = SDL_GetWindowSurface(app->window);
    must(surface && surface->format->BytesPerPixel == 4, "getting a 32-bit window");
    bool red_first = surface->format->Rshift == 0;
    pel_pixels target = PEL_PIXELS(.data = surface->pixels, .width = surface->w,
                                   .height = surface->h, .stride = surface->pitch,
                                   .format = red_first ? PEL_FORMAT_XBGR8888 : PEL_FORMAT_XRGB8888);
    pel_frame *frame = NULL;
    MUST(pel_frame_begin(app->renderer, now, app->age, &frame));
    MUST(pel_frame_draw(frame, &target, 0, 0));
    const pel_box *boxes = NULL;
    size_t count = pel_frame_repaint(frame, &boxes);
    SDL_Rect all = {0};
    for (const pel_box *box = boxes; count-- > 0; box++) {
        const SDL_Rect rect = {box->x0, box->y0, box->x1 - box->x0, box->y1 - box->y0};
        SDL_UnionRect(&all, &rect, &all);
    }
    SDL_UpdateWindowSurfaceRects(app->window, &all, 1);
    pel_frame_end(frame, true);
    app->age = 1;
}

static void handle(struct app *app, const SDL_Event *event) {
    int64_t time = (int64_t)event->common.timestamp * NS_PER_MS;
    if (event->type == SDL_MOUSEBUTTONDOWN) {
        pel_deck_touch_down(app->deck, time, 0, PEL_POINT(event->button.x, event->button.y), NULL);
    } else if (event->type == SDL_MOUSEMOTION) {
        pel_deck_touch_move(app->deck, time, 0, PEL_POINT(event->motion.x, event->motion.y), NULL);
    } else if (event->type == SDL_MOUSEBUTTONUP) {
        pel_deck_touch_up(app->deck, time, 0);
    } else if (event->type == SDL_KEYDOWN && event->key.keysym.sym == SDLK_ESCAPE) {
        pel_deck_enter(app->deck, time);
    } else if (event->type == SDL_WINDOWEVENT) {
        app->age = 0;
    }
}

static void run(struct app *app, bool quit_at_rest) {
    for (;;) {
        int64_t now = (int64_t)SDL_GetTicks() * NS_PER_MS;
        place_cards(app, now);
        if (app->age == 0 || pel_renderer_next_due(app->renderer) <= now) {
            draw(app, now);
        }
        bool at_rest = pel_deck_next_due(app->deck) == PEL_DUE_NEVER &&
                       pel_renderer_next_due(app->renderer) == PEL_DUE_NEVER;
        if (at_rest && quit_at_rest) {
            return;
        }
        SDL_Event event;
        bool pending = SDL_WaitEventTimeout(&event, at_rest ? -1 : FRAME_MS);
        for (; pending; pending = SDL_PollEvent(&event)) {
            if (event.type == SDL_QUIT) {
                return;
            }
            handle(app, &event);
        }
    }
}

int main(int argc, char **argv) {
    (void)argv;
    must(SDL_Init(SDL_INIT_VIDEO) == 0, "SDL_Init");
    struct app app = {.window = SDL_CreateWindow("Deck", SDL_WINDOWPOS_CENTERED,
                                                 SDL_WINDOWPOS_CENTERED, WIDTH, HEIGHT, 0)};
    pel_renderer_options output = PEL_RENDERER_OPTIONS(.width = WIDTH, .height = HEIGHT);
    pel_deck_options panel = PEL_DECK_OPTIONS(.width = WIDTH, .height = HEIGHT);
    MUST(pel_scene_create(NULL, &app.scene));
    MUST(pel_scene_set_background(app.scene, PEL_COLOR(0.07F, 0.08F, 0.12F, 1)));
    MUST(pel_renderer_create(app.scene, &output, &app.renderer));
    MUST(pel_deck_create(&panel, &app.deck));
    for (pel_card_id id = 1; id <= CARDS; id++) {
        app.cards[id] = add_card(pel_scene_root(app.scene), (float)id / (float)CARDS);
        MUST(pel_deck_add(app.deck, 0, id));
    }
    MUST(pel_deck_enter(app.deck, (int64_t)SDL_GetTicks() * NS_PER_MS));
    run(&app, argc > 1);

    pel_deck_destroy(app.deck);
    pel_renderer_destroy(app.renderer);
    pel_scene_destroy(app.scene);
    SDL_DestroyWindow(app.window);
    SDL_Quit();
    return EXIT_SUCCESS;
}
