subdir('gl')

# The executable itself is declared at the top, so that it is built as BUILD_DIR/pellucid.
cli_found = true
app_libraries = [pellucid_static_dep, libm]
foreach name, version : {
  'glib-2.0': '>= 2.68',
  'harfbuzz': '>= 2.1',
  'jansson': '>= 2.13',
  'lcms2': '>= 2.9',
  'libexif': '>= 0.6.22',
  'libjpeg': '>= 2.0',
  'libpng': '>= 1.6',
  'libwebp': '>= 1.0',
  'libwebpdemux': '>= 1.0',
  'libwebpmux': '>= 1.0',
  'pangocairo': '>= 1.44',
}
  library = dependency(name, version: version, required: get_option('cli'), include_type: 'system')
  cli_found = cli_found and library.found()
  app_libraries += library
endforeach
if not cli_found
  subdir_done()
endif

# Not every system gives giflib a pkg-config file.
giflib = cc.find_library('gif', has_headers: 'gif_lib.h', required: get_option('gif'))
libheif = dependency('libheif', version: '>= 1.13', required: get_option('heif'), include_type: 'system')
app_libraries += [giflib, libheif]
optional_decoders = giflib.found() ? files('common/image/gif_read.c') : []
optional_decoders += libheif.found() ? files('common/image/heif_read.c') : []
decoder_flags = [
  '-DHAVE_GIFLIB=@0@'.format(giflib.found().to_int()),
  '-DHAVE_LIBHEIF=@0@'.format(libheif.found().to_int()),
]

app_base_dep = declare_dependency(
  compile_args: '-D_XOPEN_SOURCE=700',
  include_directories: include_directories('.'),
  dependencies: app_libraries,
)

app_common = static_library(
  'app-common',
  'common/easing.c',
  'common/file_identity.c',
  'common/image/color_tags.c',
  'common/image/difference.c',
  'common/image/exif.c',
  'common/image/jpeg_attachments.c',
  'common/image/jpeg_read.c',
  'common/image/jpeg_write.c',
  'common/image/movie.c',
  'common/image/orientation.c',
  'common/image/picture.c',
  'common/image/png_read.c',
  'common/image/png_write.c',
  'common/image/profile.c',
  'common/image/read.c',
  'common/image/unpack.c',
  'common/image/webp_read.c',
  'common/image/webp_write.c',
  'common/literals.c',
  'common/names.c',
  'common/output.c',
  'common/paint.c',
  'common/problem.c',
  'common/scene/animation.c',
  'common/scene/element.c',
  'common/scene/gradient.c',
  'common/scene/json_file.c',
  'common/scene/keys.c',
  'common/scene/label.c',
  'common/scene/layout.c',
  'common/scene/node_keys.c',
  'common/scene/outline_keys.c',
  'common/scene/overlong.c',
  'common/scene/pane_keys.c',
  'common/scene/picture_cache.c',
  'common/scene/pose_keys.c',
  'common/scene/scene_file.c',
  'common/scene/sources.c',
  'common/scene/style_keys.c',
  'common/scene/theme_keys.c',
  'common/scene/value.c',
  'common/text.c',
  optional_decoders,
  c_args: decoder_flags,
  dependencies: app_base_dep,
)
app_common_dep = declare_dependency(link_with: app_common, dependencies: app_base_dep)

photos = '../scenes/photos'
embed = executable('embed', 'cli/demo/embed.c', native: true)
embedded_photos = custom_target(
  'embedded-photos',
  # In the order of enum photo.
  input: [
    photos / 'demo/brushes.webp',
    photos / 'demo/dandelions.webp',
    photos / 'demo/fig.webp',
    photos / 'demo/mountains.webp',
  ],
  output: 'embedded_photos.c',
  command: [embed, '@OUTPUT@', '@INPUT@'],
)
install_data(photos / 'CREDITS.md', install_dir: get_option('datadir') / 'doc/pellucid')

if egl_found
  gpu_dep = declare_dependency(sources: files('cli/gpu.c'), dependencies: offscreen_dep)
else
  gpu_dep = declare_dependency(sources: files('cli/gpu_absent.c'))
endif

showcase_sources = [embedded_photos]
showcase_sources += files(
  'cli/demo/app.c',
  'cli/demo/calibration_page.c',
  'cli/demo/chrome.c',
  'cli/demo/deck_page.c',
  'cli/demo/gallery.c',
  'cli/demo/glass_page.c',
  'cli/demo/kit.c',
  'cli/demo/material.c',
  'cli/demo/music.c',
  'cli/demo/photos_page.c',
  'cli/demo/recipe.c',
  'cli/demo/showcase.c',
  'cli/demo/tour.c',
  'cli/demo/trail.c',
  'cli/demo/watch.c',
  'cli/demo/watch_page.c',
  'cli/show.c',
)

cli_sources = showcase_sources
cli_sources += files(
  'cli/bench.c',
  'cli/caption.c',
  'cli/claims.c',
  'cli/comparison.c',
  'cli/complete.c',
  'cli/demo/demo.c',
  'cli/info.c',
  'cli/main.c',
  'cli/option_table.c',
  'cli/options.c',
  'cli/photo.c',
  'cli/player.c',
  'cli/recorder.c',
  'cli/render.c',
  'cli/report.c',
  'cli/run.c',
  'cli/screen.c',
  'cli/statistics.c',
  'cli/timings.c',
  'cli/trace.c',
  'cli/view.c',
)

man_pages = []
foreach page : [
  ['command.md', 'pellucid', '1', 'draw cards, blur and refracting glass', 'pellucid-scene(5), pellucid-shell(1)'],
  ['scene-file.md', 'pellucid-scene', '5', 'a picture or an animation for pellucid', 'pellucid(1)'],
]
  command = [find_program('awk'), '-f', files('../tools/manual.awk')]
  command += ['-v', 'name=' + page[1], '-v', 'section=' + page[2], '-v', 'summary=' + page[3]]
  command += ['-v', 'also=' + page[4], '-v', 'version=' + meson.project_version(), '@INPUT@']
  man_pages += custom_target(
    page[1] + '.' + page[2],
    input: '../docs' / page[0],
    output: page[1] + '.' + page[2],
    command: command,
    capture: true,
    install: true,
    install_dir: get_option('mandir') / 'man' + page[2],
  )
endforeach

datadir = get_option('datadir')
install_data('cli/completion/pellucid.bash', rename: 'pellucid', install_dir: datadir / 'bash-completion/completions')
install_data('cli/completion/_pellucid', install_dir: datadir / 'zsh/site-functions')
install_data('cli/completion/pellucid.fish', install_dir: datadir / 'fish/vendor_completions.d')

subdir('viewer')
