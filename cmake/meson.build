# Installs the files with which CMake's find_package finds what Meson has built.
fs = import('fs')
package_folder = get_option('libdir') / 'cmake' / 'pellucid'

steps_up = []
foreach step : get_option('libdir').split('/')
  steps_up += '..'
endforeach
package = {
  'prefix': fs.is_absolute(get_option('libdir')) ? get_option('prefix') : '/'.join(steps_up),
  'includedir': '${_pellucid_prefix}' / get_option('includedir'),
  'datadir': '${_pellucid_prefix}' / get_option('datadir'),
  'libm': libm.found() ? '-lm' : '',
}

shared_folder = on_windows ? '${_pellucid_prefix}' / get_option('bindir') : '${_pellucid_libdir}'
import_library = cc.get_argument_syntax() == 'msvc' ? 'pellucid.lib' : 'libpellucid.dll.a'
kinds = {
  'shared': {
    'location': shared_folder / fs.name(shared_pellucid.full_path()),
    'import_library': on_windows ? '${_pellucid_libdir}' / import_library : '',
    'definitions': on_windows ? 'PEL_DLL' : '',
    'libraries': '',
  },
  'static': {
    'location': '${_pellucid_libdir}' / fs.name(static_pellucid.full_path()),
    'import_library': '',
    'definitions': '',
    'libraries': package['libm'] + (threads.found() and not on_windows ? ';-pthread' : ''),
  },
}
foreach kind, values : kinds
  configure_file(
    input: 'package/meson-targets.cmake.in',
    output: f'pellucid-@kind@.cmake',
    configuration: package + values + {'type': kind.to_upper()},
    install_dir: package_folder,
  )
endforeach

configure_file(
  input: 'package/pellucid-config-version.cmake.in',
  output: '@BASENAME@',
  configuration: {'pellucid_version': meson.project_version(), 'CMAKE_SIZEOF_VOID_P': cc.sizeof('void *')},
  install_dir: package_folder,
)
install_data('package/pellucid-config.cmake', install_dir: package_folder)
