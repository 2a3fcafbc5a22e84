# The programs that measure other CPUs. A native build with the benchmarks checks their warnings.
if not meson.is_cross_build() and not get_option('bench').enabled()
  subdir_done()
endif

panel_library = static_library('panel', 'panel/panel.c', include_directories: public_include)
if threads.found() and not on_windows
  executable(
    'panel-memory',
    'panel/measure.c',
    c_args: '-D_POSIX_C_SOURCE=200809L',
    link_with: panel_library,
    dependencies: pellucid_static_dep,
  )
endif

if not meson.is_cross_build()
  executable('watch', 'watch/dial.c', 'watch/list.c', 'watch/main.c', dependencies: pellucid_static_dep)
endif

count_pixman = dependency('pixman-1', required: false, include_type: 'system')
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
    '../bench/event.c',
    '../bench/posed.c',
    '../bench/run.c',
    '../bench/screen.c',
    '../tests/model/model.c',
    'count/main.c',
    'count/phone.c',
  ),
  include_directories: include_directories('count', '../bench', '../tests/model'),
  dependencies: [pellucid_static_dep, count_pixman],
  # The plugin finds symbols only in a static program.
  link_args: meson.is_cross_build() ? ['-static'] : [],
)
