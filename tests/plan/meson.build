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

test(
  'streaming',
  executable(
    'check-streaming',
    files('levers.c', 'streaming.c'),
    c_args: library_args + ['-DHAS_THREADS=@0@'.format(test_threads.found().to_int())],
    include_directories: [library_includes, include_directories('../library')],
    objects: library_test_support.extract_all_objects(recursive: false),
    link_with: test_runner,
    dependencies: [pellucid_static_dep, cmocka],
  ),
  suite: ['library', 'threads'],
  timeout: 120,
)
