library_includes = [public_include, include_directories('.')]
library_args = cc.get_supported_arguments('-fno-math-errno', '-fno-trapping-math')

subdir('kernels')
