# The repository as a module of Zephyr.
if(CONFIG_PELLUCID)
  include("${CMAKE_CURRENT_LIST_DIR}/../cmake/library.cmake")
  zephyr_library_named(pellucid)
  zephyr_include_directories("${pellucid_root}/include")
  pellucid_add_sources(pellucid "${TOOLCHAIN_C_FLAGS}")
  pellucid_add_lvgl_target(pellucid)
endif()
