#include <math.h>

#include "../library/support/heap.h"
#include "cases.h"

static pel_spring *spring_of(float duration_ms, float damping) {
    pel_spring_options options = {sizeof options, .duration_ms = duration_ms, .damping = damping};
    pel_spring *spring = NULL;
    OK(pel_spring_create(&options, &spring));
    return spring;
}

static void follows_the_equation_of_motion(void) {
    static const float dampings[] = {0.05F, 0.4F, 0.8F, 0.9999F, 1};
    const double frequency = 7.43 / 400;
    const double step_ms = 0.001;
    for (size_t i = 0; i < COUNT_OF(dampings); i++) {
        pel_spring *spring = spring_of(400, dampings[i]);
        OK(pel_spring_set_target(spring, 0, 100));
        OK(pel_spring_set_speed(spring, 0, -2));
        double value = 0;
        double speed = -2;
        for (int time = 0; time < 600; time++) {
            check_context("damping %g at %d ms", dampings[i], time);
            EXPECT_NEAR(pel_spring_value(spring, MS(time)), value, 0.02);
            EXPECT_NEAR(pel_spring_speed(spring, MS(time)), speed, 0.001);
            for (int step = 0; step < 1000; step++) {
                speed +=
                    frequency * (frequency * (100 - value) - 2 * dampings[i] * speed) * step_ms;
                value += speed * step_ms;
            }
        }
        pel_spring_destroy(spring);
    }
}

static void keeps_its_speed_when_retargeted(void) {
    pel_spring *spring = spring_of(0, 0);
    OK(pel_spring_set_target(spring, 0, 100));
    float value = pel_spring_value(spring, MS(60));
    float speed = pel_spring_speed(spring, MS(60));
    EXPECT(speed > 0.5);
    OK(pel_spring_set_target(spring, MS(60), -50));
    EXPECT_NEAR(pel_spring_value(spring, MS(60)), value, 1e-4);
    EXPECT_NEAR(pel_spring_speed(spring, MS(60)), speed, 1e-6);
    EXPECT_EQUAL(pel_spring_value(spring, MS(10)), pel_spring_value(spring, MS(60)));
    pel_spring_destroy(spring);
}

static void ends_only_on_arrival(void) {
    pel_spring *spring = spring_of(100, 0.2F);
    OK(pel_spring_set_target(spring, 0, 1000));
    int time = 0;
    while (!pel_spring_arrived(spring, MS(time))) {
        time++;
    }
    EXPECT_WITHIN(time, 700, 850);
    EXPECT_NEAR(pel_spring_value(spring, MS(time - 1)), 1000, 0.011);
    for (; time < 2000; time++) {
        EXPECT(pel_spring_arrived(spring, MS(time)));
        EXPECT_EQUAL(pel_spring_value(spring, MS(time)), 1000);
    }
    EXPECT_EQUAL(pel_spring_value(spring, INT64_MAX), 1000);
    OK(pel_spring_jump(spring, 3));
    EXPECT(pel_spring_arrived(spring, 0));
    EXPECT_EQUAL(pel_spring_value(spring, 0), 3);
    pel_spring_destroy(spring);
}

static void refuses_bad_input(void) {
    struct heap heap;
    heap_init(&heap, 0xa5);
    pel_spring *spring = NULL;
    pel_spring_options options = {sizeof options, &heap.allocator, .damping = 2};
    FAILS(PEL_ERROR_NUMBER, pel_spring_create(&options, &spring));
    options.damping = 0;
    options.value = -4;
    heap.first_failure = heap.last_failure = 1;
    FAILS(PEL_ERROR_MEMORY, pel_spring_create(&options, &spring));
    OK(pel_spring_create(&options, &spring));
    FAILS(PEL_ERROR_NUMBER, pel_spring_set_target(spring, 0, NAN));
    FAILS(PEL_ERROR_NUMBER, pel_spring_set_speed(spring, 0, INFINITY));
    FAILS(PEL_ERROR_ARGUMENT, pel_spring_jump(NULL, 0));
    EXPECT_EQUAL(pel_spring_value(spring, 0), -4);
    pel_spring_destroy(spring);
    heap_expect_empty(&heap);
}

int main(void) {
    static const struct test_case cases[] = {
        CASE(follows_the_equation_of_motion),
        CASE(keeps_its_speed_when_retargeted),
        CASE(ends_only_on_arrival),
        CASE(refuses_bad_input),
    };
    return run_once(cases, COUNT_OF(cases));
}
