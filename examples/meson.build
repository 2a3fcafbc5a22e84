test('glass-bar', executable('glass-bar', 'glass_bar.c', dependencies: pellucid_dep), suite: 'examples')
test(
  'readme',
  find_program('../tools/check-readme.sh'),
  args: [meson.project_source_root() / 'README.md', files('glass_bar.c')],
  suite: 'examples',
)
