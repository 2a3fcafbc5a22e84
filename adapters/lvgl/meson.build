# The adapter for LVGL 9.
