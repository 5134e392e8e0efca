"""Delivers outputs, exports and status, and matches the files that come back."""
