# Tuned kernels load texels and lanes that they then give no weight, which MSan cannot follow.
under_msan = get_option('b_sanitize') == 'memory'
has_vectors = not under_msan and host_machine.endian() == 'little' and cc.compiles(
  '''
  #ifndef __GNUC__
  #error
  #endif
  typedef int ints __attribute__((vector_size(16)));
  typedef float floats __attribute__((vector_size(16)));
  void convert(floats *to, ints *from) { *to = __builtin_convertvector(*from + 1, floats); }
  ''',
  name: 'vector extensions',
)

isas = {}
foreach line : import('fs').read('isas.ini').split('\n')
  if line.startswith('[')
    id = line.strip('[]\r')
    isas += {id: {}}
  elif line.strip() != '' and not line.startswith('#')
    key = line.split(' = ')[0]
    isas += {id: isas[id] + {key: line.split(key + ' = ')[1].strip()}}
  endif
endforeach

# The geometry kernels are plain loops. GCC vectorises them only at -O3, and only if these two
# passes have not first turned their selects into branches.
geometry_args = cc.get_supported_arguments('-fno-thread-jumps', '-fno-tree-pre')
isa_options = get_option('optimization') == '2' ? ['optimization=3'] : []

kernel_libraries = []
unshipped_kernel_libraries = []
shipped_isas = []
dispatch_args = []
isa_report = {'scalar': 'always'}
foreach id, isa : isas
  vectors = isa.has_key('vectors')
  suits = cc.compiles('#if !(@0@)\n#error\n#endif\nint suits;'.format(isa['for']))
  test = '#if !(@0@)\n#error\n#endif\nint builds;\n'.format(isa['when'])
  if isa.has_key('probe')
    header = isa['probe'].split()[0]
    test += '#include <@0@>\nvoid probe(void) { __typeof__(@1@) *value = 0; (void)value; }'.format(
      header,
      isa['probe'].split(header)[1],
    )
  endif

  flags = []
  feature = ''
  if not suits
    # It is for other CPUs, and not worth a word.
  elif under_msan
    isa_report += {id: 'NOT BUILT: MSan cannot follow it'}
  elif vectors and not has_vectors
    isa_report += {id: 'NOT BUILT: it needs a little-endian CPU, and the vector types of GCC or clang'}
  elif cc.compiles(test)
    feature = '0'
    isa_report += {id: 'always'}
  elif isa.has_key('flags') and cc.compiles(test, args: isa['flags'].split())
    flags = isa['flags'].split()
    feature = isa['feature']
    isa_report += {id: feature == '0' ? 'always' : 'if the CPU has it, by a check at run time'}
  else
    isa_report += {id: 'NOT BUILT: it needs ' + isa['needs']}
  endif

  # The generic vectors compile anywhere, so the tests check them even where they are not shipped.
  if feature == '' and not (id == 'generic' and has_vectors)
    continue
  endif
  parts = {'kernels-': [isa['sources'].split(), []]}
  if vectors
    parts += {'geometry-': ['vector/geometry.c', geometry_args]}
  endif
  flags += cc.get_supported_arguments(isa.get('tuning', '').split())
  libraries = []
  foreach prefix, part : parts
    libraries += static_library(
      prefix + id,
      part[0],
      c_args: [library_args, flags, part[1], f'-DISA_GEOMETRY_INIT=pel_@id@_geometry_init'],
      override_options: vectors ? isa_options : [],
      include_directories: library_includes,
      gnu_symbol_visibility: 'hidden',
      pic: true,
      build_by_default: false,
    )
  endforeach
  if feature == ''
    unshipped_kernel_libraries += libraries
    continue
  endif
  kernel_libraries += libraries
  shipped_isas += 'ISA(@0@,@1@,@2@)'.format(id, isa['name'], feature)
  if feature == '0'
    dispatch_args = ['-DPEL_SURE_ISA=' + shipped_isas[-1]]
  endif
endforeach
dispatch_args += '-DPEL_ISAS=' + ''.join(shipped_isas)
summary(isa_report, section: 'Kernels')

kernel_libraries += [
  static_library(
    'kernels-scalar',
    scalar_sources,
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
