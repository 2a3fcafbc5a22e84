# LVGL is configured by each program, so the adapter is shipped as source.
pellucid_lvgl_dep = declare_dependency(
  sources: files('pellucid_lvgl.c'),
  include_directories: include_directories('.'),
  dependencies: pellucid_dep,
)
install_data('pellucid_lvgl.c', 'pellucid_lvgl.h', install_dir: get_option('datadir') / 'pellucid' / 'lvgl')
