"""Textual stylesheets, one a screen."""
