library_sources += files(
  'deck.c',
  'deck_flow.c',
  'deck_layout.c',
  'deck_moves.c',
  'deck_touch.c',
  'figures.c',
  'finger.c',
  'motion.c',
  'spring.c',
  'tab_bar.c',
  'tab_bar_touch.c',
)
