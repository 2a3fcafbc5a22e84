# The shell's configuration and control messages.
if not is_variable('shell_test_client')
  subdir_done()
endif
client_path_header = custom_target(
  output: 'client_path.h',
  command: ['echo', '#define CLIENT_PATH "@0@"'.format(shell_test_client.full_path())],
  capture: true,
  depends: shell_test_client,
)
shell_fuzz_words = '-dict=' + meson.current_source_dir() / 'words.dict'
fuzz_targets += [
  {
    'name': 'shell-config',
    'sources': files('config.c', 'folder.c'),
    'dependencies': shell_dep,
    'seeds': [meson.current_source_dir() / '../../compat/shell'],
    'runs': 5000,
    'options': ['-max_len=4096', shell_fuzz_words],
  },
  {
    'name': 'shell-control',
    'sources': [files('control.c', 'folder.c'), client_path_header],
    'dependencies': shell_dep,
    'seeds': [meson.current_source_dir() / 'control-seeds'],
    'runs': 600,
    'options': ['-max_len=1500', shell_fuzz_words],
    'env': wlroots_test_environment,
  },
]
