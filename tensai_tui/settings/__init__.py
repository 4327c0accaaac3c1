"""What the user chose: one TOML file, and the keys beside it."""

from tensai_tui.settings.file import Settings
from tensai_tui.settings.schema import SettingsError

__all__ = ["Settings", "SettingsError"]
