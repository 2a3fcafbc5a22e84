# Builds the sets of kernels that suit the target, from src/kernels/isas.ini, which explains its keys.

# Sets `isas` to the ids of the table, and isa_ID_KEY to each of its values.
function(pellucid_read_isas)
  set(ids "")
  file(STRINGS "${pellucid_root}/src/kernels/isas.ini" lines REGEX "^[^#]")
  foreach(line IN LISTS lines)
    if(line MATCHES "^\\[(.+)\\]")
      set(id ${CMAKE_MATCH_1})
      list(APPEND ids ${id})
    elseif(line MATCHES "^([a-z]+) = (.*)")
      set(isa_${id}_${CMAKE_MATCH_1} "${CMAKE_MATCH_2}" PARENT_SCOPE)
    endif()
  endforeach()
  set(isas ${ids} PARENT_SCOPE)
endfunction()

# Sets `feature` to what the CPU must report for a set, or to "" if the compiler cannot build it,
# and `isa_flags` to what its sources then need.
function(pellucid_try_isa id)
  set(code "#if !(${isa_${id}_when})\n#error\n#endif\n")
  if("${isa_${id}_probe}" MATCHES "^([^ ]+) (.*)")
    string(APPEND code "#include <${CMAKE_MATCH_1}>\n"
           "void probe(void) { __typeof__(${CMAKE_MATCH_2}) *value = 0; (void)value; }\n")
  endif()
  if(isa_${id}_vectors)
    string(APPEND code [[
#if !defined(__GNUC__) || __BYTE_ORDER__ != __ORDER_LITTLE_ENDIAN__
#error
#endif
typedef int ints __attribute__((vector_size(16)));
typedef float floats __attribute__((vector_size(16)));
void convert(floats *to, ints *from) { *to = __builtin_convertvector(*from + 1, floats); }]])
  endif()

  set(feature "" PARENT_SCOPE)
  set(isa_flags "" PARENT_SCOPE)
  pellucid_compiles(builds "${code}" -w)
  if(builds)
    set(feature 0 PARENT_SCOPE)
  elseif(DEFINED isa_${id}_flags)
    separate_arguments(flags UNIX_COMMAND "${isa_${id}_flags}")
    pellucid_compiles(builds "${code}" -w ${flags})
    if(builds)
      set(feature ${isa_${id}_feature} PARENT_SCOPE)
      set(isa_flags ${flags} PARENT_SCOPE)
    endif()
  endif()
endfunction()

# Adds the sources of one set to the target.
function(pellucid_add_isa target id flags)
  separate_arguments(sources UNIX_COMMAND "${isa_${id}_sources}")
  list(TRANSFORM sources PREPEND "${pellucid_root}/src/kernels/")
  separate_arguments(tuning UNIX_COMMAND "${isa_${id}_tuning}")
  pellucid_known_flags(tuning ${tuning})
  list(APPEND flags ${tuning})

  if(isa_${id}_vectors)
    # GCC vectorises the geometry kernels only at -O3, and only without these two passes.
    pellucid_known_flags(geometry_flags -fno-thread-jumps -fno-tree-pre)
    if("${CMAKE_C_FLAGS};${pellucid_probe_flags};" MATCHES "-O2[ ;]")
      list(APPEND flags "$<$<NOT:$<CONFIG:MinSizeRel>>:-O3>")
    else()
      list(APPEND flags "$<$<CONFIG:RelWithDebInfo>:-O3>")
    endif()
    list(APPEND flags -DISA_GEOMETRY_INIT=pel_${id}_geometry_init)
    # A file has one list of flags, so each set compiles the geometry through a file of its own.
    set(geometry "${CMAKE_CURRENT_BINARY_DIR}/geometry_${id}.c")
    configure_file("${pellucid_root}/src/kernels/vector/geometry.c" "${geometry}" COPYONLY)
    pellucid_compile(${target} "${geometry}" "${flags};${geometry_flags}")
  endif()
  pellucid_compile(${target} "${sources}" "${flags}")
endfunction()

# Adds every set that can be built, tells kernels.c of them, and reports on those that suit the CPU.
function(pellucid_add_kernels target flags)
  pellucid_read_isas()
  set(entries "")
  set(sure_entry "ISA(scalar,scalar,0)")
  set(no_simd PEL_NO_SIMD)
  set(built scalar)
  foreach(id IN LISTS isas)
    pellucid_holds(suits "${isa_${id}_for}")
    if(NOT suits OR (MSVC AND isa_${id}_vectors))
      continue()
    endif()
    pellucid_try_isa(${id})
    if(feature STREQUAL "")
      message(STATUS "Pellucid's ${id} kernels are NOT BUILT: they need ${isa_${id}_needs}")
      continue()
    endif()
    pellucid_add_isa(${target} ${id} "${flags};${isa_flags}")
    list(APPEND built ${id})
    set(entry "ISA(${id},${isa_${id}_name},${feature})")
    string(APPEND entries "${entry}")
    if(feature STREQUAL "0")
      set(sure_entry "${entry}")
    endif()
    if(isa_${id}_vectors)
      set(no_simd "")
    endif()
  endforeach()

  set_property(SOURCE "${pellucid_root}/src/kernels/kernels.c" PROPERTY COMPILE_DEFINITIONS
               "PEL_ISAS=${entries}" "PEL_SURE_ISA=${sure_entry}" ${no_simd})
  list(JOIN built " " built)
  message(STATUS "Pellucid's kernels: ${built}")
endfunction()
