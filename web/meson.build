# The page is all that this folder builds: pellucid.wasm and the files beside it.
if host_machine.cpu_family() != 'wasm32'
  subdir_done()
endif

executable(
  'pellucid',
  'playground.c',
  name_suffix: 'wasm',
  dependencies: pellucid_static_dep,
  link_args: ['-mexec-model=reactor', '-Wl,--strip-all'],
)
