"""Tools that send a request off the phone."""
