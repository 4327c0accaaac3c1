"""Opening the full-screen interface."""

import sys
from collections.abc import Sequence
from contextlib import closing, suppress

from tensai_tui.cli import output
from tensai_tui.errors import ExitCode, TensaiError, UsageError
from tensai_tui.i18n import _
from tensai_tui.store.records import Attachment


def show(
    *, resume: bool = False, files: Sequence[Attachment] = (), warnings: Sequence[str] = ()
) -> int:
    """`files` join the draft of the new chat."""
    if not (sys.stdin.isatty() and sys.stdout.isatty()):
        raise UsageError(
            _('The interface needs a terminal. Use ssh -t, or: tensai ask "your question"')
        )
    from tensai_tui import app
    from tensai_tui.agent.session import Session
    from tensai_tui.termux import shortcuts

    shortcuts.upgrade()
    with closing(Session.open()) as session:
        drafts = session.store.drafts
        last = session.store.chats.recent(1) if resume else []
        if files:
            draft = drafts.take("")
            drafts.save("", draft.text, list(dict.fromkeys([*draft.files, *files])))
        try:
            app.run(session, chat_id=last[0].id if last else "", warnings=warnings)
        finally:
            with suppress(TensaiError):
                drafts.retry()
            for draft in drafts.unsaved.values():
                if draft.text:
                    output.note(_("This draft could not be saved:") + "\n" + draft.text)
    return ExitCode.DONE
