"""Every use of Textual's private API. Check these three when Textual is upgraded."""

from textual.app import App


class BaseApp(App[None]):
    def write_to_terminal(self, sequence: str) -> None:
        if self._driver:
            self._driver.write(sequence)

    def run_or_raise(self, *, mouse: bool) -> None:
        self.run(mouse=mouse)
        if self._exception:
            raise self._exception

    def _print_error_renderables(self) -> None:
        """Textual would print every local, chats and keys included."""
