wlroots_test_environment = {
  'ASAN_OPTIONS': 'malloc_context_size=2',
  'LSAN_OPTIONS': 'print_suppressions=0:suppressions=' + meson.current_source_dir() / 'leaks.supp',
}
if not shell_found
  subdir_done()
endif
shell_test_libraries = [app_common_dep]
foreach name : ['cmocka', 'wayland-client']
  library = dependency(name, required: get_option('tests'), include_type: 'system')
  if not library.found()
    subdir_done()
  endif
  shell_test_libraries += library
endforeach

client_header = generator(wayland_scanner, output: '@BASENAME@-client-protocol.h', arguments: ['client-header', '@INPUT@', '@OUTPUT@'])
client_protocols = [xdg_shell_xml, protocol_folder / 'stable/viewporter/viewporter.xml']
if has_background_effect
  client_protocols += background_effect_xml
endif
background_effect_flag = '-DHAS_BACKGROUND_EFFECT=@0@'.format(has_background_effect.to_int())
shell_test_client = executable(
  'client',
  'client.c',
  client_header.process(client_protocols),
  protocol_code.process(client_protocols),
  c_args: ['-D_XOPEN_SOURCE=700', background_effect_flag],
  dependencies: [dependency('glib-2.0', include_type: 'system'), dependency('wayland-client')],
)

shell_test_dep = declare_dependency(
  compile_args: [
    background_effect_flag,
    '-DSHELL_PATH="@0@"'.format(shell.full_path()),
    '-DCLIENT_PATH="@0@"'.format(shell_test_client.full_path()),
    '-DOLD_WLROOTS=@0@'.format(old_wlroots.to_int()),
  ],
  dependencies: shell_test_libraries,
)
shell_test_support = static_library('shell-support', 'session.c', 'shot.c', shell_client_source, dependencies: shell_test_dep)

shell_programs = {}
foreach subject : ['bench', 'desktop', 'faults', 'gestures']
  shell_programs += {
    subject: executable('shell_' + subject, subject + '.c', link_with: shell_test_support, dependencies: shell_test_dep),
  }
endforeach

foreach run : [['desktop', 'xrgb8888'], ['faults', 'xrgb8888'], ['gestures', 'xrgb8888'], ['gestures', 'rgb565']]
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
test('shell_completion', find_program('completion.sh'), args: shell, suite: 'shell')
