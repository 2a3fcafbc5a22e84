if not cli_found
  subdir_done()
endif

cli_test_libraries = []
foreach name : ['cmocka', 'glib-2.0', 'jansson', 'lcms2', 'libexif', 'libjpeg', 'libpng', 'libwebp', 'libwebpdemux', 'libwebpmux', 'zlib']
  library = dependency(name, required: get_option('tests'), include_type: 'system')
  if not library.found()
    subdir_done()
  endif
  cli_test_libraries += library
endforeach

cli_test_dep = declare_dependency(
  compile_args: ['-D_XOPEN_SOURCE=700', '-DVERSION="@0@"'.format(meson.project_version()), decoder_flags],
  dependencies: cli_test_libraries,
)
cli_test_support = static_library('cli-support', 'harness.c', 'images.c', dependencies: cli_test_dep)

foreach subject : [
  'bad_input',
  'demo',
  'glass',
  'image_files',
  'layout',
  'limits',
  'options',
  'outputs',
  'photos',
  'quality',
  'released_scenes',
  'safe_outputs',
  'scenes',
  'text',
]
  test(
    'cli_' + subject,
    executable('cli_' + subject, subject + '.c', link_with: cli_test_support, dependencies: [cli_test_dep, libm]),
    env: {
      'PELLUCID': cli.full_path(),
      'SANITIZERS': get_option('b_sanitize'),
      'SCENES': meson.project_source_root() / 'scenes',
      'LSAN_OPTIONS': 'print_suppressions=0:suppressions=' + meson.current_source_dir() / 'leaks.supp',
    },
    depends: cli,
    suite: 'cli',
    timeout: 120,
  )
endforeach

test(
  'cli_comparison',
  executable(
    'cli_comparison',
    'comparison.c',
    '../../apps/cli/comparison.c',
    dependencies: [cli_test_dep, libm],
    include_directories: '../../apps',
  ),
  suite: 'cli',
)

test(
  'cli_manual',
  find_program('manual.sh'),
  args: [cli, man_pages[0], meson.project_source_root() / 'apps/cli/completion'],
  suite: 'cli',
  timeout: 120,
)
