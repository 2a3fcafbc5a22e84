check_frames = executable('check-frames', 'main.c', 'stage.c', dependencies: pellucid_static_dep)
test('checksums', check_frames, args: files('frames.txt'), timeout: 120)
