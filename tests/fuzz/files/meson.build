if not cli_found
  subdir_done()
endif

seeds = meson.current_source_dir() / 'seeds'
scenes = meson.project_source_root() / 'tests/compat/scenes'
fuzz_targets += {
  'name': 'image',
  'sources': files('image.c', 'scratch.c'),
  'dependencies': [app_common_dep, dependency('zlib')],
  'seeds': [seeds / 'image'],
  'runs': 2000,
  'options': ['-max_len=4096', '-malloc_limit_mb=600'],
}
fuzz_targets += {
  'name': 'scene',
  'sources': files('scene.c', 'scratch.c') + (get_option('fuzz') ? files('scene_mutator.c') : []),
  'dependencies': [app_common_dep, declare_dependency(compile_args: '-DSCENES="@0@"'.format(scenes))],
  'seeds': [seeds / 'scene', scenes],
  'runs': 3000,
  'options': ['-max_len=2048', '-len_control=0', '-dict=' + meson.current_source_dir() / 'scene.dict'],
  'env': {'LSAN_OPTIONS': 'print_suppressions=0:suppressions=' + meson.project_source_root() / 'tests/cli/leaks.supp'},
}
