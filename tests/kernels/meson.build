check_kernels = executable(
  'check-kernels',
  files('check_blocks.c', 'check_blur.c', 'check_geometry.c', 'check_lean.c', 'check_sample.c', 'main.c', 'trial.c'),
  c_args: ['-D_DEFAULT_SOURCE', unshipped_kernel_libraries.length() > 0 ? '-DCHECK_GENERIC_TIER' : []],
  include_directories: library_includes,
  link_with: [kernel_libraries, unshipped_kernel_libraries],
  dependencies: libm,
)
test('kernels', check_kernels, timeout: 300)
