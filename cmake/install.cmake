# Installs the library, its headers, the LVGL adapter, and the files for find_package and pkg-config.
include(GNUInstallDirs)
set(package_folder "${CMAKE_INSTALL_LIBDIR}/cmake/pellucid")
set(adapter_folder "${CMAKE_INSTALL_DATADIR}/pellucid/lvgl")
set(kind static)
if(PELLUCID_SHARED)
  set(kind shared)
endif()

target_include_directories(pellucid INTERFACE "$<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>")
target_include_directories(pellucid_lvgl INTERFACE "$<INSTALL_INTERFACE:${adapter_folder}>")
target_sources(pellucid_lvgl INTERFACE "$<INSTALL_INTERFACE:${adapter_folder}/pellucid_lvgl.c>")
set_target_properties(pellucid_lvgl PROPERTIES EXPORT_NAME lvgl)

install(TARGETS pellucid pellucid_lvgl EXPORT pellucid-${kind})
install(EXPORT pellucid-${kind} NAMESPACE pellucid:: DESTINATION "${package_folder}")
install(DIRECTORY include/pellucid TYPE INCLUDE)
install(FILES adapters/lvgl/pellucid_lvgl.c adapters/lvgl/pellucid_lvgl.h DESTINATION "${adapter_folder}")

configure_file(cmake/package/pellucid-config-version.cmake.in pellucid-config-version.cmake @ONLY)
install(FILES cmake/package/pellucid-config.cmake "${PROJECT_BINARY_DIR}/pellucid-config-version.cmake"
        DESTINATION "${package_folder}")

# pkg-config's paths start from its own file, since `cmake --install` may be given another prefix.
file(RELATIVE_PATH path_to_headers "${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig" "${CMAKE_INSTALL_FULL_INCLUDEDIR}")
list(JOIN system_libraries " " libraries_if_static)
set(libraries_always "")
if(NOT PELLUCID_SHARED)
  set(libraries_always "${libraries_if_static}")
endif()
configure_file(cmake/package/pellucid.pc.in pellucid.pc @ONLY)
install(FILES "${PROJECT_BINARY_DIR}/pellucid.pc" DESTINATION "${CMAKE_INSTALL_LIBDIR}/pkgconfig")
