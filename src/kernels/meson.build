kernel_libraries = [
  static_library(
    'kernels-scalar',
    files(
      'kernels.c',
      'scalar/blend.c',
      'scalar/blur.c',
      'scalar/format.c',
      'scalar/geometry.c',
      'scalar/glass.c',
      'scalar/sample.c',
    ),
    c_args: library_args,
    include_directories: library_includes,
    gnu_symbol_visibility: 'hidden',
    pic: true,
  ),
]
