"""Adding events, and reading calendar files."""
