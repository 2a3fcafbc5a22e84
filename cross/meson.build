# The instruction counts. A native build with the benchmarks has them too, for its warnings.
count_pixman = dependency(
  'pixman-1',
  required: meson.is_cross_build() ? false : get_option('bench'),
  include_type: 'system',
)
if not count_pixman.found()
  subdir_done()
endif

shared_module('count-plugin', 'count/plugin.c', native: true)
executable(
  'pellucid-count',
  files(
    '../bench/canvas.c',
    '../bench/deck.c',
    '../bench/deck_pixman.c',
    '../bench/run.c',
    '../bench/screen.c',
    '../tests/model/model.c',
    'count/main.c',
    'count/phone.c',
  ),
  include_directories: include_directories('../bench', '../tests/model'),
  dependencies: [pellucid_static_dep, count_pixman],
  # The plugin finds symbols only in a static program.
  link_args: meson.is_cross_build() ? ['-static'] : [],
)
