"""Trains the request reader. docs/develop/languages.md says how."""
