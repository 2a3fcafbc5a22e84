# Asks the compiler what it can do. Nothing is linked, so a bare-metal toolchain can answer too.

# Has the probes use the flags of a list of compile options, as far as they are known by now.
function(pellucid_set_probe_flags options)
  string(GENEX_STRIP "${options}" options)
  string(REPLACE "SHELL:" "" options "${options}")
  set(pellucid_probe_flags "${options}" PARENT_SCOPE)
endfunction()

# Sets `result` to whether the code compiles with the flags that follow. The answer is cached.
function(pellucid_compiles result code)
  string(MD5 key "${code} ${CMAKE_C_FLAGS} ${pellucid_probe_flags} ${ARGN}")
  if(NOT DEFINED PELLUCID_PROBE_${key})
    set(folder "${CMAKE_CURRENT_BINARY_DIR}/probe")
    set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)
    file(WRITE "${folder}/probe.c" "${code}\ntypedef int not_empty;\n")
    try_compile(PELLUCID_PROBE_${key} "${folder}" "${folder}/probe.c"
                COMPILE_DEFINITIONS ${pellucid_probe_flags} ${ARGN})
  endif()
  set(${result} ${PELLUCID_PROBE_${key}} PARENT_SCOPE)
endfunction()

# Sets `result` to whether a condition of the preprocessor holds.
function(pellucid_holds result condition)
  pellucid_compiles(holds "#if !(${condition})\n#error\n#endif" -w)
  set(${result} ${holds} PARENT_SCOPE)
endfunction()

# Sets `result` to those of the GCC-style flags that follow which the compiler knows.
function(pellucid_known_flags result)
  set(known "")
  if(CMAKE_C_COMPILER_ID MATCHES "GNU|Clang|IntelLLVM" AND NOT MSVC)
    # clang only warns of the flags of GCC that it ignores.
    set(strict "")
    if(NOT CMAKE_C_COMPILER_ID STREQUAL "GNU")
      set(strict -Wno-error -Werror=ignored-optimization-argument -Werror=unknown-warning-option)
    endif()
    foreach(flag IN LISTS ARGN)
      pellucid_compiles(is_known "" ${strict} ${flag})
      if(is_known)
        list(APPEND known ${flag})
      endif()
    endforeach()
  endif()
  set(${result} "${known}" PARENT_SCOPE)
endfunction()
