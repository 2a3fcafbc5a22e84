# The command, the tests and the benchmarks share this. The library itself links no GL.
egl = dependency('egl', version: '>= 1.5', required: get_option('egl'), include_type: 'system')
glesv2 = dependency('glesv2', required: get_option('egl'), include_type: 'system')
egl_found = egl.found() and glesv2.found()
if egl_found
  offscreen_base_dep = declare_dependency(
    compile_args: '-DEGL_NO_X11',
    include_directories: [public_include, include_directories('..')],
    dependencies: [egl, glesv2],
  )
  offscreen_dep = declare_dependency(
    link_with: static_library('offscreen', 'offscreen.c', dependencies: offscreen_base_dep),
    dependencies: offscreen_base_dep,
  )
endif
