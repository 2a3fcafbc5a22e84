# The engine of the JavaScript package. tools/tasks/web.sh packs it with the files of package/.
if host_machine.cpu_family() != 'wasm32'
  subdir_done()
endif

# What the package calls, besides the functions of this folder.
exports = '''
  malloc free pel_status_text pel_version pel_context_destroy pel_frame_begin pel_frame_end
  pel_frame_repaint pel_image_destroy pel_node_create pel_node_destroy pel_node_place pel_node_unset_theme
  pel_node_set_auto_color pel_node_set_border pel_node_set_clip pel_node_set_color
  pel_node_set_contained pel_node_set_content_blur pel_node_set_corner_power pel_node_set_crop
  pel_node_set_fill_rule pel_node_set_filter pel_node_set_fit pel_node_set_gradient
  pel_node_set_image pel_node_set_mask pel_node_set_materialize pel_node_set_matrix
  pel_node_set_merge pel_node_set_moving pel_node_set_opacity pel_node_set_origin pel_node_set_path
  pel_node_set_perspective pel_node_set_press pel_node_set_progression pel_node_set_radii
  pel_node_set_rect pel_node_set_rotate pel_node_set_sampling pel_node_set_scale pel_node_set_shadow
  pel_node_set_shadow_spread pel_node_set_shared_backdrop pel_node_set_snap pel_node_set_stroke
  pel_node_set_style pel_node_set_theme pel_node_set_tilt pel_node_set_transform pel_path_create
  pel_path_destroy pel_path_set_svg pel_renderer_destroy pel_renderer_next_due pel_renderer_pin_rung
  pel_renderer_rung pel_renderer_set_budget pel_renderer_set_output pel_renderer_unpin_rung
  pel_scene_create pel_scene_destroy pel_scene_node_at pel_scene_root pel_scene_set_background
  pel_style_color pel_style_create pel_style_destroy pel_style_key_name pel_style_key_range
  pel_style_number pel_style_set_color pel_style_set_number
'''.split()

# Up to 2 GiB, JavaScript sees every pointer as a positive number.
engine_link_args = ['-mexec-model=reactor', '-Wl,--strip-all', '-Wl,--max-memory=2147483648']
foreach name : exports
  engine_link_args += '-Wl,--export=' + name
endforeach

executable(
  'pellucid',
  files('engine.c', 'plain_blur.c'),
  name_suffix: 'wasm',
  dependencies: pellucid_static_dep,
  link_args: engine_link_args,
)

configure_file(input: 'package/package.json', output: 'package.json', configuration: {'VERSION': meson.project_version()})
