"""Reminders: when each is due (`timing`), and keeping Android in step with them (`keeper`)."""
