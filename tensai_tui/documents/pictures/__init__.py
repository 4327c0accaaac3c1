"""Pictures and scanned pages: their text, their codes, and a copy for a model that sees (R31)."""
