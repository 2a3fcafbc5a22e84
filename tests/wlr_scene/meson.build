if not wlr_scene_found
  subdir_done()
endif
plain_example = executable('plain_compositor', wlr_scene_example_source, c_args: '-DWITH_PELLUCID=0', dependencies: wlroots_dep)
test('wlr_scene_changed_lines', find_program('count-changes.sh'), args: wlr_scene_example_source, suite: 'wlr_scene')

wlr_scene_cmocka = dependency('cmocka', required: get_option('tests'), include_type: 'system')
wayland_client = dependency('wayland-client', required: get_option('tests'), include_type: 'system')
if not wlr_scene_cmocka.found() or not wayland_client.found()
  subdir_done()
endif

guest_sources = files('guest.c')
foreach xml : [background_effect_xml, protocol_folder / 'stable/presentation-time/presentation-time.xml']
  foreach kind, suffix : {'client-header': 'client-protocol.h', 'private-code': 'protocol.c'}
    guest_sources += custom_target(
      input: xml,
      output: '@BASENAME@-' + suffix,
      command: [wayland_scanner, kind, '@INPUT@', '@OUTPUT@'],
    )
  endforeach
endforeach
guest_dep = declare_dependency(sources: guest_sources, dependencies: [wlroots_dep, wlr_scene_dep, wayland_client])
executable('wlr_scene_bench', 'bench.c', dependencies: guest_dep)

foreach subject : ['drawing', 'calls', 'surfaces'] + (old_wlroots ? [] : ['states'])
  program = executable(
    'wlr_scene_' + subject,
    subject + '.c',
    'desk.c',
    dependencies: [subject == 'surfaces' ? guest_dep : [wlroots_dep, wlr_scene_dep], wlr_scene_cmocka],
  )
  test('wlr_scene_' + subject, program, env: wlroots_test_environment, suite: 'wlr_scene', timeout: 300)
endforeach

if is_variable('shell_test_support')
  program = executable(
    'wlr_scene_clients',
    'clients.c',
    c_args: ['-DEXAMPLE_PATH="@0@"'.format(wlr_scene_example.full_path()), '-DPLAIN_PATH="@0@"'.format(plain_example.full_path())],
    link_with: shell_test_support,
    dependencies: shell_test_dep,
  )
  test(
    'wlr_scene_clients',
    program,
    env: wlroots_test_environment,
    depends: [wlr_scene_example, plain_example, shell_test_client],
    suite: 'wlr_scene',
    timeout: 600,
  )
endif
