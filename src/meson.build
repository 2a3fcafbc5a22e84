library_includes = [public_include, include_directories('.')]
# Without the first two, loops that take square roots or compare floats are not vectorised.
library_args = cc.get_supported_arguments('-fno-math-errno', '-fno-trapping-math')
library_args += ['-D_POSIX_C_SOURCE=200809L', '-DPEL_VERSION_TEXT="@0@"'.format(meson.project_version())]

# Win32's threads need no library, and Meson would offer MinGW's POSIX ones.
on_windows = host_machine.system() == 'windows'
threads = on_windows ? declare_dependency() : dependency('threads', required: get_option('threads'))
if threads.found() and not get_option('threads').disabled()
  library_args += '-DPEL_HAVE_THREADS'
endif
if on_windows
  # base/gcc_faults.h gives the assembler macros, which do not survive link-time optimisation.
  library_args += cc.get_supported_arguments('-fno-lto')
endif

library_sources = []
scalar_sources = []
foreach line : import('fs').read('sources.txt').split('\n')
  if line.startswith('kernels/')
    scalar_sources += files(line.strip())
  elif line.strip() != '' and not line.startswith('#')
    library_sources += files(line.strip())
  endif
endforeach

subdir('kernels')

library_settings = {
  'sources': library_sources,
  'include_directories': library_includes,
  'dependencies': [libm, threads],
  'link_whole': kernel_libraries,
  'gnu_symbol_visibility': 'hidden',
  'install': true,
}
if on_windows
  # The two cannot share their objects, or a program would export the static library's functions.
  static_pellucid = static_library('pellucid', c_args: library_args, kwargs: library_settings)
  shared_pellucid = shared_library(
    'pellucid',
    c_args: [library_args, '-DPEL_BUILDING_DLL'],
    # The DLL then needs none of MinGW's own.
    link_args: cc.get_argument_syntax() == 'gcc' ? '-static' : [],
    version: meson.project_version(),
    kwargs: library_settings,
  )
  libpellucid = shared_pellucid
else
  version_script = '-Wl,--version-script=' + meson.current_source_dir() / 'pellucid.map'
  libpellucid = both_libraries(
    'pellucid',
    c_args: library_args,
    link_args: cc.get_supported_link_arguments(version_script),
    link_depends: 'pellucid.map',
    version: meson.project_version(),
    kwargs: library_settings,
  )
  static_pellucid = libpellucid.get_static_lib()
  shared_pellucid = libpellucid.get_shared_lib()
endif

pellucid_dep = declare_dependency(
  link_with: shared_pellucid,
  compile_args: on_windows ? '-DPEL_DLL' : [],
  include_directories: public_include,
)
pellucid_static_dep = declare_dependency(
  link_with: static_pellucid,
  include_directories: public_include,
  dependencies: [libm, threads],
)
meson.override_dependency('pellucid', get_option('default_library') == 'static' ? pellucid_static_dep : pellucid_dep)

install_subdir('../include/pellucid', install_dir: get_option('includedir'))
import('pkgconfig').generate(
  libpellucid,
  description: 'Live window cards, blur and refracting glass, inside a frame budget',
)

awk = find_program('awk', required: false)
if awk.found() and not meson.is_subproject()
  command = [awk, '-f', files('../tools/manual.awk'), '-v', 'name=pellucid', '-v', 'section=3']
  command += ['-v', 'summary=live window cards, blur and refracting glass, from C']
  command += ['-v', 'also=pellucid(1)', '-v', 'version=' + meson.project_version(), '@INPUT@']
  custom_target(
    'pellucid.3',
    input: '../docs/api.md',
    output: 'pellucid.3',
    command: command,
    capture: true,
    install: true,
    install_dir: get_option('mandir') / 'man3',
  )
endif
