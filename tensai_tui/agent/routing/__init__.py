"""Which tool a message wants."""
