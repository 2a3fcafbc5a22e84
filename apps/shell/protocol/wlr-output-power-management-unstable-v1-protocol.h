/* wlroots' header includes this name, but no package installs the protocol. It needs only this. */
#ifndef SHELL_POWER_PROTOCOL_H
#define SHELL_POWER_PROTOCOL_H

enum zwlr_output_power_v1_mode {
    ZWLR_OUTPUT_POWER_V1_MODE_OFF = 0,
    ZWLR_OUTPUT_POWER_V1_MODE_ON = 1
};

#endif
