#include "machine.h"

#include <fcntl.h>
#include <glob.h>
#include <linux/uinput.h>
#include <linux/vt.h>
#include <sys/ioctl.h>
#include <termios.h>
#include <unistd.h>

enum {
    NOTCH = 120,
    SWIPE_STEPS = 10,
    STEP_US = 30000
};

static struct {
    FILE *answers; /* from the emulator's monitor, which is wired to a serial port */
    int monitor, console, glass, keyboard, mouse;
    const char *display;
    int card;
} machine;

static void command(const char *json) {
    char line[512];
    assert_int_equal(write(machine.monitor, json, strlen(json)), strlen(json));
    do {
        assert_non_null(fgets(line, sizeof line, machine.answers));
        assert_false(machine.display && strstr(line, "\"error\""));
    } while (!strstr(line, "\"return\""));
}

static void open_monitor(void) {
    struct termios settings = {0};
    machine.monitor = open("/dev/ttyS1", O_RDWR | O_NOCTTY | O_CLOEXEC);
    if (machine.monitor < 0 || tcgetattr(machine.monitor, &settings) != 0) {
        g_error("cannot open the port of the monitor");
    }
    settings.c_lflag &= ~(tcflag_t)ECHO;
    assert_int_equal(tcsetattr(machine.monitor, TCSAFLUSH, &settings), 0);
    machine.answers = fdopen(machine.monitor, "r");
    /* The port may have echoed the monitor's greeting. The first byte resets its parser, and the
     * errors that come before any display is in use are about that. */
    command("\xff{\"execute\": \"qmp_capabilities\"}");
}

static int begin_device(void) {
    const int device = open("/dev/uinput", O_WRONLY | O_CLOEXEC);
    assert_int_equal(ioctl(device, UI_SET_EVBIT, EV_KEY), 0);
    return device;
}

static int finish_device(int device) {
    const struct uinput_setup setup = {.id.bustype = BUS_USB, .name = "test"};
    assert_true(ioctl(device, UI_DEV_SETUP, &setup) == 0 && ioctl(device, UI_DEV_CREATE) == 0);
    return device;
}

static int create_glass(void) {
    static const uint16_t axes[] = {
        ABS_X, ABS_Y, ABS_MT_POSITION_X, ABS_MT_POSITION_Y, ABS_MT_SLOT, ABS_MT_TRACKING_ID};
    const int device = begin_device();
    ioctl(device, UI_SET_KEYBIT, BTN_TOUCH);
    ioctl(device, UI_SET_EVBIT, EV_ABS);
    ioctl(device, UI_SET_PROPBIT, INPUT_PROP_DIRECT);
    for (size_t i = 0; i < G_N_ELEMENTS(axes); i++) {
        const int most = axes[i] == ABS_MT_SLOT ? 1 : TOUCH_RANGE - 1;
        ioctl(device, UI_ABS_SETUP,
              &(struct uinput_abs_setup){axes[i], {.maximum = most, .resolution = 8}});
    }
    return finish_device(device);
}

static int create_keyboard(void) {
    const int device = begin_device();
    for (int code = KEY_ESC; code <= KEY_MICMUTE; code++) {
        ioctl(device, UI_SET_KEYBIT, code);
    }
    return finish_device(device);
}

static int create_mouse(void) {
    static const int axes[] = {REL_X, REL_Y, REL_WHEEL, REL_WHEEL_HI_RES};
    const int device = begin_device();
    ioctl(device, UI_SET_KEYBIT, BTN_LEFT);
    ioctl(device, UI_SET_EVBIT, EV_REL);
    for (size_t i = 0; i < G_N_ELEMENTS(axes); i++) {
        ioctl(device, UI_SET_RELBIT, axes[i]);
    }
    return finish_device(device);
}

int machine_start(void **state) {
    (void)state;
    if (!g_file_test("/busybox/busybox", G_FILE_TEST_EXISTS)) {
        print_error("This runs only in the machine of ./dev test drm.\n");
        return 1;
    }
    open_monitor();
    machine.console = open("/dev/tty0", O_RDWR | O_NOCTTY | O_CLOEXEC);
    machine.glass = create_glass();
    machine.keyboard = create_keyboard();
    machine.mouse = create_mouse();
    int status = 1;
    return !g_spawn_command_line_sync("udevadm settle", NULL, NULL, &status, NULL) || status != 0;
}

/* Screens */

void machine_use(const char *display) {
    /* The start-up script loads the drivers in this order. */
    machine.display = display;
    machine.card = g_str_equal(display, CIRRUS);
    g_autofree char *device = g_strdup_printf("/dev/dri/card%d", machine.card);
    g_setenv("WLR_DRM_DEVICES", device, true);
}

static void dump(const char *name, const char *format) {
    g_autofree char *json =
        g_strdup_printf("{\"execute\": \"screendump\", \"arguments\": {\"filename\": "
                        "\"shots/%s.%s\", \"format\": \"%s\", \"device\": \"%s\"}}",
                        name, format, format, machine.display);
    command(json);
}

const struct shot *screen(void) {
    dump("last", "ppm");
    return shot_load("/shots/last.ppm");
}

void screen_keep(const char *name) {
    dump(name, "png");
}

bool screen_format_is(const char *code) {
    g_autofree char *path = g_strdup_printf("/sys/kernel/debug/dri/%d/state", machine.card);
    g_autofree char *wanted = g_strconcat("format=", code, NULL);
    g_autofree char *text = NULL;
    return g_file_get_contents(path, &text, NULL, NULL) && strstr(text, wanted);
}

static void tell_kernel(const char *file_of_card, const char *word) {
    g_autofree char *pattern =
        g_strdup_printf("/sys/class/drm/card%d%s", machine.card, file_of_card);
    glob_t found = {0};
    assert_int_equal(glob(pattern, 0, NULL, &found), 0);
    const int file = open(found.gl_pathv[0], O_WRONLY | O_CLOEXEC);
    assert_int_equal(write(file, word, strlen(word)), strlen(word));
    close(file);
    globfree(&found);
}

void screen_plug(bool plugged) {
    tell_kernel("-*/status", plugged ? "on" : "off");
    tell_kernel("/uevent", "change");
}

void console_clear(void) {
    static const char code[] = "\033[H\033[2J";
    assert_int_equal(write(machine.console, code, strlen(code)), strlen(code));
}

int console_in_use(void) {
    struct vt_stat consoles = {0};
    assert_int_equal(ioctl(machine.console, VT_GETSTATE, &consoles), 0);
    return consoles.v_active;
}

void console_switch(int number) {
    assert_int_equal(ioctl(machine.console, VT_ACTIVATE, number), 0);
    WAIT_UNTIL(console_in_use() == number);
}

/* Input */

static void emit(int device, uint16_t type, int code, int value) {
    const struct input_event event = {.type = type, .code = (uint16_t)code, .value = value};
    assert_int_equal(write(device, &event, sizeof event), sizeof event);
}

static void report(int device) {
    emit(device, EV_SYN, SYN_REPORT, 0);
    g_usleep(STEP_US);
}

static void finger_move(int x, int y) {
    emit(machine.glass, EV_ABS, ABS_MT_POSITION_X, x);
    emit(machine.glass, EV_ABS, ABS_MT_POSITION_Y, y);
    report(machine.glass);
}

static void finger_touch(bool down) {
    emit(machine.glass, EV_ABS, ABS_MT_TRACKING_ID, down ? 1 : -1);
    emit(machine.glass, EV_KEY, BTN_TOUCH, down);
}

void finger_swipe(int x, int y, int to_x, int to_y) {
    const int steps = x == to_x && y == to_y ? 0 : SWIPE_STEPS;
    finger_touch(true);
    finger_move(x, y);
    for (int i = 1; i <= steps; i++) {
        finger_move(x + (to_x - x) * i / steps, y + (to_y - y) * i / steps);
    }
    finger_touch(false);
    report(machine.glass);
}

void finger_tap(int x, int y) {
    finger_swipe(x, y, x, y);
}

void keys_press(const int *codes) {
    for (int pressed = 1; pressed >= 0; pressed--) {
        for (const int *code = codes; *code; code++) {
            emit(machine.keyboard, EV_KEY, *code, pressed);
            report(machine.keyboard);
        }
    }
}

void wheel_turn(int amount) {
    static int turned;
    turned += amount;
    emit(machine.mouse, EV_REL, REL_WHEEL_HI_RES, amount);
    if (turned % NOTCH == 0) {
        emit(machine.mouse, EV_REL, REL_WHEEL, amount > 0 ? 1 : -1);
    }
    report(machine.mouse);
}
