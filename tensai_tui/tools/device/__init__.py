"""The phone itself: its sound, screen, torch, clipboard and settings."""
