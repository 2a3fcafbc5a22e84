# For find_package(pellucid): defines pellucid::pellucid and pellucid::lvgl. The library is the shared
# one if that is installed, unless PELLUCID_SHARED is set and says otherwise.
if(TARGET pellucid::pellucid)
  return()
endif()

set(_pellucid_kind static)
if(PELLUCID_SHARED OR (NOT DEFINED PELLUCID_SHARED AND EXISTS "${CMAKE_CURRENT_LIST_DIR}/pellucid-shared.cmake"))
  set(_pellucid_kind shared)
endif()
if(EXISTS "${CMAKE_CURRENT_LIST_DIR}/pellucid-${_pellucid_kind}.cmake")
  include("${CMAKE_CURRENT_LIST_DIR}/pellucid-${_pellucid_kind}.cmake")
else()
  set(pellucid_FOUND FALSE)
  set(pellucid_NOT_FOUND_MESSAGE "PELLUCID_SHARED asks for the ${_pellucid_kind} library, which is not installed.")
endif()
unset(_pellucid_kind)
