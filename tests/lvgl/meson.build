if not cmocka.found()
  subdir_done()
endif

lvgl_test = executable(
  'lvgl-adapter',
  files('adapter.c', 'double/base.c', 'double/display.c', 'double/widget.c', 'heap.c', 'panel.c'),
  include_directories: include_directories('double'),
  dependencies: [pellucid_lvgl_dep, cmocka],
)
test('lvgl', lvgl_test, suite: 'adapters', timeout: 120)
