if not cmocka.found()
  subdir_done()
endif

test(
  'plan',
  executable(
    'check-plan',
    files('../library/support/check.c', 'inside.c'),
    c_args: library_args,
    include_directories: [library_includes, include_directories('../library')],
    link_with: test_runner,
    dependencies: [pellucid_static_dep, cmocka],
  ),
  suite: 'library',
)
