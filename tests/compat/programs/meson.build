# Programs of each release, which are never edited. Each is built with the header of its release,
# as an old binary would have been, and with today's.
foreach release, programs : {'1.0': ['one_call', 'scene', 'widgets'], '1.1': ['watch_face']}
  foreach program : programs
    foreach kind, headers : {'binary': include_directories(release), 'source': public_include}
      name = '-'.join(['compat', release, program, kind])
      built = executable(
        name,
        release / program + '.c',
        include_directories: headers,
        link_with: shared_pellucid,
      )
      test(name, built, suite: 'compat')
    endforeach
  endforeach
endforeach
