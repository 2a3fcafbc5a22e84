if not cmocka.found()
  subdir_done()
endif

foreach subject : ['cadence', 'governor', 'movement', 'scaled_cache', 'tier_pictures']
  program = executable(subject, subject + '.c', dependencies: library_test_dep)
  test(subject, program, suite: 'policy', timeout: 120)
endforeach
