wlroots_test_environment = {
  'ASAN_OPTIONS': 'malloc_context_size=2',
  'LSAN_OPTIONS': 'print_suppressions=0:suppressions=' + meson.current_source_dir() / 'leaks.supp',
}
if not shell_found
  subdir_done()
endif
shell_test_libraries = [app_common_dep]
foreach name : ['cmocka', 'wayland-client', 'xkbcommon']
  library = dependency(name, required: get_option('tests'), include_type: 'system')
  if not library.found()
    subdir_done()
  endif
  shell_test_libraries += library
endforeach

client_header = generator(wayland_scanner, output: '@BASENAME@-client-protocol.h', arguments: ['client-header', '@INPUT@', '@OUTPUT@'])
client_protocols = [xdg_shell_xml, files('protocol/input-method.xml'), protocol_folder / 'stable/viewporter/viewporter.xml']
client_protocols += background_effect_xml
shell_test_client = executable(
  'client',
  'client.c',
  client_header.process(client_protocols),
  protocol_code.process(client_protocols),
  c_args: '-D_XOPEN_SOURCE=700',
  dependencies: [dependency('glib-2.0', include_type: 'system'), dependency('wayland-client')],
)

shell_test_dep = declare_dependency(
  compile_args: [
    '-DSHELL_PATH="@0@"'.format(shell.full_path()),
    '-DCLIENT_PATH="@0@"'.format(shell_test_client.full_path()),
    '-DOLD_WLROOTS=@0@'.format(old_wlroots.to_int()),
  ],
  dependencies: shell_test_libraries,
)
shell_test_support = static_library('shell-support', 'session.c', 'shot.c', shell_client_source, dependencies: shell_test_dep)

peer_protocols = [xdg_shell_xml, constraints_xml, layer_shell_xml, output_power_xml, screencopy_xml, session_lock_xml]
peer_protocols += files('protocol/foreign-toplevel.xml', 'protocol/input-method.xml', 'protocol/virtual-pointer.xml')
peer_protocols += [
  protocol_folder / 'stable/presentation-time/presentation-time.xml',
  protocol_folder / 'staging/xdg-activation/xdg-activation-v1.xml',
  protocol_folder / 'unstable/idle-inhibit/idle-inhibit-unstable-v1.xml',
  protocol_folder / 'unstable/relative-pointer/relative-pointer-unstable-v1.xml',
  protocol_folder / 'unstable/text-input/text-input-unstable-v3.xml',
]
if not old_wlroots
  peer_protocols += [
    protocol_folder / 'staging/fractional-scale/fractional-scale-v1.xml',
    protocol_folder / 'staging/security-context/security-context-v1.xml',
  ]
endif
peer_headers = []
foreach xml : peer_protocols
  peer_headers += custom_target(
    input: xml,
    output: '@BASENAME@-client-protocol.h',
    command: [wayland_scanner, 'client-header', '@INPUT@', '@OUTPUT@'],
  )
endforeach
shell_peer = static_library('shell-peer', 'peer.c', peer_headers, protocol_code.process(peer_protocols), dependencies: shell_test_dep)

shell_subjects = ['apps', 'desktop', 'device', 'faults', 'gestures', 'layers', 'layout', 'pointers', 'secrets', 'typing']
shell_programs = {}
foreach subject : shell_subjects + ['bench']
  shell_programs += {
    subject: executable(
      'shell_' + subject,
      [subject + '.c', peer_headers],
      link_with: [shell_peer, shell_test_support],
      dependencies: shell_test_dep,
    ),
  }
endforeach

shell_runs = [['gestures', 'rgb565'], ['secrets', 'rgb565']]
foreach subject : shell_subjects
  shell_runs += [[subject, 'xrgb8888']]
endforeach
foreach run : shell_runs
  test(
    'shell_@0@_@1@'.format(run[0], run[1]),
    shell_programs[run[0]],
    env: wlroots_test_environment + {'FORMAT': run[1]},
    depends: [shell, shell_test_client],
    suite: 'shell',
    timeout: 600,
  )
endforeach

test(
  'shell_configs',
  executable(
    'shell_configs',
    'configs.c',
    c_args: '-DTESTS_FOLDER="@0@"'.format(meson.current_source_dir()),
    dependencies: [shell_dep, shell_test_libraries],
  ),
  suite: 'shell',
)
test('shell_pacing', executable('shell_pacing', 'pacing.c', dependencies: [shell_dep, shell_test_libraries]), suite: 'shell')
test('shell_power_key', executable('shell_power_key', 'power_key.c', dependencies: [shell_dep, shell_test_libraries]), suite: 'shell')
test('shell_completion', find_program('completion.sh'), args: shell, suite: 'shell')

# For ./dev test drm.
executable(
  'shell_drm',
  ['drm/drm.c', 'drm/machine.c', peer_headers],
  c_args: '-DSMALL_PANEL_PATH="@0@"'.format(meson.project_build_root() / 'examples/small-panel'),
  link_with: [shell_peer, shell_test_support],
  dependencies: shell_test_dep,
)

# For ./dev test wlcs.
wlcs = dependency('wlcs', version: '>= 1.7', required: false, include_type: 'system')
if wlcs.found()
  shared_module(
    'shell_wlcs',
    'wlcs/handshake.c',
    'wlcs/module.c',
    peer_headers,
    protocol_code.process(xdg_shell_xml, layer_shell_xml),
    shell_client_source,
    c_args: '-DCONFIG_PATH="@0@"'.format(meson.current_source_dir() / 'wlcs/shell.json'),
    dependencies: [shell_test_dep, wlcs],
  )
endif
