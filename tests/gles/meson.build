if not egl_found or not cmocka.found()
  subdir_done()
endif

gles_test_dep = declare_dependency(
  include_directories: include_directories('../library'),
  dependencies: [library_test_dep, offscreen_dep],
)
gles_test_support = static_library('gles-support', 'panel.c', 'spy.c', dependencies: gles_test_dep)

# Mesa compiles slowly, so its cache is kept; but not in the user's home.
gles_test_env = {'MESA_SHADER_CACHE_DIR': meson.current_build_dir() / 'shaders'}
foreach subject : ['failures', 'host', 'seeded', 'sources', 'terms', 'timers', 'work']
  test(
    'gles_' + subject,
    executable('gles_' + subject, subject + '.c', link_with: gles_test_support, dependencies: gles_test_dep),
    env: gles_test_env,
    suite: 'gles',
    timeout: 120,
  )
endforeach

test(
  'gles_fidelity',
  executable(
    'gles_fidelity',
    ['fidelity_gles.c', '../library/fidelity.c'],
    link_with: gles_test_support,
    dependencies: gles_test_dep,
  ),
  env: gles_test_env,
  suite: 'gles',
  timeout: 120,
)

if is_variable('cli_test_support')
  test(
    'gles_command',
    executable(
      'gles_command',
      'command.c',
      include_directories: '../cli',
      link_with: cli_test_support,
      dependencies: cli_test_dep,
    ),
    env: gles_test_env + {'PELLUCID': cli.full_path()},
    depends: cli,
    suite: 'gles',
    timeout: 120,
  )
endif
