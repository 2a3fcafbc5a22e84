test('glass-bar', executable('glass-bar', 'glass_bar.c', dependencies: pellucid_dep), suite: 'examples')
test(
  'readme',
  find_program('../tools/check-readme.sh'),
  args: [meson.project_source_root() / 'README.md', files('glass_bar.c')],
  suite: 'examples',
)

if cc.has_header('linux/fb.h')
  test('small-panel', executable('small-panel', 'small_panel.c', dependencies: pellucid_dep), suite: 'examples')
endif

example_sdl2 = dependency('sdl2', version: '>= 2.0.16', required: get_option('viewer'), include_type: 'system')
if example_sdl2.found()
  test(
    'sdl2-deck',
    executable('sdl2-deck', 'sdl2_deck.c', dependencies: [pellucid_dep, example_sdl2]),
    args: 'quit-at-rest',
    env: {'SDL_VIDEODRIVER': 'dummy'},
    suite: 'examples',
  )
  test(
    'sdl2-gles',
    executable('sdl2-gles', 'sdl2_gles.c', dependencies: [pellucid_dep, example_sdl2]),
    args: '3',
    # SDL unloads the GL driver, whose own memory then looks leaked.
    env: {'SDL_VIDEODRIVER': 'offscreen', 'MESA_SHADER_CACHE_DISABLE': 'true', 'ASAN_OPTIONS': 'detect_leaks=0'},
    suite: 'examples',
  )
endif
