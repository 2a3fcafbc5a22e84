# Compiles the library into a target, for CMakeLists.txt, ESP-IDF and Zephyr alike. It also sets
# pellucid_root, pellucid_version and pellucid_sources. The flags follow those of the Meson files.
include("${CMAKE_CURRENT_LIST_DIR}/probe.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/kernels.cmake")

get_filename_component(pellucid_root "${CMAKE_CURRENT_LIST_DIR}" DIRECTORY)
file(STRINGS "${pellucid_root}/meson.build" pellucid_version REGEX "^  version: ")
string(REGEX MATCH "[0-9.]+" pellucid_version "${pellucid_version}")
file(STRINGS "${pellucid_root}/src/sources.txt" pellucid_sources REGEX "^[^#]")
list(TRANSFORM pellucid_sources PREPEND "${pellucid_root}/src/")

# Sets `result` to the flags of every source. Most are there so that each CPU draws the same bytes,
# and they undo whatever a parent project has asked for instead.
function(pellucid_common_flags result)
  if(MSVC)
    # Since Visual Studio 2022, /fp:precise fuses no multiply with an add. clang-cl has to be told.
    set(flags /std:c11 /fp:precise /w)
    if(CMAKE_C_COMPILER_ID STREQUAL "Clang")
      list(APPEND flags /clang:-ffp-contract=off)
    elseif(MSVC_VERSION LESS 1930)
      message(FATAL_ERROR "Pellucid needs Visual Studio 2022 or later")
    endif()
    set(${result} ${flags} PARENT_SCOPE)
    return()
  endif()

  # Warnings are off because they are the parent's choice, and may be errors there. Link-time
  # optimisation is off because it would move the library's code among the parent's flags.
  pellucid_known_flags(
    flags -std=gnu11 -w -fno-fast-math -fno-unsafe-math-optimizations -fno-finite-math-only
    -fno-single-precision-constant -ffp-contract=off -fno-math-errno -fno-trapping-math -fbuiltin
    -fvisibility=hidden -fno-lto)
  pellucid_holds(has_x87 "defined(__i386__)")
  if(has_x87)
    list(APPEND flags -msse2 -mfpmath=sse)
  endif()
  # On RISC-V, GCC fuses the multiplies and adds of the loops that it vectorises.
  pellucid_holds(fuses_in_vectors "defined(__riscv) && !defined(__clang__)")
  if(fuses_in_vectors)
    list(APPEND flags -fno-tree-vectorize)
  endif()
  set(${result} ${flags} PARENT_SCOPE)
endfunction()

# Adds sources with their flags. These are set on the files, since a target's own flags come before
# those that it inherits from what it links, and so would lose to them.
function(pellucid_compile target sources flags)
  target_sources(${target} PRIVATE ${sources})
  set_property(SOURCE ${sources} PROPERTY COMPILE_OPTIONS ${flags})
endfunction()

# Adds the whole library to a target of this directory. `inherited_flags` are those that it will be
# compiled with, beyond CMAKE_C_FLAGS: they may name the CPU, and so decide which kernels it has.
function(pellucid_add_sources target inherited_flags)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${pellucid_root}/meson.build"
               "${pellucid_root}/src/sources.txt" "${pellucid_root}/src/kernels/isas.ini")
  target_include_directories(${target} BEFORE PRIVATE "${pellucid_root}/src" "${pellucid_root}/include")
  target_compile_definitions(${target} PRIVATE _POSIX_C_SOURCE=200809L
                                               "PEL_VERSION_TEXT=\"${pellucid_version}\"")
  set_target_properties(${target} PROPERTIES INTERPROCEDURAL_OPTIMIZATION OFF UNITY_BUILD OFF)

  pellucid_set_probe_flags("${inherited_flags}")
  pellucid_common_flags(flags)
  pellucid_compile(${target} "${pellucid_sources}" "${flags}")

  # The scalar kernels stay scalar, since they are what the others are compared with.
  file(STRINGS "${pellucid_root}/src/sources.txt" scalar_sources REGEX "^kernels/")
  list(TRANSFORM scalar_sources PREPEND "${pellucid_root}/src/")
  pellucid_known_flags(scalar_flags -fno-tree-vectorize -fno-tree-slp-vectorize)
  set_property(SOURCE ${scalar_sources} APPEND PROPERTY COMPILE_OPTIONS ${scalar_flags})

  pellucid_add_kernels(${target} "${flags}")
endfunction()

# Makes a release build of the target when there is no build type, unless `given_flags` already
# choose how to optimise.
function(pellucid_optimise target given_flags)
  if(given_flags MATCHES "(^|[ ;:])[-/]O[0-9a-z]*($|[ ;>])")
    return()
  endif()
  separate_arguments(release_flags NATIVE_COMMAND "${CMAKE_C_FLAGS_RELEASE}")
  target_compile_options(${target} PRIVATE "$<$<STREQUAL:$<CONFIG>,>:${release_flags}>")
endfunction()

# Defines pellucid::lvgl. LVGL is configured by each program, so the adapter is compiled as part of
# the target that links it.
function(pellucid_add_lvgl_target library)
  set(folder "${pellucid_root}/adapters/lvgl")
  add_library(pellucid_lvgl INTERFACE)
  add_library(pellucid::lvgl ALIAS pellucid_lvgl)
  target_sources(pellucid_lvgl INTERFACE "$<BUILD_INTERFACE:${folder}/pellucid_lvgl.c>")
  target_include_directories(pellucid_lvgl INTERFACE "$<BUILD_INTERFACE:${folder}>")
  target_link_libraries(pellucid_lvgl INTERFACE ${library})
endfunction()
