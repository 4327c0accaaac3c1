"""Never reading a token twice: what the context holds, how to go back, and what is on disk."""

import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

from tensai_tui import paths
from tensai_tui.engine.states import MEMORY, SHARED, State, StateFiles
from tensai_tui.engine.worker.model import Model
from tensai_tui.engine.worker.sight import MORE, UNPLACED, Sight
from tensai_tui.engine.worker.vocabulary import common_length


class _Checkpoint(NamedTuple):
    position: int
    data: Any


def whole_parts(tokens: Sequence[int], end: int) -> int:
    """`end`, moved past the part of a picture that it would cut."""
    while end < len(tokens) and tokens[end] in (MORE, UNPLACED):
        end += 1
    return end


class Cache:
    def __init__(self, model: Model, files: StateFiles, sight: Sight) -> None:
        self._model = model
        self._sight = sight
        self._files = files
        self._checkpoints: dict[str, _Checkpoint] = {}
        #: What the context has read.
        self.tokens: list[int] = []

    def extend(self, tokens: Sequence[int], *, scored: int = 1) -> None:
        """Read `tokens`. The last `scored` of them, which must share a batch, get scores."""
        self._make_room(len(self.tokens) + len(tokens))
        try:
            start = 0
            for index in (index for index, token in enumerate(tokens) if token < UNPLACED):
                self._read_text(tokens[start:index], 0)
                self._sight.read(tokens[index], self._position(len(self.tokens)))
                start = whole_parts(tokens, index + 1)
                self.tokens += tokens[index:start]
            self._read_text(tokens[start:], scored)
        except Exception:
            self._go_back(len(self.tokens))  # Half a batch may have changed the state.
            raise

    def _read_text(self, tokens: Sequence[int], scored: int) -> None:
        size, unplaced = self._model.batch_size, self.tokens.count(UNPLACED)
        # The batches are cut from the end, so that the last is a full one.
        for end in range((len(tokens) - 1) % size + 1, len(tokens) + 1, size):
            batch = tokens[max(end - size, 0) : end]
            position, wanted = len(self.tokens) - unplaced, scored * (end == len(tokens))
            self._model.decode(batch, position, scored=wanted, unplaced=unplaced)
            self.tokens += batch

    def _position(self, length: int) -> int:
        return length - self.tokens[:length].count(UNPLACED)

    def _make_room(self, length: int) -> None:
        """The state moves to a larger context through a nameless file, to spare the memory."""
        model = self._model
        if model.capacity >= min(length, model.context_size):
            return
        tokens, checkpoints = self.tokens, self._checkpoints
        with tempfile.TemporaryFile(dir=paths.private_dir(paths.cache_dir())) as spare:
            file = Path(f"/proc/self/fd/{spare.fileno()}")
            is_saved = bool(tokens) and model.save(file, 0, self._position(len(tokens)))
            self.tokens, self._checkpoints = [], {}
            while model.capacity < min(length, model.context_size):
                model.enlarge()
            if is_saved and model.append_saved(file):
                self.tokens, self._checkpoints = tokens, checkpoints
                return
        model.cut(0)  # The disk is full.
        self.extend(tokens, scored=0)

    def mark(self, name: str) -> None:
        """Make it possible to come back here. Each name keeps one place."""
        position = len(self.tokens)
        if not self._model.can_cut and position:
            same = [each for each in self._checkpoints.values() if each.position == position]
            self._checkpoints[name] = (
                same[0] if same else _Checkpoint(position, self._model.checkpoint())
            )

    def keep_at_most(self, length: int) -> None:
        if length < len(self.tokens):
            self._go_back(length)

    def seek(self, tokens: Sequence[int], saved_up_to: int, chat_id: str) -> None:
        """Hold as much of the start of `tokens` as memory or the disk can give, and nothing else.

        Files never go past `saved_up_to`, so they are only looked at when memory has less.
        """
        self.keep_at_most(common_length(self.tokens, tokens))
        if len(self.tokens) >= saved_up_to:
            return
        # The shared prefix first: the other states continue it.
        for owners, name in (([SHARED], SHARED), ([MEMORY, chat_id], "history")):
            states = [each for each in self._files.of(*owners) if each.start <= len(self.tokens)]
            for state in sorted(states, key=lambda each: -self._usable(each, tokens)):
                if (usable := self._usable(state, tokens)) <= len(self.tokens):
                    break
                if self._load(state):
                    self.keep_at_most(usable)
                    self.mark(name)
                    break

    def save(self, owner: str, start: int, end: int) -> None:
        """Keep the state from `start` to `end` on disk, unless it is there already."""
        if start < end and (end == len(self.tokens) or self._model.can_cut):
            tokens, span = self.tokens[:end], (self._position(start), self._position(end))
            self._files.save(owner, tokens, start, lambda file: self._model.save(file, *span))

    def _usable(self, state: State, tokens: Sequence[int]) -> int:
        length = common_length(state.tokens, tokens)
        return length if self._model.can_cut or length == len(state.tokens) else 0

    def _load(self, state: State) -> bool:
        if not state.is_intact():
            state.erase()
            return False
        self.keep_at_most(state.start)
        self._make_room(len(state.tokens))
        if len(self.tokens) != state.start:
            return False
        if not self._model.append_saved(state.file):
            state.erase()
            self._go_back(0)
            return False
        self.tokens = list(state.tokens)
        return True

    def _go_back(self, length: int) -> None:
        """To `length`, or to the last checkpoint before it where the model cannot cut."""
        kept = {name: each for name, each in self._checkpoints.items() if each.position <= length}
        if not self._model.can_cut:
            latest = max(kept.values(), key=lambda each: each.position, default=None)
            if latest and self._model.restore(latest.data):
                length = latest.position
            else:
                length, kept = 0, {}
        self._model.cut(self._position(length))
        self._checkpoints = kept
        del self.tokens[length:]
