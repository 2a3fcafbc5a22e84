# The repository as a component of ESP-IDF. That first runs this as a script to learn what the
# component requires, and then leaves the file at the registration.
idf_component_register(SRCS ${pellucid_sources} INCLUDE_DIRS "${pellucid_root}/include")
pellucid_add_sources(${COMPONENT_LIB} "")
pellucid_add_lvgl_target(${COMPONENT_LIB})
