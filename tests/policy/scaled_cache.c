/* Copies of cards at their shown size. */
#include "support/stage.h"

enum {
    WARMING_FRAMES = 5,
    CARD_BYTES = 120 * 90 * 4
};

static struct surface *source;

static pel_node *add_card(struct stage *stage) {
    source = new_picture(stage, 170, 130, (struct layout){0});
    pel_node *card = add_image(stage, (pel_rect){10, 10, 120, 90}, source);
    OK(pel_node_set_radius(card, 12));
    return card;
}

/* Slides a node by a pixel for a few frames, which leaves it where it was. */
static pel_stats wiggle(struct stage *stage, pel_node *node) {
    pel_rect rect = pel_node_rect(node);
    for (int frame = WARMING_FRAMES; frame >= 0; frame--) {
        move_to(node, rect.x + (float)(frame % 2), rect.y);
        expect_cold(stage);
    }
    return stage->view.stats;
}

static void expect_hit(pel_stats stats) {
    EXPECT_EQUAL(stats.scaled_hits, 1);
    EXPECT_EQUAL(stats.scaled_misses + stats.scaled_fallbacks, 0);
    EXPECT_WITHIN(stats.scaled_bytes, CARD_BYTES, 2 * CARD_BYTES);
}

static void a_sliding_card_is_served_even_clipped_or_partly_off_screen(struct stage *stage) {
    stage->parent = add_node(stage, PEL_NODE_GROUP, (pel_rect){0, 0, 100, 80});
    pel_node *card = add_card(stage);
    expect_hit(wiggle(stage, card));
    OK(pel_node_set_radius(stage->parent, 30));
    OK(pel_node_set_clip(stage->parent, true));
    for (int x = -110; x < 100; x += 19) {
        check_context("at %d", x);
        move_to(card, (float)x, (float)x / 2);
        expect_cold(stage);
        expect_hit(stage->view.stats);
    }
}

static void a_client_s_damage_is_followed_piece_by_piece(struct stage *stage) {
    pel_node *card = add_card(stage);
    wiggle(stage, card);
    for (int i = 0; i < 12; i++) {
        check_context("patch %d", i);
        pel_box patch = {15 * i, 11 * i, 15 * i + 5, 11 * i + 9};
        surface_paint(source, patch, i, (pel_box){0});
        OK(pel_image_damage(stage->image, &patch, 1));
        expect_cold(stage);
        EXPECT_EQUAL(stage->view.stats.scaled_misses, 1);
        EXPECT_WITHIN(stage->view.stats.damage_px, 1, 100);
        move_to(card, (float)i, 11);
        expect_cold(stage);
        expect_hit(stage->view.stats);
    }
}

static void damage_is_not_lost_while_a_card_is_out_of_sight(struct stage *stage) {
    pel_node *card = add_card(stage);
    wiggle(stage, card);
    for (int commits = 1; commits < 100; commits *= 3) {
        move_to(card, commits % 4 == 1 ? -100 : -500, 10);
        for (int i = 0; i < commits; i++) {
            pel_box patch = {i, i, i + 3, i + 3};
            surface_paint(source, patch, commits, (pel_box){0});
            OK(pel_image_damage(stage->image, &patch, 1));
            draw(stage);
        }
        move_to(card, 10, 10);
        expect_cold(stage);
    }
}

static void it_steps_aside_while_the_size_changes(struct stage *stage) {
    pel_node *card = add_card(stage);
    wiggle(stage, card);
    for (int width = 110; width <= 120; width++) {
        OK(pel_node_set_rect(card, (pel_rect){10, 10, width, 90}));
        pel_stats stats = draw_stats(stage);
        EXPECT(stats.scaled_fallbacks == 1 && stats.scaled_hits + stats.scaled_misses == 0);
        EXPECT_WITHIN(stats.scaled_bytes, 0, 2 * CARD_BYTES);
    }
    EXPECT_EQUAL(wiggle(stage, card).scaled_hits, 1);
}

static void scroll_200_cards(struct stage *stage, size_t budget, size_t in_force) {
    enum {
        COLUMNS = 10,
        SIDE = 120
    };
    use_view(stage,
             (struct view_setup){
                 .options = {.width = COLUMNS * SIDE, .height = 2 * SIDE, .cache_budget = budget},
                 .layout.format = PEL_FORMAT_RGB565});
    pel_node *list = stage->parent = add_node(stage, PEL_NODE_GROUP, SCREEN);
    source = new_picture(stage, 170, 130, (struct layout){0});
    for (int i = 0; i < 200; i++) {
        int row = i / COLUMNS;
        add_image(stage, (pel_rect){i % COLUMNS * SIDE, row * SIDE, SIDE, SIDE}, source);
    }
    uint64_t most = 0, served = 0;
    for (int y = 0; y < 18 * SIDE; y += 37) {
        check_context("scrolled by %d", y);
        move_to(list, 0, (float)-y);
        pel_stats stats = draw_stats(stage);
        EXPECT_WITHIN(stats.scaled_bytes, 0, in_force);
        most = stats.scaled_bytes > most ? stats.scaled_bytes : most;
        served = y > 17 * SIDE ? served + stats.scaled_hits + stats.scaled_misses : 0;
    }
    EXPECT_AT_LEAST(4 * most, in_force);
    EXPECT_AT_LEAST(served, 1);
    expect_cold(stage);
}

static void two_hundred_cards_stay_within_the_default_budget(struct stage *stage) {
    scroll_200_cards(stage, 0, 8 << 20);
}

static void two_hundred_cards_stay_within_a_budget_too_small_for_the_screen(struct stage *stage) {
    scroll_200_cards(stage, 700000, 700000);
}

int main(void) {
    static const struct test tests[] = {
        TEST(a_sliding_card_is_served_even_clipped_or_partly_off_screen),
        TEST(a_client_s_damage_is_followed_piece_by_piece),
        TEST(damage_is_not_lost_while_a_card_is_out_of_sight),
        TEST(it_steps_aside_while_the_size_changes),
        TEST(two_hundred_cards_stay_within_the_default_budget),
        TEST(two_hundred_cards_stay_within_a_budget_too_small_for_the_screen),
    };
    return stage_run(tests, COUNT_OF(tests));
}
