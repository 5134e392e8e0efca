"""Finds the paragraphs in a PDF, which holds only glyphs at positions."""
