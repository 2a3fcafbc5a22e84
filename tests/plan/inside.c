/* What the API does not show: regions, queues, and the work of planning a frame. */
#include "list/record.h"
#include "render/renderer.h"

#undef COUNT_OF
#include "support/check.h"
#include "support/random.h"

enum {
    SIDE = 256
};

static void paint(uint8_t pixels[SIDE][SIDE], pel_box box) {
    for (int y = box.y0; y < box.y1; y++) {
        for (int x = box.x0; x < box.x1; x++) {
            pixels[y][x] += pixels[y][x] < UINT8_MAX;
        }
    }
}

static void a_region_holds_each_pixel_once_however_full(void) {
    static uint8_t added[SIDE][SIDE], held[SIDE][SIDE];
    for (int seed = 1; seed <= 40; seed++) {
        struct random random = {seed};
        struct region region = {0};
        int count = seed * seed;
        memset(added, 0, sizeof added);
        memset(held, 0, sizeof held);
        for (int i = 0; i < count; i++) {
            int x = random_int(&random, 0, SIDE - 1);
            int y = random_int(&random, 0, SIDE - 1);
            int width = random_int(&random, 0, one_in(&random, 50) ? 90 : 6);
            int height = random_int(&random, 0, 6);
            pel_box box = {x, y, min_int(x + width, SIDE), min_int(y + height, SIDE)};
            pel_region_add(&region, box);
            paint(added, box);
        }
        for (int i = 0; i < region.count; i++) {
            paint(held, region.boxes[i]);
        }
        check_context("seed %d", seed);
        for (int i = 0; i < SIDE * SIDE; i++) {
            int wanted = added[i / SIDE][i % SIDE] > 0;
            int times = held[i / SIDE][i % SIDE];
            EXPECT_WITHIN(times, wanted, count < 200 ? wanted : 1);
        }
    }
}

static void damage_holds_each_pixel_once_however_many_boxes(void) {
    static uint8_t added[SIDE][SIDE], held[SIDE][SIDE];
    struct heap heap;
    OK(pel_heap_init(&heap, NULL));
    for (int seed = 1; seed <= 40; seed++) {
        struct random random = {seed};
        struct damage damage = {.heap = &heap};
        memset(added, 0, sizeof added);
        memset(held, 0, sizeof held);
        /* Every other seed spreads its boxes too far apart to be worth merging. */
        int32_t spread = seed % 2 ? 1 : 64;
        for (int i = 0; i < seed * seed; i++) {
            int x = random_int(&random, 0, SIDE - 1);
            int y = random_int(&random, 0, SIDE - 1);
            pel_box box = {x, y, min_int(x + random_int(&random, 0, 3), SIDE),
                           min_int(y + random_int(&random, 0, 20), SIDE)};
            pel_damage_add(&damage,
                           (pel_box){box.x0 * spread * 8, box.y0, box.x1 * spread * 8, box.y1});
            paint(added, box);
        }
        pel_damage_make_disjoint(&damage);
        for (size_t i = 0; i < damage.count; i++) {
            pel_box box = damage_boxes(&damage)[i];
            const int32_t unit = spread * 8;
            paint(held, (pel_box){(box.x0 + unit - 1) / unit, box.y0, (box.x1 + unit - 1) / unit,
                                  box.y1});
        }
        check_context("seed %d", seed);
        for (int i = 0; i < SIDE * SIDE; i++) {
            const int y = i / SIDE;
            EXPECT_WITHIN(held[y][i % SIDE], added[y][i % SIDE] > 0, 1);
        }
        pel_damage_finish(&damage);
    }
}

static bool count_entry(void *count, struct bin_entry *entry) {
    (void)entry;
    ++*(int *)count;
    return true;
}

static pel_box random_box(struct random *random) {
    int x = random_int(random, -5000, 5000), y = random_int(random, -5000, 5000);
    return (pel_box){x, y, x + random_int(random, 1, one_in(random, 9) ? 9000 : 200),
                     y + random_int(random, 1, one_in(random, 9) ? 9000 : 200)};
}

static void bins_find_each_entry_that_overlaps_a_box_once(void) {
    static struct bin_entry entries[3000];
    struct heap heap;
    struct bins bins = {0};
    struct random random = {1};
    OK(pel_heap_init(&heap, NULL));
    for (size_t count = 1; count <= COUNT_OF(entries); count++) {
        entries[count - 1].box = random_box(&random);
        pel_bins_add(&bins, &entries[count - 1]);
        pel_bins_fit(&bins, &heap, count);
        pel_box box = random_box(&random);
        int found = 0, overlapping = 0;
        pel_bins_search(&bins, box, count_entry, &found);
        for (size_t i = 0; i < count; i++) {
            overlapping += box_overlaps(entries[i].box, box);
        }
        EXPECT_EQUAL(found, overlapping);
    }
    pel_bins_finish(&bins, &heap);
    EXPECT_EQUAL(heap.bytes, 0);
}

static void a_queue_gives_the_least_first(void) {
    struct keyed entries[500];
    uint64_t keys[COUNT_OF(entries)];
    struct queue queue = {entries, 0};
    struct random random = {1};
    uint64_t last = 0;
    size_t pushed = 0, popped = 0;
    while (popped < COUNT_OF(keys)) {
        if (pushed < COUNT_OF(keys) && (queue.count == 0 || !one_in(&random, 3))) {
            keys[pushed] = last + random_bits(&random) % 1000;
            pel_queue_push(&queue, (struct keyed){keys[pushed], &keys[pushed]});
            pushed++;
        } else {
            uint64_t key = *(const uint64_t *)pel_queue_pop(&queue);
            EXPECT_AT_LEAST(key, last);
            last = key;
            popped++;
        }
    }
    EXPECT(pel_queue_pop(&queue) == NULL);
}

static pel_renderer *create_renderer(void) {
    pel_scene *scene = NULL;
    pel_renderer *renderer = NULL;
    const pel_renderer_options options = {sizeof options, .width = 2000, .height = 1200};
    OK(pel_scene_create(NULL, &scene));
    OK(pel_renderer_create(scene, &options, &renderer));
    pel_scene_destroy(scene);
    return renderer;
}

static pel_node *add_node(pel_renderer *renderer, pel_node_type type, pel_rect rect) {
    pel_node *node = NULL;
    OK(pel_node_create(pel_scene_root(renderer->scene), type, &node));
    OK(pel_node_set_rect(node, rect));
    OK(type == PEL_NODE_RECT ? pel_node_set_color(node, (pel_color){1, 0, 0, 1}) : PEL_OK);
    return node;
}

static uint64_t cuts_visited_by_a_frame(pel_renderer *renderer) {
    uint64_t before = renderer->plan.cuts_visited;
    pel_frame *frame = NULL;
    OK(pel_frame_begin(renderer, (int64_t)renderer->frames * 16000000, 1, &frame));
    pel_frame_end(frame, true);
    return renderer->plan.cuts_visited - before;
}

static void still_panes_are_not_visited(void) {
    pel_renderer *renderer = create_renderer();
    pel_node *dot = add_node(renderer, PEL_NODE_RECT, (pel_rect){0, 1150, 8, 8});
    for (int i = 0; i < 50; i++) {
        int x = i % 10 * 200, y = i / 10 * 200;
        add_node(renderer, PEL_NODE_GLASS, (pel_rect){x + 90, y + 90, 20, 20});
    }
    EXPECT_AT_LEAST(cuts_visited_by_a_frame(renderer), 50);
    cuts_visited_by_a_frame(renderer);
    EXPECT_EQUAL(cuts_visited_by_a_frame(renderer), 0);
    OK(pel_node_set_rect(dot, (pel_rect){20, 1150, 8, 8}));
    EXPECT_EQUAL(cuts_visited_by_a_frame(renderer), 0);
    for (int step = 0; step < 5; step++) {
        OK(pel_node_set_rect(dot, (pel_rect){490 + step, 490, 8, 8}));
        /* Damage visits the cut over the dot and its host, and demand visits the host. */
        EXPECT_EQUAL(cuts_visited_by_a_frame(renderer), 3);
    }
    for (int frame = 0; frame < 8; frame++) {
        cuts_visited_by_a_frame(renderer);
    }
    EXPECT_EQUAL(cuts_visited_by_a_frame(renderer), 0);
    pel_renderer_destroy(renderer);
}

static void dropping_the_last_slots_leaves_the_others_alone(void) {
    pel_renderer *renderer = create_renderer();
    const pel_scene *scene = renderer->scene;
    pel_node *nodes[1000];
    for (size_t i = 0; i < COUNT_OF(nodes); i++) {
        nodes[i] = add_node(renderer, PEL_NODE_RECT, (pel_rect){0});
    }
    for (size_t i = 0; i < COUNT_OF(nodes); i++) {
        OK(i % 20 != 19 ? pel_node_destroy(nodes[i]) : PEL_OK);
    }
    for (int kept = 49; kept >= 10; kept--) {
        OK(pel_node_destroy(nodes[20 * kept + 19]));
        cuts_visited_by_a_frame(renderer);
        EXPECT_EQUAL(scene->slot_count, 1 + 20 * kept);
        /* Had the free slots been walked, the lowest would now come first. */
        EXPECT_EQUAL(scene->first_free, 20 * kept - 1);
    }
    for (int i = 0; i < 190; i++) {
        add_node(renderer, PEL_NODE_RECT, (pel_rect){0});
    }
    EXPECT_EQUAL(scene->slot_count, 201);
    EXPECT(scene->first_free == SLOT_NONE);
    pel_renderer_destroy(renderer);
}

static void draw_whole(pel_renderer *renderer, uint32_t pixels[SIDE][SIDE]) {
    const pel_pixels target = {sizeof target, pixels, SIDE, SIDE, .format = PEL_FORMAT_XRGB8888};
    pel_frame *frame = NULL;
    OK(pel_frame_begin(renderer, 0, 0, &frame));
    OK(pel_frame_draw(frame, &target, 0, 0));
    pel_frame_end(frame, true);
}

static pel_node *add_random_glass(pel_renderer *renderer, struct random *random) {
    float numbers[14];
    for (size_t i = 0; i < COUNT_OF(numbers); i++) {
        numbers[i] = random_float(random, 0, 1);
    }
    pel_rect rect = {30 * numbers[0], 30 * numbers[1], 90 + 130 * numbers[2],
                     90 + 130 * numbers[3]};
    pel_node *pane = add_node(renderer, PEL_NODE_GLASS, rect);
    pel_style *style = NULL;
    OK(pel_style_create(renderer->scene,
                        (pel_preset)random_int(random, PEL_PRESET_REGULAR, PEL_PRESET_LENS),
                        &style));
    OK(pel_style_set_number(style, PEL_STYLE_SATURATION, 4 * numbers[4]));
    OK(pel_style_set_number(style, PEL_STYLE_SHADOW_INSIDE, numbers[5]));
    OK(pel_node_set_style(pane, style));
    OK(pel_node_set_snap(pane, one_in(random, 2)));
    OK(pel_node_set_radii(pane, 50 * numbers[6], 50 * numbers[7], 50 * numbers[8],
                          50 * numbers[9]));
    OK(pel_node_set_shadow(pane, 6 * numbers[10],
                           (pel_point){16 * numbers[11] - 8, 16 * numbers[12] - 8},
                           (pel_color){0, 0, 0, numbers[13]}));
    return pane;
}

/* The backdrop's colours are so strong that saturating them clips. A contact shadow is worked out
 * at other coordinates once it is folded, and may round the other way. */
static void folding_a_relief_changes_no_picture(void) {
    static uint32_t folded[SIDE][SIDE], unfolded[SIDE][SIDE];
    pel_renderer *renderer = create_renderer();
    OK(pel_renderer_set_output(renderer, SIDE, SIDE, 1, PEL_TRANSFORM_NORMAL));
    for (int i = 0; i < SIDE; i += 21) {
        add_node(renderer, PEL_NODE_RECT, (pel_rect){0, i, SIDE, 9});
        OK(pel_node_set_color(add_node(renderer, PEL_NODE_RECT, (pel_rect){i, 0, 11, SIDE}),
                              (pel_color){0, 1, 1, 0.7F}));
    }
    struct random random = {1};
    int folds = 0;
    for (int i = 0; i < 60; i++) {
        pel_node *pane = add_random_glass(renderer, &random);
        draw_whole(renderer, folded);
        struct look *look = &record_of(&renderer->plan.list, pane)->body->look;
        for (int axis = 0; axis < 2; axis++) {
            folds += fold_removed(look->material.folds[axis]) > 0;
            look->material.folds[axis].end = look->material.folds[axis].start;
        }
        look->material.relief.shape = look->shape.rounded;
        draw_whole(renderer, unfolded);
        check_context("pane %d", i);
        for (size_t at = 0; at < sizeof folded; at++) {
            EXPECT_WITHIN(((uint8_t *)folded)[at] - ((uint8_t *)unfolded)[at], -1, 1);
        }
        OK(pel_node_destroy(pane));
    }
    EXPECT_AT_LEAST(folds, 40);
    pel_renderer_destroy(renderer);
}

#define TEST(function) {#function, function}

static const struct {
    const char *name;
    void (*run)(void);
} tests[] = {
    TEST(a_region_holds_each_pixel_once_however_full),
    TEST(damage_holds_each_pixel_once_however_many_boxes),
    TEST(bins_find_each_entry_that_overlaps_a_box_once),
    TEST(a_queue_gives_the_least_first),
    TEST(still_panes_are_not_visited),
    TEST(folding_a_relief_changes_no_picture),
    TEST(dropping_the_last_slots_leaves_the_others_alone),
};

static const char *name_of(size_t index) {
    return tests[index].name;
}

static void run_one(size_t index) {
    tests[index].run();
}

int main(void) {
    return check_run(COUNT_OF(tests), name_of, run_one);
}
