"""A chat's own settings."""

from typing import Any, NamedTuple, Self

from tensai_tui.engine.protocol import Sampling
from tensai_tui.settings import Settings

STYLES = {
    "precise": Sampling(temperature=0.0, repeat_penalty=1.05),
    "balanced": Sampling(temperature=0.4, top_p=0.9, repeat_penalty=1.05),
    "creative": Sampling(temperature=0.9, top_p=0.95, repeat_penalty=1.1),
}


class ChatOptions(NamedTuple):
    instructions: str = ""
    tools: bool = True
    thinking: bool = False
    style: str = "balanced"
    max_tokens: int = 768
    # Each of these overrides the style's value.
    temperature: float | None = None
    top_p: float | None = None
    top_k: int | None = None
    min_p: float | None = None
    repeat_penalty: float | None = None

    @classmethod
    def load(cls, settings: Settings, stored: dict[str, Any]) -> Self:
        """What a chat stored, over the defaults in the settings."""
        defaults = {name: settings[f"chat.{name}"] for name in ("thinking", "style", "max_tokens")}
        if settings["chat.temperature"] != "auto":
            defaults["temperature"] = settings["chat.temperature"]
        return cls(**defaults | {name: stored[name] for name in stored.keys() & cls._fields})

    def sampling(self) -> Sampling:
        chosen = {name: getattr(self, name) for name in Sampling._fields}
        overrides = {name: value for name, value in chosen.items() if value is not None}
        return STYLES[self.style]._replace(**overrides)
