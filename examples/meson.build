test('glass-bar', executable('glass-bar', 'glass_bar.c', dependencies: pellucid_dep), suite: 'examples')
test('one-call', executable('one-call', 'one_call.c', dependencies: pellucid_dep), suite: 'examples')
test('banded-host', executable('banded-host', 'banded_host.c', dependencies: pellucid_dep), suite: 'examples')

example_cairo = dependency('cairo', required: false, include_type: 'system')
if example_cairo.found()
  test(
    'cairo-glass',
    executable('cairo-glass', 'cairo_glass.c', dependencies: [pellucid_dep, example_cairo]),
    args: meson.current_build_dir() / 'cairo-glass.png',
    # Fontconfig keeps its caches to the end.
    env: {'ASAN_OPTIONS': 'detect_leaks=0'},
    suite: 'examples',
  )
endif

example_pixman = dependency('pixman-1', required: false, include_type: 'system')
if example_pixman.found()
  test(
    'pixman-damage',
    executable('pixman-damage', 'pixman_damage.c', dependencies: [pellucid_dep, example_pixman]),
    suite: 'examples',
  )
endif

if cc.has_header('linux/fb.h')
  test(
    'small-panel',
    executable('small-panel', 'small_panel.c', dependencies: pellucid_dep),
    args: ['-o', meson.current_build_dir() / 'small-panel.ppm'],
    suite: 'examples',
  )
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
  # Three whole frames play, and part of one is an error.
  test(
    'video-player',
    find_program('sh'),
    args: [
      '-c',
      'head -c 10680 /dev/zero | "$0" 59 40 200 && ! head -c 100 /dev/zero | "$0" 59 40',
      executable('video-player', 'video_player.c', dependencies: [pellucid_dep, example_sdl2]),
    ],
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

if not meson.is_cross_build()
  sanitizers = get_option('b_sanitize')
  test(
    'manual',
    find_program('../tools/check-manual.sh'),
    args: [static_pellucid, cc.cmd_array(), sanitizers == 'none' ? [] : '-fsanitize=' + sanitizers],
    suite: 'examples',
    timeout: 120,
  )
endif
