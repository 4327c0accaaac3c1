"""What every chat draws on: the settings, the store, the tools and the model."""

from typing import TYPE_CHECKING, Any

from tensai_tui.engine.protocol import Engine
from tensai_tui.models.library import find_model, require_engine
from tensai_tui.settings import Settings
from tensai_tui.store import Store
from tensai_tui.tools.plan import Context, User
from tensai_tui.tools.toolbox import Toolbox

if TYPE_CHECKING:
    from datetime import datetime


def _drop_states() -> None:
    from tensai_tui.engine.local import drop_state

    drop_state()


class Resources:
    def __init__(
        self,
        settings: Settings,
        store: Store,
        toolbox: Toolbox,
        model: str = "",
        *,
        now: "datetime | None" = None,
        guided: bool = True,
    ) -> None:
        self.settings = settings
        self.store = store
        self.toolbox = toolbox
        #: A name or a path that takes the place of the `model` setting.
        self.model = model
        #: A fixed moment for measuring, so that "tomorrow" is the same day in every run.
        self.now = now
        #: False gives the plain prompt that `tensai eval` compares ours with.
        self.guided = guided
        store.facts.on_forget = _drop_states

    def engine(self) -> Engine:
        """The model that the settings name now. Cheap: nothing starts until it is used."""
        spec = find_model(self.settings, self.model)
        if spec.url:
            from tensai_tui.engine.remote import RemoteEngine

            return RemoteEngine(spec, self.settings)
        from tensai_tui.engine.local import LocalEngine

        require_engine()
        return LocalEngine(spec, self.settings)

    def context(self, user: User, **details: Any) -> Context:
        enabled = frozenset(self.toolbox.enabled_names(self.settings, user_present=user.present))
        return Context(self.settings, self.store, enabled, now=self.now, **details)
