"""Finds the files to translate, and loads their text."""
