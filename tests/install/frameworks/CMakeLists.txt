# Adds PELLUCID_FOLDER as FRAMEWORK would, which is esp-idf or zephyr. The commands here only stand
# in for theirs, so this checks the project's side of each, and is no build with either.
cmake_minimum_required(VERSION 3.16)
project(firmware C)
link_libraries(m)

if(FRAMEWORK STREQUAL "esp-idf")
  # Makes the component's library.
  function(idf_component_register)
    cmake_parse_arguments(component "" "" "SRCS;INCLUDE_DIRS" ${ARGN})
    add_library(${COMPONENT_LIB} STATIC ${component_SRCS})
    target_include_directories(${COMPONENT_LIB} PUBLIC ${component_INCLUDE_DIRS})
  endfunction()

  set(COMPONENT_DIR "${PELLUCID_FOLDER}")
  set(COMPONENT_LIB __idf_pellucid)
  add_subdirectory("${PELLUCID_FOLDER}" pellucid)
else()
  add_library(zephyr_interface INTERFACE)

  # Makes the module's library.
  macro(zephyr_library_named name)
    add_library(${name} STATIC "")
    target_link_libraries(${name} PUBLIC zephyr_interface)
  endmacro()

  # Gives folders of headers to the whole firmware.
  function(zephyr_include_directories)
    target_include_directories(zephyr_interface INTERFACE ${ARGN})
  endfunction()

  set(CONFIG_PELLUCID y)
  add_subdirectory("${PELLUCID_FOLDER}/zephyr" pellucid)
endif()

file(GLOB lvgl_double ../../lvgl/double/*.c)
add_executable(lvgl-app ../lvgl_app.c ../../lvgl/heap.c ../../lvgl/panel.c ${lvgl_double})
target_include_directories(lvgl-app PRIVATE ../../lvgl ../../lvgl/double)
target_link_libraries(lvgl-app PRIVATE pellucid::lvgl)
