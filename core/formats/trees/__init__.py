"""What EPUB, HTML, Word and XLIFF share: text that stands in a tree of elements.

A format walks its tree and gives a `Passage` for each stretch of words. `TaggedText` makes that a
text with tags, and puts a translation back. `TreeDocument` does so for a whole file.
"""
