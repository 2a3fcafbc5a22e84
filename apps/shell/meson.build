# The executable itself is declared at the top, so that it is built as BUILD_DIR/pellucid-shell.
shell_found = false
shell_option = get_option('shell').require(cli_found, error_message: 'it needs the libraries of cli')
if shell_option.disabled()
  subdir_done()
endif
wlroots = dependency('wlroots-0.20', 'wlroots-0.18', required: false, include_type: 'system')
if not wlroots.found()
  wlroots = dependency('wlroots', version: ['>= 0.15', '< 0.16'], required: shell_option, include_type: 'system')
endif
if not wlroots.found()
  subdir_done()
endif
shell_libraries = [wlroots, app_common_dep]
foreach name : ['pixman-1', 'wayland-server', 'xkbcommon']
  shell_libraries += dependency(name, include_type: 'system')
endforeach
wayland_protocols = dependency('wayland-protocols', required: shell_option)
wayland_scanner = find_program('wayland-scanner', native: true, required: shell_option)
if not wayland_protocols.found() or not wayland_scanner.found()
  subdir_done()
endif
shell_found = true

protocol_folder = wayland_protocols.get_variable('pkgdatadir')
xdg_shell_xml = protocol_folder / 'stable/xdg-shell/xdg-shell.xml'
background_effect_xml = protocol_folder / 'staging/ext-background-effect/ext-background-effect-v1.xml'
has_background_effect = import('fs').exists(background_effect_xml) and wlroots.version().version_compare('>= 0.18')
server_header = generator(wayland_scanner, output: '@BASENAME@-protocol.h', arguments: ['server-header', '@INPUT@', '@OUTPUT@'])
protocol_code = generator(wayland_scanner, output: '@BASENAME@-protocol.c', arguments: ['private-code', '@INPUT@', '@OUTPUT@'])

shell_arguments = ['-DWLR_USE_UNSTABLE']
shell_client_source = files('control_client.c')
shell_sources = [embedded_photos, shell_client_source, server_header.process(xdg_shell_xml)]
shell_sources += files(
  'card.c',
  'card_view.c',
  'chrome.c',
  'compat.c',
  'config.c',
  'config_line.c',
  'contact.c',
  'control.c',
  'dock.c',
  'hooks.c',
  'keyboard.c',
  'layer.c',
  'main.c',
  'mirror.c',
  'output.c',
  'paint.c',
  'pointer.c',
  'protocols.c',
  'seat.c',
  'shade.c',
  'shell.c',
  'status_bar.c',
  'step.c',
  'surface.c',
  'telemetry.c',
  'vblank.c',
  'verbs.c',
  'window.c',
)
if wlroots.version().version_compare('>= 0.18')
  shell_sources += files('lock.c')
endif
if has_background_effect
  shell_arguments += '-DHAVE_BACKGROUND_EFFECT'
  shell_sources += files('background_effect.c')
  shell_sources += [server_header.process(background_effect_xml), protocol_code.process(background_effect_xml)]
endif
shell_dep = declare_dependency(
  compile_args: shell_arguments,
  include_directories: include_directories('protocol'),
  dependencies: shell_libraries,
)

install_data('pellucid-shell.desktop', install_dir: get_option('datadir') / 'wayland-sessions')
install_data('../../docs/shell.md', install_dir: get_option('datadir') / 'doc/pellucid')
install_man('pellucid-shell.1')
