# A project that uses Pellucid. It fetches PELLUCID_URL, or adds PELLUCID_FOLDER, or else finds an
# installed one. The variables PROGRAM_* add to its own programs what a bare board needs.
cmake_minimum_required(VERSION 3.16)
project(app C)

if(PELLUCID_URL)
  include(FetchContent)
  FetchContent_Declare(pellucid GIT_REPOSITORY "${PELLUCID_URL}" GIT_TAG main)
  FetchContent_MakeAvailable(pellucid)
elseif(PELLUCID_FOLDER)
  add_subdirectory("${PELLUCID_FOLDER}" pellucid)
else()
  find_package(pellucid 1.0 REQUIRED)
endif()

add_compile_options(${PROGRAM_FLAGS})
add_link_options(${PROGRAM_FLAGS} ${PROGRAM_LINK_FLAGS})

add_executable(check-frames ../../checksums/main.c ../../checksums/stage.c ${PROGRAM_SOURCES})
target_link_libraries(check-frames PRIVATE pellucid::pellucid)

add_executable(api ../api.c ${PROGRAM_SOURCES})
target_link_libraries(api PRIVATE pellucid::pellucid)

file(GLOB lvgl_double ../../lvgl/double/*.c)
add_executable(lvgl-app ../lvgl_app.c ../../lvgl/heap.c ../../lvgl/panel.c ${lvgl_double} ${PROGRAM_SOURCES})
target_include_directories(lvgl-app PRIVATE ../../lvgl ../../lvgl/double)
target_link_libraries(lvgl-app PRIVATE pellucid::lvgl)
