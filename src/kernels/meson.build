# Vector kernels load lanes that they then discard, which MSan cannot follow through intrinsics.
has_vectors = get_option('b_sanitize') != 'memory' and host_machine.endian() == 'little' and cc.compiles(
  '''
  typedef int ints __attribute__((vector_size(16)));
  typedef float floats __attribute__((vector_size(16)));
  void convert(floats *to, ints *from) { *to = __builtin_convertvector(*from + 1, floats); }
  ''',
  name: 'vector extensions',
)
avx512_args = ['-mavx512f', '-mavx512bw', '-mavx512dq', '-mavx512vl', '-mavx512vbmi']

family = host_machine.cpu_family()
neon_args = family == 'arm' ? ['-mfpu=neon'] : []
rvv_args = ['-march=rv64gcv']
rvv_probe = '''
  #include <riscv_vector.h>
  vuint8m2x2_t pair(vuint8m2_t a) { return __riscv_vcreate_v_u8m2x2(a, a); }
  '''

# Each ISA's name, sources and flags. The generic ISA is always here, for the tests.
isas = {}
if has_vectors
  isas += {'generic': ['vector/generic.c', cc.get_supported_arguments('-Wno-psabi')]}
endif

shipped_isas = []
dispatch_sources = files('kernels.c')
dispatch_args = []
if not has_vectors
  message('Only the scalar kernels are built: the others need vector extensions')
elif family in ['x86', 'x86_64'] and cc.has_multi_arguments(avx512_args)
  isas += {
    'sse2': ['x86/sse2.c', []],
    'ssse3': ['x86/ssse3.c', ['-mssse3']],
    'avx2': ['x86/avx2.c', ['-mavx2']],
    'avx512': ['x86/avx512.c', avx512_args + cc.get_supported_arguments('-mprefer-vector-width=512')],
  }
  shipped_isas = ['sse2', 'ssse3', 'avx2', 'avx512']
  dispatch_sources += files('x86/cpu.c')
  dispatch_args = ['-DPEL_ISAS_X86']
elif family in ['aarch64', 'arm']
  # Without NEON or RVV, vectors are emulated, and lose to the scalar kernels.
  if cc.get_define('__ARM_ARCH_PROFILE') == '\'A\'' and cc.check_header('arm_neon.h', args: neon_args)
    isas += {'neon': ['arm/neon.c', neon_args]}
    shipped_isas = ['neon']
    dispatch_sources += files('arm/cpu.c')
    dispatch_args = ['-DPEL_ISAS_NEON']
  endif
elif family in ['riscv32', 'riscv64']
  if family == 'riscv64' and cc.compiles(rvv_probe, args: rvv_args, name: 'RVV intrinsics')
    rvv_sources = files(
      'riscv/blend.c',
      'riscv/blur.c',
      'riscv/format.c',
      'riscv/glass.c',
      'riscv/rvv.c',
      'riscv/sample.c',
    )
    isas += {'rvv': [rvv_sources, rvv_args]}
    shipped_isas = ['rvv']
    dispatch_sources += files('riscv/cpu.c')
    dispatch_args = ['-DPEL_ISAS_RVV']
  else
    message('The RVV kernels are not built: they need RV64, and a compiler with the RVV 1.0 intrinsics')
  endif
elif family == 'wasm32'
  # A module cannot ask for SIMD at run time, so the whole build has it or lacks it.
  if cc.get_define('__wasm_simd128__') != ''
    isas += {'simd128': ['wasm/simd128.c', []]}
    shipped_isas = ['simd128']
    dispatch_args = ['-DPEL_ISAS_SIMD128']
  endif
else
  shipped_isas = ['generic']
  dispatch_args = ['-DPEL_ISAS_GENERIC']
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
isa_options = get_option('optimization') == '2' ? ['optimization=3'] : []

unshipped_kernel_libraries = []
foreach name, isa : isas
  foreach part : [['kernels-', isa[0], []], ['geometry-', 'vector/geometry.c', geometry_args]]
    part_library = static_library(
      part[0] + name,
      part[1],
      c_args: [library_args, isa[1], part[2], f'-DISA_GEOMETRY_INIT=pel_@name@_geometry_init'],
      override_options: isa_options,
      include_directories: library_includes,
      gnu_symbol_visibility: 'hidden',
      pic: true,
      build_by_default: false,
    )
    if name in shipped_isas
      kernel_libraries += part_library
    else
      unshipped_kernel_libraries += part_library
    endif
  endforeach
endforeach
