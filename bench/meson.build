bench_option = get_option('bench')
pixman = dependency('pixman-1', required: bench_option, include_type: 'system')
if not pixman.found() or not add_languages('cpp', required: bench_option, native: false)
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
    'deck.c',
    'deck_pixman.c',
    'field.c',
    'gl_panes.c',
    'gl_screen.c',
    'glass.c',
    'govern.c',
    'main.c',
    'opencv.cpp',
    'race.c',
    'run.c',
    'screen.c',
    'touch.c',
    'workloads.c',
  ),
  include_directories: include_directories('../tests/model'),
  dependencies: [pellucid_dep, libm, offscreen_dep, pixman, opencv_headers, opencv_core, opencv_imgproc],
  override_options: ['cpp_std=c++17'],
)
