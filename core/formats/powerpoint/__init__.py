"""PowerPoint files, in which only the words change."""
