"""Finds and identifies sources, and packs, restores and removes their jobs."""
