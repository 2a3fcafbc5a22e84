cmocka = dependency('cmocka', required: get_option('tests'))
if not cmocka.found()
  subdir_done()
endif

test_threads = dependency('threads', required: get_option('threads'))
library_test_dep = declare_dependency(
  compile_args: '-DHAS_THREADS=@0@'.format(test_threads.found().to_int()),
  dependencies: [pellucid_dep, cmocka, libm, test_threads],
)
library_test_support = static_library(
  'support',
  files(
    'support/check.c',
    'support/heap.c',
    'support/surface.c',
    'support/view.c',
    'support/world.c',
    'support/world_assets.c',
    'support/world_nodes.c',
  ),
  dependencies: library_test_dep,
)

library_tests = {}
foreach subject : [
  'one_picture',
]
  program = executable(
    subject,
    subject + '.c',
    link_with: library_test_support,
    dependencies: library_test_dep,
  )
  library_tests += {subject: program}
  test(subject, program, suite: 'library', timeout: 120)
endforeach

if test_threads.found()
  test(
    'one_picture_threads',
    library_tests['one_picture'],
    env: {'PELLUCID_WAY': 'threads', 'PELLUCID_SEEDS': '1001-1020'},
    suite: 'threads',
    timeout: 120,
  )
endif
