"""PDF files, translated in their own layout."""
