description: A podcast or video transcript, turned into an article to publish.
reader: transcript
template: article.md.j2
chunk_size: 1200
context_before: 8
context_after: 3
marks: [drop, speaker, heading, para]
names: well-known
condenses: true
checks: all
rules:
  - The records are the sentences of a transcript. Turn speech into written prose, without
    fillers, false starts or repeats. Keep every fact, and summarise nothing.
  - Add no subject or cause that was not said.
  - Leave out sounds such as laughter, but keep a mark for words that could not be heard.
  - Answer an advert as `ID drop|advert`, and a record that is only filler, a sound or a repeat
    as `ID drop|filler`.
  - Where a sentence is broken across records, give each record its own part of it.
  - Where the speaker changes and the record does not say who speaks, put `ID speaker|name`
    before it. Use a role, such as the host, when no name is known.
  - Put `ID para|` before a record that opens a paragraph. A new speaker or a heading needs none.
  - Do not put a term's original in brackets. That is done later.
rules_when:
  heard: A speech recogniser wrote the text. `unsure` lists the words that it may have misheard.
    Where one makes no sense, translate the word of like sound that was surely meant. Otherwise
    translate what is written, and add nothing.
  few-headings: The text has few headings. Where the topic changes and it has none, put
    `ID heading|text` before the record.
  no-headings: The text has no headings. Put `ID heading|text` before each record that opens
    a topic.
