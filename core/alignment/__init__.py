"""Pairs a translation made elsewhere with its source."""
