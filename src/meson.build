library_includes = [public_include, include_directories('.')]
library_args = cc.get_supported_arguments('-fno-math-errno', '-fno-trapping-math')

subdir('kernels')

libpellucid = static_library('pellucid', link_whole: kernel_libraries)
pellucid_dep = declare_dependency(link_with: libpellucid, include_directories: public_include, dependencies: libm)
pellucid_static_dep = pellucid_dep
