/* The thread pool, the caller's executor, and frames that are drawn at once. */
#include <pthread.h>
#include <string.h>

#include "support/stage.h"

enum {
    WORKERS = 4
};

struct share {
    pel_job job;
    void *context;
    uint32_t count, worker;
};

static void at_once(void *(*run)(void *), void *arguments, size_t size) {
    pthread_t threads[WORKERS];
    for (int i = 0; i < WORKERS; i++) {
        EXPECT(pthread_create(&threads[i], NULL, run, (char *)arguments + i * size) == 0);
    }
    for (int i = 0; i < WORKERS; i++) {
        EXPECT(pthread_join(threads[i], NULL) == 0);
    }
}

static void *run_share(void *argument) {
    const struct share *share = argument;
    for (uint32_t index = share->worker; index < share->count; index += WORKERS) {
        share->job(share->context, index, share->worker);
    }
    return NULL;
}

static void execute(void *data, pel_job job, void *context, uint32_t count) {
    uint32_t *largest_batch = data;
    *largest_batch = count > *largest_batch ? count : *largest_batch;
    struct share shares[WORKERS];
    for (uint32_t i = 0; i < WORKERS; i++) {
        shares[i] = (struct share){job, context, count, i};
    }
    at_once(run_share, shares, sizeof shares[0]);
}

/* Large enough that every pass has several jobs. */
static void animate(struct stage *stage, pel_renderer_options options) {
    struct sampler sampler = add_sampler(stage);
    options.width = 4 * WIDTH;
    options.height = 4 * HEIGHT;
    options.scale = 4;
    options.transform = PEL_TRANSFORM_270;
    use_view(stage, (struct view_setup){options, .layout.format = PEL_FORMAT_RGB565});
    for (pel_preset preset = PEL_PRESET_REGULAR; preset <= PEL_PRESET_LENS; preset++) {
        OK(pel_style_set_preset(stage->style, preset));
        move_to(sampler.image, (float)preset, 0);
        expect_cold(stage);
    }
}

static void the_pool_draws_what_one_thread_does(struct stage *stage) {
    animate(stage, (pel_renderer_options){.threads = WORKERS});
}

static void the_caller_s_executor_gets_the_jobs(struct stage *stage) {
    static uint32_t largest_batch;
    animate(stage, (pel_renderer_options){
                       .threads = WORKERS, .executor = execute, .executor_data = &largest_batch});
    EXPECT_AT_LEAST(largest_batch, WORKERS);
}

struct output {
    struct view view;
    pel_frame *frame;
    pel_status status;
};

static void *draw_output(void *argument) {
    struct output *output = argument;
    output->status = pel_frame_draw(output->frame, &output->view.shown->pixels, 0, 0);
    return NULL;
}

static void renderers_of_one_scene_may_draw_at_once(struct stage *stage) {
    struct sampler sampler = add_sampler(stage);
    struct output outputs[WORKERS];
    for (int i = 0; i < WORKERS; i++) {
        view_init(&outputs[i].view, stage->scene, stage->view.setup);
    }
    for (int step = 0; step < 5; step++) {
        move_to(sampler.image, (float)step, 0);
        for (int i = 0; i < WORKERS; i++) {
            OK(pel_frame_begin(outputs[i].view.renderer, step, 1, &outputs[i].frame));
        }
        at_once(draw_output, outputs, sizeof outputs[0]);
        for (int i = 0; i < WORKERS; i++) {
            OK(outputs[i].status);
            pel_frame_end(outputs[i].frame, true);
            surface_expect_same(outputs[i].view.shown, draw(stage), "drawn at once");
        }
    }
    for (int i = 0; i < WORKERS; i++) {
        view_finish(&outputs[i].view);
    }
}

static void *pass_a_null_node(void *right) {
    if (!*pel_argument_error() && pel_node_set_radius(NULL, 1) == PEL_ERROR_ARGUMENT) {
        *(bool *)right = strcmp(pel_argument_error(), "node is NULL") == 0;
    }
    return NULL;
}

static void each_thread_has_its_own_argument_error(struct stage *stage) {
    EXPECT_EQUAL(pel_node_create(stage->root, PEL_NODE_RECT, NULL), PEL_ERROR_ARGUMENT);
    bool right[WORKERS] = {false};
    at_once(pass_a_null_node, right, sizeof right[0]);
    for (int i = 0; i < WORKERS; i++) {
        EXPECT(right[i]);
    }
    EXPECT(strcmp(pel_argument_error(), "out is NULL") == 0);
}

int main(void) {
    static const struct test tests[] = {
        TEST(the_pool_draws_what_one_thread_does),
        TEST(the_caller_s_executor_gets_the_jobs),
        TEST(renderers_of_one_scene_may_draw_at_once),
        TEST(each_thread_has_its_own_argument_error),
    };
    return stage_run(tests, COUNT_OF(tests));
}
