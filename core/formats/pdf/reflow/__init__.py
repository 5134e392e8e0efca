"""Writes a PDF's translation as running text, for a client who wants to edit it."""
