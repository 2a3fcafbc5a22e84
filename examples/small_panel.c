/* A tab bar on a small panel. `small-panel /dev/fb0` draws straight into a Linux framebuffer.
 * With no argument it draws through one band of 16 rows into an SPI-style flush callback, and
 * checks that the pretend panel ends up with the right picture. `small-panel -o panel.ppm` also
 * saves that picture. */
#define _POSIX_C_SOURCE 200809L

#include <fcntl.h>
#include <linux/fb.h>
#include <pellucid/pellucid.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <time.h>
#include <unistd.h>

#define MUST(call) must((call), #call)

enum {
    WIDTH = 320,
    HEIGHT = 240,
    BAND_ROWS = 16,
    TABS = 3,
    FRAME_NS = 20000000
};

static void must(pel_status status, const char *call) {
    if (status != PEL_OK) {
        fprintf(stderr, "%s: %s\n", call, pel_status_text(status));
        exit(EXIT_FAILURE);
    }
}

/* The SPI way */

static uint16_t panel_memory[HEIGHT][WIDTH];
static size_t bytes_sent;

/* A driver would set the panel's window to `box` here, and start a transfer of packed rows. */
static void flush(pel_box box, const uint16_t *pixels) {
    size_t width = (size_t)(box.x1 - box.x0);
    for (int32_t y = box.y0; y < box.y1; y++, pixels += width) {
        memcpy(&panel_memory[y][box.x0], pixels, width * sizeof *pixels);
        bytes_sent += width * sizeof *pixels;
    }
}

/* Each box that changed is cut into pieces that fit the one small buffer. */
static void draw_in_bands(pel_frame *frame) {
    static uint16_t band[BAND_ROWS * WIDTH];
    const pel_box *boxes = NULL;
    size_t count = pel_frame_repaint(frame, &boxes);
    for (size_t i = 0; i < count; i++) {
        pel_box piece = boxes[i];
        int32_t width = piece.x1 - piece.x0, rows = BAND_ROWS * WIDTH / width;
        for (; piece.y0 < boxes[i].y1; piece.y0 = piece.y1) {
            piece.y1 = piece.y0 + rows < boxes[i].y1 ? piece.y0 + rows : boxes[i].y1;
            pel_pixels target =
                PEL_PIXELS(.data = band, .width = width, .height = piece.y1 - piece.y0,
                           .format = PEL_FORMAT_RGB565_BE);
            MUST(pel_frame_draw(frame, &target, piece.x0, piece.y0));
            flush(piece, band);
        }
    }
}

static bool panel_is_right(pel_renderer *renderer, int64_t now) {
    static uint16_t whole[HEIGHT][WIDTH];
    pel_pixels target =
        PEL_PIXELS(.data = whole, .width = WIDTH, .height = HEIGHT, .format = PEL_FORMAT_RGB565_BE);
    pel_frame *frame = NULL;
    MUST(pel_frame_begin(renderer, now, 0, &frame));
    MUST(pel_frame_draw(frame, &target, 0, 0));
    pel_frame_end(frame, true);
    return memcmp(whole, panel_memory, sizeof whole) == 0;
}

static void save_panel(const char *path) {
    FILE *file = fopen(path, "wb");
    if (file) {
        fprintf(file, "P6 %d %d 255\n", WIDTH, HEIGHT);
        const uint8_t *bytes = (const uint8_t *)panel_memory;
        for (size_t i = 0; i < sizeof panel_memory; i += 2) {
            int pixel = bytes[i] << 8 | bytes[i + 1];
            fputc((pixel >> 11) * 255 / 31, file);
            fputc((pixel >> 5 & 63) * 255 / 63, file);
            fputc((pixel & 31) * 255 / 31, file);
        }
    }
    if (!file || ferror(file) || fclose(file) != 0) {
        perror(path);
        exit(EXIT_FAILURE);
    }
}

/* The framebuffer way */

static pel_format format_of(const struct fb_var_screeninfo *mode) {
    bool red_low = mode->red.offset == 0;
    switch (mode->bits_per_pixel) {
    case 16:
        return !red_low && mode->green.length == 6 ? PEL_FORMAT_RGB565 : 0;
    case 24:
        return red_low ? PEL_FORMAT_BGR888 : PEL_FORMAT_RGB888;
    case 32:
        return red_low ? PEL_FORMAT_XBGR8888 : PEL_FORMAT_XRGB8888;
    default:
        return 0;
    }
}

/* The console would blink its cursor through the picture. Root can reach it as /dev/tty0, and a
 * user who is logged in on it as /dev/tty. */
static void tell_console(const char *code) {
    static const char *const paths[] = {"/dev/tty0", "/dev/tty"};
    for (size_t i = 0; i < sizeof paths / sizeof *paths; i++) {
        FILE *console = fopen(paths[i], "r+");
        if (console) {
            fputs(code, console);
            fclose(console);
        }
    }
}

static void show_cursor(void) {
    tell_console("\033[?25h");
}

/* Pellucid never reads a target, so it can draw straight into slow scan-out memory. */
static pel_pixels map_framebuffer(const char *path) {
    struct fb_var_screeninfo mode = {0};
    struct fb_fix_screeninfo memory = {.smem_len = 0};
    int file = open(path, O_RDWR);
    bool known = file >= 0 && ioctl(file, FBIOGET_VSCREENINFO, &mode) == 0 &&
                 ioctl(file, FBIOGET_FSCREENINFO, &memory) == 0;
    void *mapping =
        known ? mmap(NULL, memory.smem_len, PROT_WRITE, MAP_SHARED, file, 0) : MAP_FAILED;
    if (mapping == MAP_FAILED) {
        perror(path);
        exit(EXIT_FAILURE);
    }
    close(file);
    tell_console("\033[?25l");
    atexit(show_cursor);
    char *bytes = (char *)mapping + (size_t)mode.yoffset * memory.line_length +
                  mode.xoffset * mode.bits_per_pixel / 8;
    pel_pixels pixels =
        PEL_PIXELS(.data = bytes, .width = (int32_t)mode.xres, .height = (int32_t)mode.yres,
                   .stride = memory.line_length, .format = format_of(&mode));
    return pixels;
}

/* The picture */

static pel_tab_bar *build(pel_scene *scene, float width, float height) {
    const pel_color colors[] = {{0.1F, 0.2F, 0.7F, 1}, {0.9F, 0.2F, 0.5F, 1}, {1, 0.7F, 0.2F, 1}};
    pel_node *node = NULL;
    MUST(pel_node_create(pel_scene_root(scene), PEL_NODE_RECT, &node));
    MUST(pel_node_set_rect(node, PEL_RECT(0, 0, width, height)));
    MUST(pel_node_set_gradient(node, PEL_POINT(0, 0), PEL_POINT(1, 1), NULL, colors, TABS));

    pel_tab_bar_options options = PEL_TAB_BAR_OPTIONS(.count = TABS, .button = true);
    pel_tab_bar *bar = NULL;
    MUST(pel_tab_bar_create(scene, &options, &bar));
    MUST(pel_tab_bar_set_rect(bar, PEL_RECT(width / 2 - 144, height - 72, 288, 56)));
    for (uint32_t i = 0; i < TABS; i++) {
        MUST(pel_node_create(pel_tab_bar_tab(bar, i), PEL_NODE_RECT, &node));
        MUST(pel_node_set_rect(node, PEL_RECT(-12, -12, 24, 24)));
        MUST(pel_node_set_radius(node, 8));
        MUST(pel_node_set_color(node, colors[i]));
    }
    return bar;
}

int main(int argc, char **argv) {
    pel_pixels screen = PEL_PIXELS(.width = WIDTH, .height = HEIGHT);
    const char *picture = argc == 3 && strcmp(argv[1], "-o") == 0 ? argv[2] : NULL;
    if (argc > 1 && !picture) {
        screen = map_framebuffer(argv[1]);
    }
    pel_renderer_options options =
        PEL_RENDERER_OPTIONS(.width = screen.width, .height = screen.height);
    pel_scene *scene = NULL;
    pel_renderer *renderer = NULL;
    MUST(pel_scene_create(NULL, &scene));
    MUST(pel_renderer_create(scene, &options, &renderer));
    pel_tab_bar *bar = build(scene, (float)screen.width, (float)screen.height);

    int64_t now = 0;
    for (uint32_t step = 1; step <= TABS; step++) {
        MUST(pel_tab_bar_select(bar, now, step % TABS));
        for (; pel_tab_bar_next_due(bar) <= now; now += FRAME_NS) {
            pel_frame *frame = NULL;
            MUST(pel_tab_bar_update(bar, now));
            MUST(pel_frame_begin(renderer, now, now > 0, &frame));
            if (screen.data) {
                MUST(pel_frame_draw(frame, &screen, 0, 0));
                const struct timespec pause = {.tv_nsec = FRAME_NS};
                nanosleep(&pause, NULL);
            } else {
                draw_in_bands(frame);
            }
            pel_frame_end(frame, true);
        }
    }
    bool right = screen.data || panel_is_right(renderer, now);
    if (!screen.data) {
        printf("%d frames sent %zu bytes; one whole frame is %zu.\n", (int)(now / FRAME_NS),
               bytes_sent, sizeof panel_memory);
    }
    if (picture) {
        save_panel(picture);
    }
    MUST(pel_tab_bar_destroy(bar));
    pel_renderer_destroy(renderer);
    pel_scene_destroy(scene);
    return right ? EXIT_SUCCESS : EXIT_FAILURE;
}
