project('app', 'c')
executable('app', '../app.c', dependencies: dependency('pellucid', version: '>= 1.0', static: true))
