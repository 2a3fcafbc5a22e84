if not cli_found or not viewer_found or not is_variable('cli_test_support')
  subdir_done()
endif

test(
  'window',
  executable('window', 'desktop.c', 'window.c', link_with: cli_test_support, dependencies: cli_test_dep),
  env: {
    'PELLUCID': cli.full_path(),
    'LSAN_OPTIONS': 'print_suppressions=0:suppressions=' + meson.current_source_dir() / '../cli/leaks.supp',
  },
  depends: cli,
  suite: 'viewer',
  timeout: 180,
)
