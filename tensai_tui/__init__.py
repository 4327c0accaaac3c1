"""tensai: a private assistant for Android phones."""

__version__ = "0.1.0"
