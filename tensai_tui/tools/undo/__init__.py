"""Taking back the last action of a chat."""
