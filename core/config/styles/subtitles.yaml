description: Subtitles in any language.
kind: subtitles
ellipsis: …
run_on_ellipsis: drop
join_lines: true
lyrics_on_top: true
clean_sdh: true
bilingual_source: one-line
by_language:
  ar: {speaker_dash: "- ", italics: drop}
  bg: {speaker_dash: "- ", first_speaker_dash: false}
  cs: {speaker_dash: "- "}
  fa: {italics: drop}
  fi: {speaker_dash: "-", first_speaker_dash: false}
  he: {speaker_dash: "-", first_speaker_dash: false, italics: drop}
  it: {speaker_dash: "- "}
  nl: {speaker_dash: "-", first_speaker_dash: false}
  pl: {speaker_dash: "- "}
  ro: {speaker_dash: "- "}
  ru: {speaker_dash: "- "}
  th: {speaker_dash: "- "}
  ur: {italics: drop}
  vi: {speaker_dash: "- "}
