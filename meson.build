project(
  'pellucid',
  'c',
  version: '1.1.0',
  license: 'MIT',
  meson_version: '>= 0.61',
  default_options: ['c_std=c11', 'warning_level=3', 'buildtype=release', 'b_ndebug=if-release'],
)

cc = meson.get_compiler('c')
add_project_arguments(
  cc.get_supported_arguments(
    '-Wshadow',
    '-Wstrict-prototypes',
    '-Wmissing-prototypes',
    '-Wundef',
    '-Wvla',
    '-Wformat=2',
    '-Wwrite-strings',
    '-Wpointer-arith',
    '-Wimplicit-fallthrough',
    # A fused multiply-add rounds differently, and every CPU must draw the same bytes.
    '-ffp-contract=off',
  ),
  language: 'c',
)

# The x87 keeps more digits than a float has, and so would draw other bytes.
if host_machine.cpu_family() == 'x86'
  add_project_arguments(cc.get_supported_arguments('-msse2', '-mfpmath=sse'), language: 'c')
endif

# On RISC-V, GCC fuses the multiplies and adds of the loops that it vectorises, whatever it is told.
if host_machine.cpu_family().startswith('riscv') and cc.get_id() == 'gcc'
  add_project_arguments('-fno-tree-vectorize', language: 'c')
endif

public_include = include_directories('include')
libm = cc.find_library('m', required: false)

# As a subproject it builds the library alone, unless more is enabled by name.
as_subproject = meson.is_subproject()
wlr_scene_option = get_option('wlr_scene').disable_auto_if(as_subproject)
shell_option = get_option('shell').disable_auto_if(as_subproject)
tests_option = get_option('tests').disable_auto_if(as_subproject)
with_apps = not as_subproject
foreach name : ['cli', 'shell', 'tests', 'bench']
  with_apps = with_apps or get_option(name).enabled()
endforeach

subdir('src')
subdir('cmake')
subdir('adapters/wlr_scene')
if not with_apps
  subdir_done()
endif
subdir('apps')
if cli_found
  cli = executable('pellucid', cli_sources, dependencies: [app_common_dep, gpu_dep, viewer_dep], install: true)
  # For tools/draw-widgets.sh.
  executable(
    'demo-stills',
    'apps/cli/demo/stills.c',
    objects: cli.extract_objects(showcase_sources),
    dependencies: app_common_dep,
  )
endif
subdir('adapters/lvgl')
subdir('apps/shell')
if shell_found
  shell = executable('pellucid-shell', 'apps/shell/main.c', dependencies: shell_dep, install: true)
endif
if not tests_option.disabled()
  subdir('examples')
  subdir('tests')
endif
subdir('bench')
subdir('cross')
subdir('web')
