description: Subtitles in any language.
kind: subtitles
ellipsis: …
run_on_ellipsis: dramatic
join_lines: true
lyrics_on_top: true
clean_sdh: true
bilingual_source: one-line
min_duration: 0.833
max_duration: 7
min_gap: 2
close_gaps_under: 0.5
shot_distance: 0.5
by_language:
  ar: {speaker_dash: "- ", italics: drop}
  bg: {speaker_dash: "- ", first_speaker_dash: false}
  cs: {speaker_dash: "- "}
  fa: {italics: drop}
  fi: {speaker_dash: "-", first_speaker_dash: false}
  he: {speaker_dash: "-", first_speaker_dash: false, italics: drop}
  it: {speaker_dash: "- "}
  ja: {min_duration: 0.5, close_gaps_under: 0}
  nl: {speaker_dash: "-", first_speaker_dash: false}
  pl: {speaker_dash: "- "}
  ro: {speaker_dash: "- "}
  ru: {speaker_dash: "- "}
  th: {speaker_dash: "- "}
  ur: {italics: drop}
  vi: {speaker_dash: "- "}
