name: pellucid
build:
  cmake: zephyr
  kconfig: zephyr/Kconfig
