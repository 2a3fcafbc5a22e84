/* A target that is scan-out memory is never read, and never holds anything but the final picture.
 * It lies in a page that faults at every access, after which the CPU steps one instruction. */
#define _GNU_SOURCE

#include <signal.h>
#include <string.h>
#include <sys/mman.h>
#include <ucontext.h>

#include "support/stage.h"

enum {
    PAGE = 4096,
    COLUMNS = 41,
    ROWS = 24,
    /* Bits of x86-64's page fault code and flags. */
    FAULT_WAS_A_WRITE = 0x2,
    SINGLE_STEP = 0x100
};

static struct {
    uint8_t *page;
    uint8_t wanted[PAGE], junk[PAGE], stores[PAGE];
    volatile size_t reads, wrong_stores;
} watch;

static void before_access(int signal_number, siginfo_t *info, void *context) {
    greg_t *registers = ((ucontext_t *)context)->uc_mcontext.gregs;
    if ((uintptr_t)info->si_addr - (uintptr_t)watch.page >= PAGE) {
        signal(signal_number, SIG_DFL);
        return;
    }
    watch.reads += !(registers[REG_ERR] & FAULT_WAS_A_WRITE);
    registers[REG_EFL] |= SINGLE_STEP;
    mprotect(watch.page, PAGE, PROT_READ | PROT_WRITE);
}

static void after_access(int signal_number, siginfo_t *info, void *context) {
    (void)signal_number;
    (void)info;
    ((ucontext_t *)context)->uc_mcontext.gregs[REG_EFL] &= ~SINGLE_STEP;
    for (size_t i = 0; i < PAGE; i++) {
        watch.stores[i] += watch.page[i] != watch.junk[i];
        watch.wrong_stores += watch.page[i] != watch.junk[i] && watch.page[i] != watch.wanted[i];
    }
    memcpy(watch.page, watch.junk, PAGE);
    mprotect(watch.page, PAGE, PROT_NONE);
}

static void start_watching(const struct surface *wanted) {
    memset(&watch, 0, sizeof watch);
    memcpy(watch.wanted, wanted->memory, wanted->size);
    for (size_t i = 0; i < PAGE; i++) {
        watch.junk[i] = (uint8_t)~watch.wanted[i];
    }
    watch.page = mmap(NULL, PAGE, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    EXPECT(watch.page != MAP_FAILED);
    memcpy(watch.page, watch.junk, PAGE);
    sigaction(SIGSEGV, &(struct sigaction){.sa_sigaction = before_access, .sa_flags = SA_SIGINFO},
              NULL);
    sigaction(SIGTRAP, &(struct sigaction){.sa_sigaction = after_access, .sa_flags = SA_SIGINFO},
              NULL);
    EXPECT(mprotect(watch.page, PAGE, PROT_NONE) == 0);
}

static void the_watch_sees_reads_and_wrong_stores(struct stage *stage) {
    start_watching(new_picture(stage, 4, 4, (struct layout){0}));
    volatile uint8_t *page = watch.page;
    page[2] = page[0] == watch.junk[0] ? watch.wanted[2] : 0;
    page[3] = watch.wanted[3] ^ 1;
    EXPECT(watch.reads == 1 && watch.wrong_stores == 1 && watch.stores[2] == 1);
    munmap(watch.page, PAGE);
}

static void expect_written_only(struct stage *stage, struct view_setup setup) {
    use_view(stage, setup);
    struct surface *wanted = draw_cold(stage->scene, &stage->view.setup);
    pel_pixels target = wanted->pixels;
    pel_frame *frame = NULL;
    OK(pel_frame_begin(stage->view.renderer, 0, 0, &frame));
    start_watching(wanted);
    target.data = watch.page;
    OK(pel_frame_draw(frame, &target, 0, 0));
    pel_frame_end(frame, true);
    EXPECT_EQUAL(watch.reads, 0);
    EXPECT_EQUAL(watch.wrong_stores, 0);
    /* A row may end with a vector that overlaps the one before it, as memcpy's do. */
    size_t stores = 0;
    for (size_t i = 0; i < PAGE; i++) {
        EXPECT_EQUAL(watch.stores[i] > 0, i < wanted->size);
        stores += watch.stores[i];
    }
    EXPECT_WITHIN(stores, wanted->size, 2 * wanted->size - 1);
    munmap(watch.page, PAGE);
    surface_destroy(wanted);
}

static void a_target_gets_only_final_pixels_and_is_never_read(struct stage *stage) {
    add_sampler(stage);
    for (size_t isa = 0; pel_isa_name(isa); isa++) {
        for (int i = 0; i < FORMAT_COUNT + 2; i++) {
            check_context("%s, case %d", pel_isa_name(isa), i);
            const pel_renderer_options options = {.width = COLUMNS,
                                                  .height = ROWS,
                                                  .scale = (float)COLUMNS / WIDTH,
                                                  .transform =
                                                      i < FORMAT_COUNT ? 0 : i - FORMAT_COUNT + 1,
                                                  .isa = pel_isa_name(isa)};
            expect_written_only(
                stage,
                (struct view_setup){options, .layout.format = all_formats[i % FORMAT_COUNT]});
        }
    }
}

int main(void) {
    static const struct test tests[] = {
        TEST(the_watch_sees_reads_and_wrong_stores),
        TEST(a_target_gets_only_final_pixels_and_is_never_read),
    };
    return stage_run(tests, COUNT_OF(tests));
}
