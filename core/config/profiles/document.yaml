description: Markdown or plain text, in which only the words change.
chunk_size: 1400
names: well-known
checks: all
rules:
  - The records are a document's headings, paragraphs, list items and table cells.
  - Keep the meaning and the register. Add nothing, and summarise nothing.
