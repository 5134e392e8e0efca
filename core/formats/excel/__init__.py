"""Excel files, in which the words change and no value does."""
