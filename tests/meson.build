subdir('kernels')
subdir('library')
subdir('widgets')
subdir('cli')
