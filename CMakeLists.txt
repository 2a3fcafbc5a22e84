# Builds the library, as pellucid::pellucid, and offers the LVGL adapter as pellucid::lvgl.
# The command, the shell and the tests are built with Meson.
cmake_minimum_required(VERSION 3.16...3.31)
include("${CMAKE_CURRENT_LIST_DIR}/cmake/library.cmake")

if(COMMAND idf_component_register AND COMPONENT_DIR STREQUAL CMAKE_CURRENT_LIST_DIR)
  include("${CMAKE_CURRENT_LIST_DIR}/cmake/esp-idf.cmake")
  return()
endif()

# It is given no version, which CMake would pass on to a parent that has none.
project(pellucid LANGUAGES C)

string(COMPARE EQUAL "${CMAKE_SOURCE_DIR}" "${PROJECT_SOURCE_DIR}" top_level)
set(system_has_threads OFF)
if(WIN32 OR (UNIX AND NOT CMAKE_SYSTEM_NAME MATCHES "^(Emscripten|Generic|WASI)"))
  set(system_has_threads ON)
endif()
option(PELLUCID_THREADS "Build Pellucid's pool of threads" ${system_has_threads})
option(PELLUCID_INSTALL "Install Pellucid with this project" ${top_level})
# This is no option, so that it goes on following BUILD_SHARED_LIBS until someone sets it.
if(NOT DEFINED PELLUCID_SHARED)
  set(PELLUCID_SHARED "${BUILD_SHARED_LIBS}")
endif()

if(PELLUCID_SHARED)
  add_library(pellucid SHARED)
else()
  add_library(pellucid STATIC)
endif()
add_library(pellucid::pellucid ALIAS pellucid)
target_include_directories(pellucid PUBLIC "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>")

get_directory_property(inherited_flags COMPILE_OPTIONS)
pellucid_add_sources(pellucid "${inherited_flags}")
pellucid_optimise(pellucid "${CMAKE_C_FLAGS};${inherited_flags}")

set(system_libraries "")
if(NOT WIN32)
  list(APPEND system_libraries -lm)
endif()
if(PELLUCID_THREADS)
  target_compile_definitions(pellucid PRIVATE PEL_HAVE_THREADS)
  if(NOT WIN32)
    list(APPEND system_libraries -pthread)
  endif()
endif()
target_link_libraries(pellucid PRIVATE ${system_libraries})

string(REGEX MATCH "^[0-9]+" major_version "${pellucid_version}")
if(PELLUCID_SHARED AND WIN32)
  set_target_properties(pellucid PROPERTIES DEFINE_SYMBOL PEL_BUILDING_DLL
                                            RUNTIME_OUTPUT_NAME pellucid-${major_version})
  target_compile_definitions(pellucid INTERFACE PEL_DLL)
  if(MINGW)
    # The DLL then needs none of MinGW's own.
    target_link_options(pellucid PRIVATE -static)
  endif()
elseif(PELLUCID_SHARED)
  set_target_properties(pellucid PROPERTIES VERSION ${pellucid_version} SOVERSION ${major_version})
  if(CMAKE_EXECUTABLE_FORMAT STREQUAL "ELF")
    target_link_options(pellucid PRIVATE "LINKER:--version-script=${pellucid_root}/src/pellucid.map")
  endif()
elseif(system_has_threads AND NOT DEFINED CMAKE_POSITION_INDEPENDENT_CODE)
  # On such a system the static library may become part of a shared one.
  set_target_properties(pellucid PROPERTIES POSITION_INDEPENDENT_CODE ON)
endif()

pellucid_add_lvgl_target(pellucid)
if(NOT WIN32)
  target_link_libraries(pellucid_lvgl INTERFACE -lm)
endif()

if(PELLUCID_INSTALL)
  include("${PROJECT_SOURCE_DIR}/cmake/install.cmake")
endif()
