cmocka = dependency('cmocka', required: get_option('tests'))
if not cmocka.found()
  subdir_done()
endif

test_threads = dependency('threads', required: get_option('threads'))
memory_sanitizer = get_option('b_sanitize') == 'memory'
library_test_dep = declare_dependency(
  compile_args: [
    memory_sanitizer ? '-DMEMORY_SANITIZER' : [],
    '-DHAS_THREADS=@0@'.format(test_threads.found().to_int()),
    '-DVERSION="@0@"'.format(meson.project_version()),
  ],
  include_directories: include_directories('.', '../model'),
  dependencies: [pellucid_dep, cmocka, libm, test_threads],
)
runners = {}
foreach runner : ['cmocka', 'plain']
  source = f'support/run_@runner@.c'
  runners += {runner: static_library('run-' + runner, source, dependencies: library_test_dep)}
endforeach
test_runner = runners[memory_sanitizer or get_option('fuzz') ? 'plain' : 'cmocka']
library_test_support = static_library(
  'support',
  files(
    '../model/model.c',
    '../model/model_pane.c',
    'support/call.c',
    'calls/assets.c',
    'calls/drawing.c',
    'calls/frames.c',
    'calls/machine.c',
    'calls/nodes.c',
    'calls/script.c',
    'calls/widgets.c',
    'support/check.c',
    'support/heap.c',
    'support/ideal.c',
    'support/judge.c',
    'support/sized.c',
    'support/stage.c',
    'support/surface.c',
    'support/video.c',
    'support/view.c',
    'support/world.c',
    'support/world_assets.c',
    'support/world_nodes.c',
  ),
  link_whole: test_runner,
  dependencies: library_test_dep,
)

library_test_dep = declare_dependency(link_with: library_test_support, dependencies: library_test_dep)

one_picture = executable('one_picture', 'one_picture.c', dependencies: library_test_dep)
test('one_picture', one_picture, suite: 'library', timeout: 120, priority: 1)

fidelity = executable('fidelity', 'fidelity.c', 'fidelity_cpu.c', dependencies: library_test_dep)
test('fidelity', fidelity, suite: 'library', timeout: 120)

foreach subject : [
  'adapting',
  'allocations',
  'backdrops',
  'bands',
  'effects',
  'errors',
  'fields',
  'formats',
  'getters',
  'growth',
  'hits',
  'images',
  'lean',
  'lifetimes',
  'limits',
  'manual',
  'material',
  'memory',
  'merges',
  'motion',
  'numbers',
  'one_call',
  'outlines',
  'panes',
  'path_edits',
  'paths',
  'poses',
  'rims',
  'shapes',
  'strokes',
  'structs',
  'themes',
  'work',
]
  program = executable(subject, subject + '.c', dependencies: library_test_dep)
  slow = subject in ['allocations', 'fields', 'material', 'memory', 'numbers']
  test(subject, program, suite: ['library'] + (slow ? ['exhaustive'] : []), timeout: 120)
endforeach

# MSan cannot follow a library that was built without it.
test_libyuv = cc.find_library('yuv', has_headers: 'libyuv.h', required: false)
with_libyuv = test_libyuv.found() and not memory_sanitizer
video_test = executable(
  'video',
  'video.c',
  c_args: '-DHAS_LIBYUV=@0@'.format(with_libyuv.to_int()),
  dependencies: [library_test_dep, with_libyuv ? test_libyuv : []],
)
test('video', video_test, suite: 'library', timeout: 120)

# It steps through instructions by signals, which the sanitizers take for their own.
if host_machine.cpu_family() == 'x86_64' and host_machine.system() == 'linux' and get_option('b_sanitize') == 'none'
  test('scanout', executable('scanout', 'scanout.c', dependencies: library_test_dep), suite: 'library', timeout: 120)
endif

if test_threads.found()
  foreach subject : ['background', 'threads']
    program = executable(subject, subject + '.c', dependencies: library_test_dep)
    test(subject, program, suite: ['library', 'threads'], timeout: 120)
  endforeach
  test(
    'one_picture_threads',
    one_picture,
    env: {'PELLUCID_WAY': 'threads', 'PELLUCID_SEEDS': '1001-1020'},
    suite: ['library', 'threads'],
    timeout: 120,
  )
endif
