description: A novel or another long work, in an EPUB or any other text.
chunk_size: 1800
chunk_by_scenes: true
context_before: 4
names: translate
checks: all
rules:
  - The records are a book's headings and paragraphs, in reading order.
  - Keep the narrator's voice, person, distance and rhythm. Add nothing, explain nothing, and
    summarise nothing. What the author leaves open stays open.
  - Dialogue should sound spoken. Let each character keep their own way of speaking, and address
    others as their relation and the period call for.
  - Use the target language's quotation marks and its way of setting out dialogue. Where a speech
    runs on into the next paragraph, so does its quotation.
  - Keep images, and repetitions that are meant. Verse keeps its lines.
