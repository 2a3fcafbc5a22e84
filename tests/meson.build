subdir('kernels')
subdir('library')
subdir('cli')
