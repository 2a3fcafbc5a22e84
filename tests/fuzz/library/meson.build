seeds = meson.current_source_dir() / 'seeds'
fuzz_targets += {
  'name': 'path',
  'sources': files('path.c'),
  'dependencies': pellucid_static_dep,
  'seeds': [seeds / 'path'],
  'runs': 5000,
  'options': ['-max_len=400', '-only_ascii=1'],
}
if cmocka.found()
  fuzz_targets += {
    'name': 'calls',
    'sources': files('calls.c'),
    'dependencies': library_test_dep,
    'seeds': [seeds / 'calls'],
    'runs': 500,
    'options': ['-max_len=500', '-len_control=0'],
  }
endif
