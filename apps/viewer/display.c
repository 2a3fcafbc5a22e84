#include "display.h"

#include "common/image/unpack.h"

#include <math.h>

#define DESKTOP_SHARE 0.92F

enum {
    USUAL_HERTZ = 60,
    LEAST_SIDE = 64
};

static const struct {
    pel_format ours;
    uint32_t theirs;
} formats[] = {
    {PEL_FORMAT_XRGB8888, SDL_PIXELFORMAT_RGB888}, {PEL_FORMAT_ARGB8888, SDL_PIXELFORMAT_RGB888},
    {PEL_FORMAT_XBGR8888, SDL_PIXELFORMAT_BGR888}, {PEL_FORMAT_ABGR8888, SDL_PIXELFORMAT_BGR888},
    {PEL_FORMAT_RGB888, SDL_PIXELFORMAT_BGR24},    {PEL_FORMAT_BGR888, SDL_PIXELFORMAT_RGB24},
    {PEL_FORMAT_RGB565, SDL_PIXELFORMAT_RGB565},
};

bool display_init(struct display *display, const char *title, pel_point size,
                  struct problem *problem) {
    *display = (struct display){0};
    SDL_Rect desktop;
    float fit = 1;
    if (SDL_GetDisplayUsableBounds(0, &desktop) == 0) {
        fit = fminf(DESKTOP_SHARE * fminf((float)desktop.w / size.x, (float)desktop.h / size.y), 1);
    }
    display->window = SDL_CreateWindow(title, SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED,
                                       MAX((int)lroundf(size.x * fit), LEAST_SIDE),
                                       MAX((int)lroundf(size.y * fit), LEAST_SIDE),
                                       SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI);
    if (display->window) {
        SDL_SetWindowMinimumSize(display->window, LEAST_SIDE, LEAST_SIDE);
        /* A hint, since a renderer that cannot wait for the screen is better than none. */
        SDL_SetHint(SDL_HINT_RENDER_VSYNC, "1");
        display->renderer = SDL_CreateRenderer(display->window, -1, 0);
    }
    return display->renderer || FAIL(problem, "cannot open a window: %s", SDL_GetError());
}

void display_finish(struct display *display) {
    if (display->renderer) {
        SDL_DestroyRenderer(display->renderer);
    }
    if (display->window) {
        SDL_DestroyWindow(display->window);
    }
    *display = (struct display){0};
}

SDL_Point display_pixels(const struct display *display) {
    SDL_Point size = {1, 1};
    SDL_GetRendererOutputSize(display->renderer, &size.x, &size.y);
    return size;
}

float display_density(const struct display *display) {
    int width = 0;
    SDL_GetWindowSize(display->window, &width, NULL);
    return (float)display_pixels(display).x / (float)MAX(width, 1);
}

int64_t display_period_ns(const struct display *display) {
    SDL_DisplayMode mode = {0};
    SDL_GetCurrentDisplayMode(SDL_GetWindowDisplayIndex(display->window), &mode);
    return 1000000000 / (mode.refresh_rate > 0 ? mode.refresh_rate : USUAL_HERTZ);
}

SDL_Rect display_picture_rect(const struct display *display) {
    const SDL_Point window = display_pixels(display);
    const SDL_Point size = display->picture_size;
    return (SDL_Rect){(window.x - size.x) / 2, (window.y - size.y) / 2, size.x, size.y};
}

static void drop_texture(SDL_Texture **texture) {
    if (*texture) {
        SDL_DestroyTexture(*texture);
        *texture = NULL;
    }
}

bool display_resize(struct display *display, const pel_pixels *pixels, struct problem *problem) {
    for (size_t i = 0; i < G_N_ELEMENTS(formats); i++) {
        if (formats[i].ours == pixels->format) {
            drop_texture(&display->picture);
            display->picture_size = (SDL_Point){pixels->width, pixels->height};
            display->picture =
                SDL_CreateTexture(display->renderer, formats[i].theirs, SDL_TEXTUREACCESS_STREAMING,
                                  pixels->width, pixels->height);
            return display->picture || FAIL(problem, "cannot show the picture: %s", SDL_GetError());
        }
    }
    return FAIL(problem, "a window cannot show that format; rgb565 looks the same as rgb565be");
}

static SDL_Rect rect_of(const GArray *boxes, guint index) {
    const pel_box box = g_array_index(boxes, pel_box, index);
    return (SDL_Rect){box.x0, box.y0, box.x1 - box.x0, box.y1 - box.y0};
}

void display_upload(struct display *display, const pel_pixels *pixels, const GArray *boxes) {
    for (guint i = 0; i < boxes->len; i++) {
        const SDL_Rect rect = rect_of(boxes, i);
        const uint8_t *row = (const uint8_t *)pixels->data + rect.y * pixels->stride;
        SDL_UpdateTexture(display->picture, &rect,
                          row + (size_t)rect.x * pel_format_bytes(pixels->format),
                          (int)pixels->stride);
    }
}

void display_set_panel(struct display *display, enum panel_name name, const struct picture *picture,
                       pel_point anchor) {
    struct panel *panel = &display->panels[name];
    drop_texture(&panel->texture);
    if (!picture) {
        return;
    }
    /* SDL's software renderer blends only straight alpha. */
    const pel_pixels pixels = picture_pixels(picture);
    for (int32_t y = 0; y < picture->height; y++) {
        pixels_unpack_row(&pixels, y, picture_row(picture, y));
    }
    *panel = (struct panel){
        SDL_CreateTexture(display->renderer, SDL_PIXELFORMAT_ARGB8888, SDL_TEXTUREACCESS_STATIC,
                          picture->width, picture->height),
        {picture->width, picture->height},
        anchor,
    };
    SDL_UpdateTexture(panel->texture, NULL, picture->bytes, picture->width * PICTURE_PIXEL_BYTES);
    SDL_SetTextureBlendMode(panel->texture, SDL_BLENDMODE_BLEND);
}

void display_present(struct display *display, const GArray *marked) {
    SDL_Renderer *renderer = display->renderer;
    const SDL_Point window = display_pixels(display);
    const SDL_Rect place = display_picture_rect(display);
    SDL_SetRenderDrawColor(renderer, 12, 12, 16, SDL_ALPHA_OPAQUE);
    SDL_RenderClear(renderer);
    SDL_RenderCopy(renderer, display->picture, NULL, &place);
    SDL_SetRenderDrawBlendMode(renderer, SDL_BLENDMODE_BLEND);
    for (guint i = 0; marked && i < marked->len; i++) {
        SDL_Rect rect = rect_of(marked, i);
        rect.x += place.x;
        rect.y += place.y;
        SDL_SetRenderDrawColor(renderer, 255, 0, 160, 70);
        SDL_RenderFillRect(renderer, &rect);
        SDL_SetRenderDrawColor(renderer, 255, 0, 160, SDL_ALPHA_OPAQUE);
        SDL_RenderDrawRect(renderer, &rect);
    }
    for (const struct panel *panel = display->panels; panel < display->panels + PANEL_COUNT;
         panel++) {
        if (panel->texture) {
            const SDL_Rect rect = {(int)((float)(window.x - panel->size.x) * panel->anchor.x),
                                   (int)((float)(window.y - panel->size.y) * panel->anchor.y),
                                   panel->size.x, panel->size.y};
            SDL_RenderCopy(renderer, panel->texture, NULL, &rect);
        }
    }
    SDL_RenderPresent(renderer);
}
