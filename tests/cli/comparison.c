/* The verdict of `bench --vs`, on ratios that are given rather than measured. */
#include "harness.h"

#include "cli/comparison.h"

static void an_outlier_does_not_move_the_ratio(void **state) {
    (void)state;
    double ratios[] = {1.5, 40, 1.2, 1.7, 1.3, 0.1, 1.6, 1.4, 1.8};
    const struct comparison result = comparison_of(ratios, G_N_ELEMENTS(ratios));
    assert_true(result.ratio == 1.5);
    assert_true(result.lower_quartile == 1.3 && result.upper_quartile == 1.7);
    assert_false(result.within_noise || result.starved);
}

static void a_spread_across_one_is_noise(void **state) {
    (void)state;
    double ratios[] = {0.8, 0.9, 0.9, 1.1, 1.2, 1.2, 1.3, 1.3};
    const struct comparison result = comparison_of(ratios, G_N_ELEMENTS(ratios));
    assert_float_equal(result.ratio, 1.15, 1e-6);
    assert_true(result.within_noise && !result.starved);
}

static void a_steady_hundredth_is_noise(void **state) {
    (void)state;
    double slight[] = {0.99, 0.99, 0.99, 0.99, 0.99, 0.99, 0.99, 0.99};
    double clear[] = {0.97, 0.97, 0.97, 0.97, 0.97, 0.97, 0.97, 0.97};
    assert_true(comparison_of(slight, G_N_ELEMENTS(slight)).within_noise);
    assert_false(comparison_of(clear, G_N_ELEMENTS(clear)).within_noise);
}

static void few_rounds_show_nothing(void **state) {
    (void)state;
    double ratios[] = {2, 2, 2, 2, 2, 2, 2};
    for (size_t count = 0; count <= G_N_ELEMENTS(ratios); count++) {
        const struct comparison result = comparison_of(ratios, count);
        assert_true(result.starved && result.within_noise);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_outlier_does_not_move_the_ratio),
        cmocka_unit_test(a_spread_across_one_is_noise),
        cmocka_unit_test(a_steady_hundredth_is_noise),
        cmocka_unit_test(few_rounds_show_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
