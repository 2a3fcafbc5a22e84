bench_option = get_option('bench')
pixman = dependency('pixman-1', required: bench_option, include_type: 'system')
cairo = dependency('cairo', required: bench_option, include_type: 'system')
jansson = dependency('jansson', version: '>= 2.13', required: bench_option, include_type: 'system')
libyuv = cc.find_library('yuv', has_headers: 'libyuv.h', required: bench_option)
has_callgrind = cc.has_header('valgrind/callgrind.h', required: bench_option)
if not (pixman.found() and cairo.found() and libyuv.found() and jansson.found() and has_callgrind)
  subdir_done()
endif
if not add_languages('cpp', required: bench_option, native: false)
  subdir_done()
endif

# Debian's opencv4.pc comes only with all of OpenCV, and links all of it: take the two parts needed.
cpp = meson.get_compiler('cpp')
opencv_headers = dependency('opencv4', required: false, include_type: 'system')
if opencv_headers.found()
  opencv_headers = opencv_headers.partial_dependency(compile_args: true)
else
  opencv_headers = declare_dependency(compile_args: ['-isystem', '/usr/include/opencv4'])
endif
opencv_core = cpp.find_library('opencv_core', required: bench_option)
opencv_imgproc = cpp.find_library('opencv_imgproc', required: bench_option)
if not opencv_core.found() or not opencv_imgproc.found()
  subdir_done()
endif

if not bench_option.require(egl_found, error_message: 'the benchmarks need EGL').allowed()
  subdir_done()
endif

executable(
  'pellucid-bench',
  files(
    '../tests/model/model.c',
    '../tests/model/model_pane.c',
    'blur.c',
    'canvas.c',
    'check.c',
    'count.c',
    'crowd.c',
    'deck.c',
    'deck_pixman.c',
    'event.c',
    'field.c',
    'gl_panes.c',
    'gl_screen.c',
    'glass.c',
    'govern.c',
    'headlines.c',
    'machine.c',
    'main.c',
    'opencv.cpp',
    'opencv_pane.cpp',
    'opencv_pyramid.cpp',
    'pane_parts.c',
    'paths.c',
    'posed.c',
    'posed_opencv.c',
    'race.c',
    'report/chart.c',
    'report/pages.c',
    'report/report.c',
    'report/text.c',
    'report/watch.c',
    'run.c',
    'scale.c',
    'score.c',
    'screen.c',
    'shrink.c',
    'touch.c',
    'turn.c',
    'video.c',
    'workloads.c',
    'workloads_scaling.c',
  ),
  include_directories: include_directories('../tests/model'),
  c_args: '-D_DEFAULT_SOURCE',
  dependencies: [
    pellucid_dep,
    libm,
    offscreen_dep,
    dependency('threads'),
    cairo,
    jansson,
    pixman,
    libyuv,
    opencv_headers,
    opencv_core,
    opencv_imgproc,
  ],
  override_options: ['cpp_std=c++17'],
)

executable(
  'pellucid-replay',
  '../tools/replay/replay.c',
  c_args: library_args,
  include_directories: library_includes,
  dependencies: pellucid_static_dep,
)
