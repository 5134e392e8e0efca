"""Takes the old words off the pages of a PDF, and sets the new ones in their place."""
