description: A web clipping, laid out as an article to publish.
reader: article
template: article.md.j2
chunk_size: 1400
marks: [heading]
names: well-known
checks: all
rules:
  - The records are an article's title, headings and paragraphs.
  - Keep close to the author, in sentences that read as if written in the target language.
  - Translate straight from the source language, by way of no third one.
  - Add no subject or cause that the author left out, and summarise nothing.
  - Do not put a term's original in brackets. That is done later.
rules_when:
  few-headings: The article has few headings. Where the topic changes and it has none, put
    `ID heading|text` before the record.
  no-headings: The article has no headings. Put `ID heading|text` before each record that opens
    a topic, about one for every five to ten paragraphs.
