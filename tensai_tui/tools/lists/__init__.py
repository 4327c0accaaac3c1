"""Lists and notes."""
