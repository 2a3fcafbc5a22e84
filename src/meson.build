library_includes = [public_include, include_directories('.')]
# Without the first two, loops that take square roots or compare floats are not vectorised.
library_args = cc.get_supported_arguments('-fno-math-errno', '-fno-trapping-math')
library_args += ['-D_POSIX_C_SOURCE=200809L', '-DPEL_VERSION_TEXT="@0@"'.format(meson.project_version())]

threads = dependency('threads', required: get_option('threads'))
if threads.found()
  library_args += '-DPEL_HAVE_THREADS'
endif

subdir('kernels')

library_sources = files(
  'base/arena.c',
  'base/bins.c',
  'base/box.c',
  'base/buffer.c',
  'base/damage.c',
  'base/heap.c',
  'base/number.c',
  'base/picture.c',
  'base/pool.c',
  'base/region.c',
  'base/sized.c',
  'base/sort.c',
  'base/status.c',
  'base/style_keys.c',
  'base/task.c',
  'cache/cache.c',
  'cache/plane.c',
  'cpu/backdrop.c',
  'cpu/compose.c',
  'cpu/cpu.c',
  'cpu/feed.c',
  'cpu/output.c',
  'cpu/paint.c',
  'cpu/paint_image.c',
  'cpu/pane.c',
  'cpu/pane_band.c',
  'cpu/pane_blur.c',
  'cpu/pane_interior.c',
  'cpu/relief.c',
  'cpu/schedule.c',
  'cpu/shrink.c',
  'fill/convert.c',
  'fill/crew.c',
  'fill/doubling.c',
  'fill/filtered.c',
  'fill/outline.c',
  'fill/pyramid.c',
  'fill/tables.c',
  'fill/video.c',
  'gles/backdrop.c',
  'gles/brush.c',
  'gles/carry.c',
  'gles/compose.c',
  'gles/device.c',
  'gles/features.c',
  'gles/gl.c',
  'gles/gles.c',
  'gles/glsl_glass.c',
  'gles/glsl_main.c',
  'gles/glsl_outlines.c',
  'gles/host_state.c',
  'gles/mean.c',
  'gles/painter.c',
  'gles/shader.c',
  'gles/textures.c',
  'gles/timer.c',
  'gles/upload.c',
  'gles/video.c',
  'list/builder.c',
  'list/changes.c',
  'list/cuts.c',
  'list/draw_list.c',
  'list/extents.c',
  'list/gather.c',
  'list/item.c',
  'list/labels.c',
  'list/merge.c',
  'list/patch.c',
  'list/record.c',
  'list/resize.c',
  'list/stencils.c',
  'look/cover.c',
  'look/filter.c',
  'look/image_reach.c',
  'look/layers.c',
  'look/mapping.c',
  'look/pane_reach.c',
  'plan/backdrops.c',
  'plan/damage.c',
  'plan/demand.c',
  'plan/kinds.c',
  'plan/plan.c',
  'plan/sharing.c',
  'plan/tables.c',
  'plan/tier.c',
  'policy/governor.c',
  'policy/tiers.c',
  'render/bands.c',
  'render/context.c',
  'render/draw.c',
  'render/drawing.c',
  'render/frame.c',
  'render/gles.c',
  'render/quality.c',
  'render/renderer.c',
  'render/stats.c',
  'resolve/folds.c',
  'resolve/image.c',
  'resolve/ink.c',
  'resolve/layers.c',
  'resolve/pane.c',
  'resolve/placed.c',
  'resolve/resolve.c',
  'resolve/rungs.c',
  'resolve/shadow.c',
  'scene/hit.c',
  'scene/image.c',
  'scene/layout.c',
  'scene/path.c',
  'scene/presets.c',
  'scene/properties.c',
  'scene/scene.c',
  'scene/shared.c',
  'scene/style.c',
  'scene/theme.c',
  'scene/tree.c',
  'shape/arc.c',
  'shape/field.c',
  'shape/field_build.c',
  'shape/field_distance.c',
  'shape/field_mask.c',
  'shape/field_path.c',
  'shape/path.c',
  'shape/shape.c',
  'shape/stencil.c',
  'shape/stroke.c',
  'shape/svg.c',
  'shape/sweep.c',
)

subdir('widgets')

version_script = '-Wl,--version-script=' + meson.current_source_dir() / 'pellucid.map'
libpellucid = both_libraries(
  'pellucid',
  library_sources,
  c_args: library_args,
  include_directories: library_includes,
  dependencies: [libm, threads],
  link_whole: kernel_libraries,
  link_args: cc.get_supported_link_arguments(version_script),
  link_depends: 'pellucid.map',
  gnu_symbol_visibility: 'hidden',
  version: meson.project_version(),
  install: true,
)

pellucid_dep = declare_dependency(
  link_with: libpellucid.get_shared_lib(),
  include_directories: public_include,
)
pellucid_static_dep = declare_dependency(
  link_with: libpellucid.get_static_lib(),
  include_directories: public_include,
  dependencies: [libm, threads],
)
meson.override_dependency('pellucid', get_option('default_library') == 'static' ? pellucid_static_dep : pellucid_dep)

install_subdir('../include/pellucid', install_dir: get_option('includedir'))
import('pkgconfig').generate(
  libpellucid,
  description: 'Live window cards, blur and refracting glass, inside a frame budget',
)

awk = find_program('awk', required: false)
if awk.found() and not meson.is_subproject()
  command = [awk, '-f', files('../tools/manual.awk'), '-v', 'name=pellucid', '-v', 'section=3']
  command += ['-v', 'summary=live window cards, blur and refracting glass, from C']
  command += ['-v', 'also=pellucid(1)', '-v', 'version=' + meson.project_version(), '@INPUT@']
  custom_target(
    'pellucid.3',
    input: '../docs/api.md',
    output: 'pellucid.3',
    command: command,
    capture: true,
    install: true,
    install_dir: get_option('mandir') / 'man3',
  )
endif
