/* What goes in and how it comes out: formats, the caller's textures, uploads and transforms. */
#include "panel.h"

#include "support/video.h"

static const struct panel_setup plain = {0};
static const pel_renderer_options upright = {0};

static void every_format_is_shown(struct stage *stage) {
    add_wallpaper(stage);
    for (int i = 0; i < 2 * FORMAT_COUNT; i++) {
        struct layout layout = {all_formats[i / 2], .straight_alpha = i % 2, .padding = 3 * (i % 2),
                                .bottom_up = i % 4 == 1};
        add_image(stage, (pel_rect){i % 6 * 32, (float)(i - i % 6) * 8, 31, 45},
                  new_picture(stage, 31, 45, layout));
    }
    expect_near(keep(stage, draw_on_gles(stage->scene, upright)),
                keep(stage, draw_on_cpu(stage->scene, upright)), 1);
}

/* The device converts rows of whole words, and the CPU the rest, by the same arithmetic. */
static void video_has_the_cpus_bytes(struct stage *stage) {
    static const struct {
        int width, padding;
    } rows[] = {{72, 0}, {77, 3}, {78, 2}, {77, 0}, {5, 3}};
    for (int kind = 0; kind < VIDEO_LAYOUT_COUNT; kind++) {
        const int row = (kind + kind / VIDEO_FORMAT_COUNT) % (int)COUNT_OF(rows);
        struct layout layout = as_video((struct layout){.padding = rows[row].padding}, kind);
        struct surface *video = new_picture(stage, rows[row].width, 51, layout);
        for (size_t i = 0; i < video->size; i++) {
            video->memory[i] = (uint8_t)(i * i * 2654435761U >> 13);
        }
        const pel_rect place = {kind % 8 * 24, (kind - kind % 8) * 3.5F, 23, 27};
        const pel_rect crop = {rows[row].width > 23 ? rows[row].width - 23 - kind % 3 : 0,
                               24 - kind % 4, fminf(23, rows[row].width), 27};
        OK(pel_node_set_crop(
            add_image(stage, (pel_rect){place.x, place.y, crop.width, place.height}, video), crop));
    }
    expect_near(keep(stage, draw_on_gles(stage->scene, upright)),
                keep(stage, draw_on_cpu(stage->scene, upright)), 0);
}

static void video_goes_up_unconverted(struct stage *stage) {
    const pel_box patch = {71, 51, 81, 59};
    struct surface *video = new_picture(stage, WIDTH, HEIGHT, as_video((struct layout){0}, 0));
    add_image(stage, SCREEN, video);
    struct panel panel = panel_create(stage->scene, plain);
    panel_draw(&panel);
    EXPECT_EQUAL(4 * panel_info(&panel).uploaded_px, video->size);

    surface_paint(video, patch, 1, (pel_box){0});
    OK(pel_image_damage(stage->image, &patch, 1));
    spy.uploaded_px = 0;
    expect_near(panel_draw(&panel), keep(stage, draw_on_cpu(stage->scene, upright)), 0);
    EXPECT_WITHIN(4 * spy.uploaded_px, box_area(patch), 32 * 16 * 1.5);
    panel_finish(&panel);
}

static void transforms_only_move_pixels(struct stage *stage) {
    pel_node *glass = add_sampler(stage).glass;
    const struct surface *reference = keep(stage, draw_on_gles(stage->scene, upright));
    pel_rect home = pel_node_rect(glass);
    for (int i = 0; i < 2 * TRANSFORM_COUNT; i++) {
        struct panel_setup setup = {.options.transform = i / 2, .bottom_up = i % 2};
        check_context("transform %d, bottom_up %d", i / 2, i % 2);
        struct surface *wanted = keep(stage, surface_transformed(reference, i / 2));
        if (setup.bottom_up) {
            wanted = keep(stage, surface_transformed(wanted, PEL_TRANSFORM_FLIPPED_180));
        }
        struct panel panel = panel_create(stage->scene, setup);
        /* The second frame is partial, so that its boxes must be turned as well. */
        move_to(glass, home.x - 9, home.y + 4);
        panel_draw(&panel);
        move_to(glass, home.x, home.y);
        expect_near(panel_draw(&panel), wanted, 1);
        panel_finish(&panel);
    }
}

static void only_damage_is_uploaded(struct stage *stage) {
    const pel_box patch = {70, 50, 81, 59};
    struct surface *picture = new_picture(stage, 1024, 768, (struct layout){0});
    add_image(stage, (pel_rect){0, 0, 1024, 768}, picture);
    pel_node *glass = add_glass(stage, (pel_rect){40, 30, 100, 60}, PEL_PRESET_REGULAR);
    struct panel_setup setup = {.options = {.width = 1024, .height = 768}};
    struct panel panel = panel_create(stage->scene, setup);
    panel_draw(&panel);

    uint64_t reported = panel_info(&panel).uploaded_px;
    spy.uploaded_px = 0;
    move_to(glass, 44, 33);
    panel_draw(&panel);
    EXPECT_EQUAL(spy.uploaded_px, 0);

    surface_fill(picture, patch, 0xff20c040);
    OK(pel_image_damage(stage->image, &patch, 1));
    panel_draw(&panel);
    EXPECT_WITHIN(spy.uploaded_px, box_area(patch), 64 * 64);
    EXPECT_EQUAL(panel_info(&panel).uploaded_px - reported, spy.uploaded_px);
    expect_near(panel.shown, keep(stage, draw_on_gles(stage->scene, setup.options)), 1);
    panel_finish(&panel);
}

static void count_release(void *count) {
    ++*(int *)count;
}

static void fill_texture(GLuint name, const struct surface *picture, bool bottom_up) {
    struct surface *rows = surface_transformed(picture, bottom_up ? PEL_TRANSFORM_FLIPPED_180 : 0);
    glBindTexture(GL_TEXTURE_2D, name);
    glPixelStorei(GL_UNPACK_ROW_LENGTH, 0);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, rows->width, rows->height, 0, GL_RGBA,
                 GL_UNSIGNED_BYTE, rows->pixels.data);
    surface_destroy(rows);
}

/* At its own size, and stretched and cropped, both under glass. */
static pel_image *add_cards(struct stage *stage, const struct surface *picture) {
    add_wallpaper(stage);
    add_image(stage, (pel_rect){2, 3, 90, 70}, picture);
    pel_node *stretched = add_node(stage, PEL_NODE_IMAGE, (pel_rect){96, 10, 90, 120});
    OK(pel_node_set_image(stretched, stage->image));
    OK(pel_node_set_crop(stretched, (pel_rect){10, 5, 60, 40}));
    add_glass(stage, (pel_rect){50, 40, 90, 60}, PEL_PRESET_CHROME);
    return stage->image;
}

static void check_texture(struct stage *stage, bool opaque, bool bottom_up) {
    const pel_box patch = {30, 8, 60, 30};
    struct layout layout = {.format = opaque ? PEL_FORMAT_XBGR8888 : PEL_FORMAT_ABGR8888};
    struct surface *picture = new_picture(stage, 90, 70, layout);
    struct surface *patched = keep(stage, surface_clone(picture));
    surface_fill(patched, patch, 0x80106070);
    pel_image *image = add_cards(stage, patched);
    const struct surface *after = keep(stage, draw_on_gles(stage->scene, upright));
    OK(pel_image_attach(image, &picture->pixels, NULL, 0));
    const struct surface *before = keep(stage, draw_on_gles(stage->scene, upright));

    int releases = 0;
    pel_gles_texture texture = {sizeof texture, 0,        90, 70, opaque, bottom_up,
                                count_release,  &releases};
    glGenTextures(1, &texture.name);
    fill_texture(texture.name, picture, bottom_up);
    OK(pel_gles_image_attach(image, &texture, NULL, 0));
    struct panel panel = panel_create(stage->scene, plain);
    expect_near(panel_draw(&panel), before, 2);

    fill_texture(texture.name, patched, bottom_up);
    OK(pel_image_damage(image, &patch, 1));
    spy.uploaded_px = 0;
    expect_near(panel_draw(&panel), after, 2);
    EXPECT_EQUAL(spy.uploaded_px, 0);

    GLint filter = 0;
    glBindTexture(GL_TEXTURE_2D, texture.name);
    glGetTexParameteriv(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, &filter);
    EXPECT_EQUAL(filter, GL_NEAREST_MIPMAP_LINEAR);
    EXPECT_EQUAL(releases, 0);
    OK(pel_image_attach(image, &picture->pixels, NULL, 0));
    EXPECT_EQUAL(releases, 1);
    expect_near(panel_draw(&panel), before, 1);
    panel_finish(&panel);
    EXPECT(glIsTexture(texture.name));
    glDeleteTextures(1, &texture.name);
}

static void a_texture_looks_like_its_pixels(struct stage *stage) {
    for (int i = 0; i < 4; i++) {
        check_context("opaque %d, bottom_up %d", i / 2, i % 2);
        check_texture(stage, i / 2, i % 2);
        remove_nodes(stage);
    }
}

/* One bilinear sample a pixel would land on lines of every shade. */
static void a_small_texture_does_not_shimmer(struct stage *stage) {
    struct surface *lines =
        keep(stage, surface_create(400, 300, (struct layout){.format = PEL_FORMAT_XBGR8888}));
    for (int x = 0; x < lines->width; x++) {
        surface_fill(lines, (pel_box){x, 0, x + 1, lines->height}, grey(x % 2 * 255));
    }
    pel_node *card = add_image(stage, SCREEN, lines);
    pel_gles_texture texture = {sizeof texture, 0, lines->width, lines->height, .opaque = true};
    glGenTextures(1, &texture.name);
    fill_texture(texture.name, lines, false);
    OK(pel_gles_image_attach(stage->image, &texture, NULL, 0));
    struct panel panel = panel_create(stage->scene, plain);
    for (int width = 11; width < WIDTH; width += 18) {
        check_context("width %d", width);
        OK(pel_node_set_rect(card, (pel_rect){0, 0, width, 40}));
        panel_draw(&panel);
        for (int x = 2; x < width - 2; x++) {
            EXPECT_WITHIN(channel(surface_get(panel.shown, x, 20), 1), 127.5 - 10, 127.5 + 10);
        }
    }
    panel_finish(&panel);
    glDeleteTextures(1, &texture.name);
}

/* A blur reads a lone image in place, unless something lies over it: here, a speck in a corner. */
static void a_backdrop_is_the_same_read_in_place(struct stage *stage) {
    const pel_box clear_of_speck = {40, 40, WIDTH, HEIGHT};
    struct surface *picture =
        new_picture(stage, 260, 260, (struct layout){.format = PEL_FORMAT_XBGR8888});
    pel_node *wallpaper = add_image(stage, (pel_rect){-7, -20, 230, 230}, picture);
    OK(pel_node_set_crop(wallpaper, (pel_rect){11, 4, 230, 230}));
    pel_node *speck = add_rect(stage, (pel_rect){0, 0, 1, 1}, RED);
    add_blur(stage, SCREEN, 4);
    pel_gles_texture texture = {sizeof texture, 0, picture->width, picture->height, .opaque = true};
    glGenTextures(1, &texture.name);
    for (int i = 0; i < 3 * TRANSFORM_COUNT; i++) {
        int kind = i / TRANSFORM_COUNT;
        check_context("source %d, transform %d", kind, i % TRANSFORM_COUNT);
        if (kind > 0) {
            texture.bottom_up = kind == 2;
            fill_texture(texture.name, picture, texture.bottom_up);
            OK(pel_gles_image_attach(stage->image, &texture, NULL, 0));
        }
        OK(pel_node_set_transform(wallpaper, i % TRANSFORM_COUNT));
        OK(pel_node_set_visible(speck, true));
        const struct surface *copied = keep(stage, draw_on_gles(stage->scene, upright));
        OK(pel_node_set_visible(speck, false));
        const struct surface *in_place = keep(stage, draw_on_gles(stage->scene, upright));
        EXPECT_WITHIN(surface_difference(in_place, copied, clear_of_speck), 0, 1);
    }
    glDeleteTextures(1, &texture.name);
}

static void the_cpu_shows_nothing_for_a_texture(struct stage *stage) {
    struct surface *wallpaper = add_wallpaper(stage);
    const struct surface *bare = snapshot(stage);
    add_image(stage, (pel_rect){20, 20, 80, 60}, wallpaper);
    draw(stage);
    pel_gles_texture texture = {sizeof texture, .name = 1, .width = 8, .height = 8, .opaque = true};
    OK(pel_gles_image_attach(stage->image, &texture, NULL, 0));
    surface_expect_same(draw(stage), bare, "a texture on the CPU");
}

int main(void) {
    static const struct test tests[] = {
        TEST(every_format_is_shown),
        TEST(video_has_the_cpus_bytes),
        TEST(video_goes_up_unconverted),
        TEST(transforms_only_move_pixels),
        TEST(only_damage_is_uploaded),
        TEST(a_texture_looks_like_its_pixels),
        TEST(a_small_texture_does_not_shimmer),
        TEST(a_backdrop_is_the_same_read_in_place),
        TEST(the_cpu_shows_nothing_for_a_texture),
    };
    return device_run(tests, COUNT_OF(tests));
}
