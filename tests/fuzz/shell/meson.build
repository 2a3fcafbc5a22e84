# The shell's configuration and control messages.
