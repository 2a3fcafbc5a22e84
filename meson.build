project(
  'pellucid',
  'c',
  version: '1.0.0',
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

public_include = include_directories('include')
libm = cc.find_library('m', required: false)

subdir('src')
subdir('apps')
if cli_found
  cli = executable('pellucid', cli_sources, dependencies: [app_common_dep, gpu_dep, viewer_dep], install: true)
endif
subdir('adapters/lvgl')
subdir('adapters/wlr_scene')
subdir('apps/shell')
if shell_found
  shell = executable('pellucid-shell', shell_sources, dependencies: shell_dep, install: true)
endif
if not get_option('tests').disabled()
  subdir('examples')
  subdir('tests')
endif
subdir('bench')
subdir('cross')
subdir('web')
