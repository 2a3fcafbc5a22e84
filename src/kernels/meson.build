has_vectors = host_machine.endian() == 'little' and cc.compiles(
  '''
  typedef int ints __attribute__((vector_size(16)));
  typedef float floats __attribute__((vector_size(16)));
  void convert(floats *to, ints *from) { *to = __builtin_convertvector(*from + 1, floats); }
  ''',
  name: 'vector extensions',
)
avx512_args = ['-mavx512f', '-mavx512bw', '-mavx512dq', '-mavx512vl', '-mavx512vbmi']

# Each tier's name, source file and flags. The generic tier is always here, for the tests.
tiers = {}
if has_vectors
  tiers += {'generic': ['vector/generic.c', cc.get_supported_arguments('-Wno-psabi')]}
endif

dispatch_sources = files('kernels.c')
if has_vectors and host_machine.cpu_family() == 'x86_64' and cc.has_multi_arguments(avx512_args)
  tiers += {
    'sse2': ['x86/sse2.c', []],
    'ssse3': ['x86/ssse3.c', ['-mssse3']],
    'avx2': ['x86/avx2.c', ['-mavx2']],
    'avx512': ['x86/avx512.c', avx512_args + cc.get_supported_arguments('-mprefer-vector-width=512')],
  }
  shipped_tiers = ['sse2', 'ssse3', 'avx2', 'avx512']
  dispatch_sources += files('x86/cpu.c')
  dispatch_args = ['-DPEL_TIERS_X86']
elif has_vectors
  shipped_tiers = ['generic']
  dispatch_args = ['-DPEL_TIERS_GENERIC']
else
  shipped_tiers = []
  dispatch_args = []
endif

kernel_libraries = [
  static_library(
    'kernels-scalar',
    dispatch_sources,
    files(
      'scalar/blend.c',
      'scalar/blur.c',
      'scalar/format.c',
      'scalar/geometry.c',
      'scalar/glass.c',
      'scalar/sample.c',
    ),
    c_args: [
      library_args,
      dispatch_args,
      cc.get_supported_arguments('-fno-tree-vectorize', '-fno-tree-slp-vectorize'),
    ],
    include_directories: library_includes,
    gnu_symbol_visibility: 'hidden',
    pic: true,
  ),
]

# The geometry kernels are plain loops. GCC vectorises them only at -O3, and only if these two
# passes have not first turned their selects into branches.
geometry_args = cc.get_supported_arguments('-fno-thread-jumps', '-fno-tree-pre')
tier_options = get_option('optimization') == '2' ? ['optimization=3'] : []

unshipped_kernel_libraries = []
foreach name, tier : tiers
  foreach part : [['kernels-', tier[0], []], ['geometry-', 'vector/geometry.c', geometry_args]]
    part_library = static_library(
      part[0] + name,
      part[1],
      c_args: [library_args, tier[1], part[2], f'-DTIER_GEOMETRY_INIT=pel_@name@_geometry_init'],
      override_options: tier_options,
      include_directories: library_includes,
      gnu_symbol_visibility: 'hidden',
      pic: true,
      build_by_default: false,
    )
    if name in shipped_tiers
      kernel_libraries += part_library
    else
      unshipped_kernel_libraries += part_library
    endif
  endforeach
endforeach
