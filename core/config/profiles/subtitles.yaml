description: Subtitles for a film, an episode or a talk.
chunk_unit: cues
chunk_size: 50
context_before: 10
context_after: 10
context_pairs: true
marks: [top, drop, note]
names: translate
checks: all
rules:
  - The records are subtitle cues. Write short, natural speech that keeps each speaker's tone.
  - A sentence may run over several cues. Give each cue its own part, and never bring a name,
    a relation or a piece of evidence forward into an earlier cue.
  - A line break in a cue is only layout, so leave it out. Keep <br> only in a lyric, in a sign,
    and between two speakers, who each open with a dash.
  - Answer lyrics and on-screen text (signs, notes, phones) as `ID top|translation`.
  - Only when a pun is lost, add `ID note|explanation`, as short as one subtitle line.
rules_when:
  heard: A speech recogniser wrote the text. `unsure` lists the words that it may have misheard.
    Where one makes no sense, translate the word of like sound that was surely meant. Otherwise
    translate what is written, and add nothing.
  clean-sdh: Leave out speaker labels and sound descriptions. Answer a cue that is only sound
    as `ID drop|sound`.
  keep-sdh: Translate speaker labels and sound descriptions too.
