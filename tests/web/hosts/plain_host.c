/* A program around the playground's C. */
#include "screen.h"

pel_status show_look(const pel_pixels *backdrop, const pel_pixels *target);

int main(int count, char **words) {
    if (count != 4) {
        return 2;
    }
    const pel_pixels backdrop = read_backdrop(words), screen = blank_screen(words);
    return finish(show_look(&backdrop, &screen), &screen);
}
