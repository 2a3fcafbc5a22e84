# The executable itself is declared at the top, so that it is built as BUILD_DIR/pellucid-shell.
shell_found = false
shell_option = shell_option.require(cli_found, error_message: 'it needs the libraries of cli')
if shell_option.disabled() or not wlroots_found
  subdir_done()
endif
shell_libraries = [wlroots_dep, app_common_dep, dependency('threads')]
foreach name, version : {
  'gio-unix-2.0': '>= 2.68',
  'wayland-protocols': '>= 1.25',
  'xkbcommon': '>= 1.0',
}
  library = dependency(name, version: version, required: shell_option, include_type: 'system')
  if not library.found()
    subdir_done()
  endif
  shell_libraries += library
endforeach
shell_found = true

session_lock_xml = protocol_folder / 'staging/ext-session-lock/ext-session-lock-v1.xml'
constraints_xml = protocol_folder / 'unstable/pointer-constraints/pointer-constraints-unstable-v1.xml'
layer_shell_xml = files('protocol/wlr-layer-shell-unstable-v1.xml')
output_power_xml = files('protocol/wlr-output-power-management-unstable-v1.xml')
screencopy_xml = files('protocol/wlr-screencopy-unstable-v1.xml')
has_xwayland = wlroots.get_variable('have_xwayland', default_value: 'false') == 'true'
server_header = generator(wayland_scanner, output: '@BASENAME@-protocol.h', arguments: ['server-header', '@INPUT@', '@OUTPUT@'])
protocol_code = generator(wayland_scanner, output: '@BASENAME@-protocol.c', arguments: ['private-code', '@INPUT@', '@OUTPUT@'])

embedded_wallpaper = custom_target(
  'embedded-wallpaper',
  input: '../../scenes/photos/brushes.jpg',
  output: 'embedded_wallpaper.c',
  command: [embed, '@OUTPUT@', '@INPUT@'],
)

shell_arguments = []
shell_client_source = files('control/client.c')
shell_sources = [embedded_wallpaper, shell_client_source, wlroots_shared_sources, background_effect_sources]
shell_sources += files(
  'base/art.c',
  'base/core.c',
  'base/hooks.c',
  'base/power_key.c',
  'base/processes.c',
  'base/row.c',
  'clients/account.c',
  'clients/card.c',
  'clients/clients.c',
  'clients/decoration.c',
  'clients/layer.c',
  'clients/lock.c',
  'clients/mirror.c',
  'clients/screen_keyboard.c',
  'clients/surface.c',
  'clients/taskbar.c',
  'clients/window.c',
  'clients/xdg.c',
  'compat/devices.c',
  'compat/outputs.c',
  'compat/platform.c',
  'compat/roles.c',
  'compat/vblank.c',
  'config/config.c',
  'config/defaults.c',
  'config/device.c',
  'control/server.c',
  'control/state.c',
  'control/verbs.c',
  'input/contact.c',
  'input/cursor.c',
  'input/keyboard.c',
  'input/pointer.c',
  'input/seat.c',
  'input/shortcuts.c',
  'input/typing.c',
  'input/typist.c',
  'output/capture.c',
  'output/management.c',
  'output/output.c',
  'output/pacing.c',
  'output/telemetry.c',
  'shell.c',
  'step.c',
  'ui/alert.c',
  'ui/apps.c',
  'ui/board.c',
  'ui/cards.c',
  'ui/dock.c',
  'ui/icon.c',
  'ui/label.c',
  'ui/launcher.c',
  'ui/layout.c',
  'ui/press.c',
  'ui/shade.c',
  'ui/sliders.c',
  'ui/status_bar.c',
  'ui/ui.c',
  'ui/wallpaper.c',
  'ui/widgets.c',
)
shell_protocols = [session_lock_xml, screencopy_xml]
if has_xwayland
  shell_arguments += '-DHAVE_XWAYLAND'
  shell_sources += files('clients/x11.c', 'compat/x11.c')
  shell_libraries += dependency('xcb', include_type: 'system').partial_dependency(compile_args: true)
endif
shell_sources += [server_header.process(shell_protocols), protocol_code.process(shell_protocols)]

# wlroots' own headers include these.
wlroots_protocol_headers = []
foreach xml : [constraints_xml, layer_shell_xml, output_power_xml]
  wlroots_protocol_headers += custom_target(
    input: xml,
    output: '@BASENAME@-protocol.h',
    command: [wayland_scanner, 'server-header', '@INPUT@', '@OUTPUT@'],
  )
endforeach
shell_base_dep = declare_dependency(
  sources: wlroots_protocol_headers,
  compile_args: shell_arguments,
  include_directories: include_directories('.'),
  dependencies: shell_libraries,
)
shell_dep = declare_dependency(
  link_with: static_library('shell', shell_sources, dependencies: shell_base_dep),
  dependencies: shell_base_dep,
)

install_data('pellucid-shell.desktop', install_dir: get_option('datadir') / 'wayland-sessions')
install_data('../../docs/shell.md', install_dir: get_option('datadir') / 'doc/pellucid')
install_man('pellucid-shell.1')
install_data('pellucid-shell.bash', rename: 'pellucid-shell', install_dir: get_option('datadir') / 'bash-completion/completions')
