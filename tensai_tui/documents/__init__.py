"""Long documents: their passages, and those that answer a question (R26)."""
