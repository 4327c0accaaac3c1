"""Contacts, calls and drafts."""
