"""Writes files, reports and status."""
