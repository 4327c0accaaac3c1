"""The only code that runs Android's commands."""
