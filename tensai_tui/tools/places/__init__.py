"""Maps, and where the phone is."""
