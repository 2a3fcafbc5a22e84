# Finds wlroots for both the adapter and the shell, and builds what they share.
wlroots_found = false
wlr_scene_found = false
wlroots_required = wlr_scene_option.enabled() or shell_option.enabled()
if wlr_scene_option.disabled() and shell_option.disabled()
  subdir_done()
endif

wlroots_series = get_option('wlroots') == 'auto' ? ['0.20', '0.19', '0.18', '0.15'] : [get_option('wlroots')]
foreach series : wlroots_series
  wlroots = dependency(
    series == '0.15' ? 'wlroots' : 'wlroots-' + series,
    version: ['>= ' + series, '< @0@.99'.format(series)],
    required: wlroots_required and series == wlroots_series[-1],
    include_type: 'system',
  )
  if wlroots.found()
    wlr_scene_name = 'pellucid-wlr-scene-' + series
    break
  endif
endforeach
wayland_protocols = dependency('wayland-protocols', required: wlroots_required)
wayland_scanner = find_program('wayland-scanner', native: true, required: wlroots_required)
if not wlroots.found() or not wayland_protocols.found() or not wayland_scanner.found()
  subdir_done()
endif
wlroots_found = true
old_wlroots = wlroots.version().version_compare('< 0.18')

protocol_folder = wayland_protocols.get_variable('pkgdatadir')
xdg_shell_xml = protocol_folder / 'stable/xdg-shell/xdg-shell.xml'
wlroots_dep = declare_dependency(
  # wlroots' own headers include it.
  sources: custom_target(
    input: xdg_shell_xml,
    output: 'xdg-shell-protocol.h',
    command: [wayland_scanner, 'server-header', '@INPUT@', '@OUTPUT@'],
  ),
  compile_args: ['-DWLR_USE_UNSTABLE', '-D_XOPEN_SOURCE=700'],
  include_directories: include_directories('.'),
  dependencies: [
    wlroots,
    dependency('pixman-1', include_type: 'system'),
    dependency('wayland-server', include_type: 'system'),
    libm,
  ],
)
# Few systems have this protocol's file yet, so its requests are listed here.
background_effect_xml = files('protocol/ext-background-effect-v1.xml')
background_effect_sources = files('shared/background_effect.c')
foreach kind, suffix : {'server-header': 'h', 'private-code': 'c'}
  background_effect_sources += custom_target(
    input: background_effect_xml,
    output: '@BASENAME@-protocol.' + suffix,
    command: [wayland_scanner, kind, '@INPUT@', '@OUTPUT@'],
  )
endforeach
wlroots_shared_sources = files('shared/canvas.c', 'shared/copy.c', 'shared/view.c')

if wlr_scene_option.disabled()
  subdir_done()
endif
wlr_scene_found = true
wlr_scene_include = include_directories('include')
wlr_scene_script = '-Wl,--version-script=' + meson.current_source_dir() / 'wlr_scene.map'
# Each series of wlroots has an ABI of its own, so the adapter is named for it.
wlr_scene_library = shared_library(
  wlr_scene_name,
  'adapter.c',
  'frame.c',
  'glimpse.c',
  old_wlroots ? 'graph_0_15.c' : 'graph.c',
  'input.c',
  'mirror.c',
  'outline.c',
  'pacing.c',
  'screen.c',
  'source.c',
  'twin.c',
  background_effect_sources,
  wlroots_shared_sources,
  include_directories: wlr_scene_include,
  dependencies: [wlroots_dep, pellucid_dep],
  link_args: cc.get_supported_link_arguments(wlr_scene_script),
  link_depends: 'wlr_scene.map',
  gnu_symbol_visibility: 'hidden',
  version: meson.project_version(),
  install: true,
)
wlr_scene_dep = declare_dependency(
  link_with: wlr_scene_library,
  include_directories: wlr_scene_include,
  dependencies: pellucid_dep,
)
meson.override_dependency(wlr_scene_name, wlr_scene_dep)

install_headers('include/pellucid/wlr_scene.h', subdir: wlr_scene_name / 'pellucid')
import('pkgconfig').generate(
  name: wlr_scene_name,
  description: 'Draws a wlr_scene with Pellucid: round corners, shadows, blur and glass',
  libraries: ['-L${libdir}', '-l' + wlr_scene_name],
  requires: 'pellucid >= ' + meson.project_version(),
  subdirs: wlr_scene_name,
)

wlr_scene_example_source = files('example/compositor.c')
wlr_scene_example = executable(
  'compositor',
  wlr_scene_example_source,
  c_args: '-DWITH_PELLUCID=1',
  dependencies: [wlroots_dep, wlr_scene_dep],
  build_by_default: not meson.is_subproject(),
)
