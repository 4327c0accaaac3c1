"""The interface as a child on a real pty."""

import signal
from pathlib import Path

from tests.support.cli import TENSAI, Terminal, scripted, wait_until


def test_after_a_freeze_keys_keep_their_order_and_quitting_works(store):
    typed = "the quick brown fox jumps over the lazy dog"
    with Terminal(TENSAI) as terminal:
        terminal.expect("Quit")
        status = Path(f"/proc/{terminal.process.pid}/status")
        terminal.process.send_signal(signal.SIGSTOP)
        wait_until(lambda: "stopped" in status.read_text())
        terminal.type(typed[:9])
        terminal.process.send_signal(signal.SIGCONT)
        for key in typed[9:]:
            terminal.type(key)
        terminal.expect(typed)
        terminal.type("\x11")
        assert (terminal.wait(), store.chats.draft("")) == (0, typed)
        assert terminal.read().count("\x1b[?1049h") == 1  # The terminal was set up only once.


def test_it_leaves_when_its_terminal_closes_with_no_signal(store):
    deaf = ["sh", "-c", 'trap "" HUP; exec "$@"', "sh"]
    with Terminal([*deaf, *scripted(["Once upon a time. ", None])]) as terminal:
        terminal.expect("Quit")
        terminal.type("Tell me a story\r")
        terminal.expect("upon")
        terminal.type("unsent")
        terminal.expect("unsent")
        terminal.hang_up()
        assert terminal.wait() == 0
    (chat,) = store.chats.recent()
    reply = store.messages.page(chat.id)[-1]
    assert (store.chats.draft(chat.id), reply.ended) == ("unsent", "cancelled")
