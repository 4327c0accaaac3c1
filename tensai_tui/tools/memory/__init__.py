"""Saved facts, earlier chats, and asking the user."""
