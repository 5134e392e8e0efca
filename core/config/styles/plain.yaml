description: The model's own punctuation and lines, with the least tidying.
min_duration: 0.833
max_duration: 7
min_gap: 2
close_gaps_under: 0.5
shot_distance: 0.5
by_language:
  ja: {min_duration: 0.5, close_gaps_under: 0}
  zh: {drop_at_line_end: 。}
  yue: {drop_at_line_end: 。}
