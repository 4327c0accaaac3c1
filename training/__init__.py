"""Trains the request reader. docs/reader.md says how."""
