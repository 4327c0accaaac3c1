"""The date, and the time around the world."""
