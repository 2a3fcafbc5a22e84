if not cmocka.found()
  subdir_done()
endif

foreach subject : ['spring', 'deck_gestures', 'deck_calls', 'deck_flow', 'deck_storm', 'tab_bar', 'controls']
  program = executable(
    subject,
    [subject + '.c', 'hand.c'],
    link_with: library_test_support,
    dependencies: library_test_dep,
  )
  test(subject, program, suite: 'widgets')
endforeach
