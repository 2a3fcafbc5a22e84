/* The parts of the API that depend on the compiler: the macros of init.h, structs that are returned
 * by value, and the words of a refusal, which are kept for each thread. */
#include <pellucid/pellucid.h>

#include <stdio.h>
#include <string.h>

static int failures;

static void check(bool holds, const char *claim) {
    if (!holds) {
        fputs("It is not so that ", stdout);
        puts(claim);
        failures++;
    }
}

static bool refusal_is(const char *words) {
    return strcmp(pel_argument_error(), words) == 0;
}

/* tests/library/threads.c does the same with POSIX threads. */
#ifdef _WIN32
#include <windows.h>

static DWORD WINAPI pass_a_null_node(void *right) {
    *(bool *)right = refusal_is("") && pel_node_set_radius(NULL, 1) == PEL_ERROR_ARGUMENT &&
                     refusal_is("node is NULL");
    return 0;
}

static void refuse_on_another_thread(void) {
    bool right = false;
    HANDLE thread = CreateThread(NULL, 0, pass_a_null_node, &right, 0, NULL);
    if (thread) {
        WaitForSingleObject(thread, INFINITE);
        CloseHandle(thread);
    }
    check(right, "another thread has a refusal of its own");
}
#endif

static void check_initialisers(void) {
    const pel_drawing plain = PEL_DRAWING();
    const pel_drawing blurred = PEL_DRAWING(.sigma = 16);
    check(plain.struct_size == sizeof plain && plain.sigma == 0,
          "an empty initialiser sets the size");
    check(blurred.struct_size == sizeof blurred && blurred.sigma == 16,
          "an initialiser sets a member");
}

static void check_getters(pel_node *node) {
    pel_node_set_rect(node, PEL_RECT(1, 2, 30, 40));
    pel_node_set_border(node, 2, PEL_COLOR(1, 0.5, 0.25, 1));
    check(pel_node_rect(node).height == 40, "a node gives back its rect");
    check(pel_node_border_width(node) == 2 && pel_node_border_color(node).b == 0.25F,
          "a node gives back its border");
}

static void check_refusal(pel_node *parent) {
    check(pel_node_create(parent, PEL_NODE_RECT, NULL) == PEL_ERROR_ARGUMENT, "NULL is refused");
#ifdef _WIN32
    refuse_on_another_thread();
#endif
    check(refusal_is("out is NULL"), "the refusal names the argument");
}

int main(void) {
    pel_scene *scene = NULL;
    pel_node *node = NULL;
    if (pel_scene_create(NULL, &scene) != PEL_OK ||
        pel_node_create(pel_scene_root(scene), PEL_NODE_RECT, &node) != PEL_OK) {
        return 1;
    }
    check_initialisers();
    check_getters(node);
    check_refusal(pel_scene_root(scene));
    pel_scene_destroy(scene);
    return failures > 0;
}
