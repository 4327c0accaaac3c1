"""tensai: a private assistant for Android phones."""

__version__ = "0.3.0"
