sdl2 = dependency('sdl2', version: '>= 2.0.16', required: get_option('viewer'), include_type: 'system')
gio = dependency('gio-2.0', required: get_option('viewer'), include_type: 'system')
viewer_found = sdl2.found() and gio.found()
if viewer_found
  viewer_dep = declare_dependency(
    sources: files('display.c', 'input.c', 'panels.c', 'viewer.c', 'watch.c'),
    dependencies: [sdl2, gio],
  )
else
  viewer_dep = declare_dependency(sources: files('../cli/viewer_absent.c'))
endif
