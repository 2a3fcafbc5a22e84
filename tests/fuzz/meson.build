# Each folder adds dictionaries with these keys to fuzz_targets:
#   name          for ./dev fuzz NAME
#   sources       which define what fuzz.h declares
#   dependencies
#   seeds         folders of first inputs, and of those that once failed
#   runs          how many inputs the short run tries
#   options       optional, for libFuzzer: -max_len=, -dict=
#   env           optional
# Without -Dfuzz=true, a target is a test that replays its seeds.
fuzz_targets = []
subdir('library')
subdir('files')
subdir('shell')

foreach target : fuzz_targets
  name = target['name']
  program = executable(
    'fuzz-' + name,
    target['sources'],
    get_option('fuzz') ? [] : 'replay.c',
    dependencies: target['dependencies'],
    link_args: get_option('fuzz') ? '-fsanitize=fuzzer' : [],
  )
  if get_option('fuzz')
    arguments = [program, target['runs'].to_string(), target.get('options', []), target['seeds']]
    program = find_program('run.sh')
  else
    arguments = target['seeds']
  endif
  test('fuzz-' + name, program, args: arguments, env: target.get('env', {}), suite: 'fuzz', timeout: 300)
endforeach
