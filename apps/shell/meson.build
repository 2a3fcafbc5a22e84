# The executable itself is declared at the top, so that it is built as BUILD_DIR/pellucid-shell.
shell_found = false
shell_option = shell_option.require(cli_found, error_message: 'it needs the libraries of cli')
if shell_option.disabled() or not wlroots_found
  subdir_done()
endif
shell_found = true

background_effect_xml = protocol_folder / 'staging/ext-background-effect/ext-background-effect-v1.xml'
has_background_effect = import('fs').exists(background_effect_xml) and not old_wlroots
server_header = generator(wayland_scanner, output: '@BASENAME@-protocol.h', arguments: ['server-header', '@INPUT@', '@OUTPUT@'])
protocol_code = generator(wayland_scanner, output: '@BASENAME@-protocol.c', arguments: ['private-code', '@INPUT@', '@OUTPUT@'])

shell_arguments = []
shell_client_source = files('control_client.c')
shell_sources = [embedded_photos, shell_client_source, wlroots_shared_sources]
shell_sources += files(
  'card.c',
  'card_view.c',
  'chrome.c',
  'compat.c',
  'compat_input.c',
  'compat_output.c',
  'compat_roles.c',
  'config.c',
  'config_dock.c',
  'contact.c',
  'control.c',
  'decoration.c',
  'dock.c',
  'hooks.c',
  'keyboard.c',
  'layer.c',
  'mirror.c',
  'output.c',
  'paint.c',
  'pointer.c',
  'protocols.c',
  'row.c',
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
if not old_wlroots
  shell_sources += files('lock.c')
endif
if has_background_effect
  shell_arguments += '-DHAVE_BACKGROUND_EFFECT'
  shell_sources += files('background_effect.c')
  shell_sources += [server_header.process(background_effect_xml), protocol_code.process(background_effect_xml)]
endif
shell_base_dep = declare_dependency(
  compile_args: shell_arguments,
  include_directories: include_directories('protocol'),
  dependencies: [wlroots_dep, app_common_dep, dependency('xkbcommon', include_type: 'system')],
)
shell_dep = declare_dependency(
  link_with: static_library('shell', shell_sources, dependencies: shell_base_dep),
  dependencies: shell_base_dep,
)

install_data('pellucid-shell.desktop', install_dir: get_option('datadir') / 'wayland-sessions')
install_data('../../docs/shell.md', install_dir: get_option('datadir') / 'doc/pellucid')
install_man('pellucid-shell.1')
install_data('pellucid-shell.bash', rename: 'pellucid-shell', install_dir: get_option('datadir') / 'bash-completion/completions')
