"""Stored state, and its transactions."""
