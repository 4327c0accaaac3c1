"""Serving one request at a time with the model that it names."""

import hashlib
import shlex
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from tensai_tui.engine import fit
from tensai_tui.engine.header import Header, read_header
from tensai_tui.engine.layout import pictures_of
from tensai_tui.engine.protocol import (
    EngineError,
    Event,
    Finished,
    ModelSpec,
    Progress,
    Ready,
    Request,
)
from tensai_tui.engine.states import MEMORY, SHARED, StateFiles, erase_states, model_key
from tensai_tui.engine.template import ChatTemplate, chosen_template
from tensai_tui.engine.worker.bindings import llama
from tensai_tui.engine.worker.cache import Cache, whole_parts
from tensai_tui.engine.worker.json_reply import JsonReply
from tensai_tui.engine.worker.model import MOST_SCORED, Model, StopFlag, Stopped
from tensai_tui.engine.worker.prompts import Prompt, Prompts
from tensai_tui.engine.worker.reply import Reply
from tensai_tui.engine.worker.sampler import advised_sampling
from tensai_tui.engine.worker.sight import Sight
from tensai_tui.engine.worker.vocabulary import common_length
from tensai_tui.i18n import _

_PROGRESS_STEP = 0.05


class Job:
    """A request, with the switches that another thread may flip while it runs."""

    def __init__(self, spec: ModelSpec, request: Request, emit: Callable[[Event], None]) -> None:
        self.spec = spec
        self.request = request
        self.emit = emit
        #: Stops it at once, even inside a batch.
        self.stop = StopFlag()
        #: Stops it after the current batch, so that nothing read is lost.
        self.give_way = threading.Event()
        #: Cleared when the user deletes something that this prompt may hold.
        self.may_save = True


def _identity(spec: ModelSpec) -> tuple[object, ...]:
    """Everything that a loaded model, and so a saved state, depends on."""
    try:
        stat = Path(spec.path).stat()
    except OSError:
        return ()
    file = (spec.path, stat.st_size, stat.st_mtime_ns)
    return (*file, chosen_template(spec), llama.__version__, spec.cache_type, spec.flash_attention)


def _examined(spec: ModelSpec) -> tuple[Header, fit.Plan]:
    """Raises whatever can be known to be wrong before loading."""
    header = read_header(spec.path)
    plan = fit.plan(spec, header)
    if plan.verdict == "no" and not spec.load_anyway:
        problem = _(
            "{name} will not fit: it needs about {needed:.1f} GB of this device's "
            "{total:.1f} GB. To try all the same: tensai models use {model} --load-anyway"
        )
        sizes = {"needed": plan.needed_bytes / 1e9, "total": plan.total_bytes / 1e9}
        problem = problem.format(name=spec.name, model=shlex.quote(spec.name), **sizes)
        raise EngineError(problem, code="will_not_fit")
    return header, plan


class Loaded:
    def __init__(self, job: Job) -> None:
        spec = job.spec
        header, plan = _examined(spec)
        self.spec = spec
        self.identity = _identity(spec)
        self._shown = -1.0
        self._on_progress(job, 0.0)
        self.model = Model(spec, header, plan, partial(self._on_progress, job))
        try:
            vocabulary = self.model.vocabulary
            source = chosen_template(spec) or header.chat_template
            self.prompts = Prompts(ChatTemplate(source, vocabulary.bos, vocabulary.eos), vocabulary)
        except EngineError:
            self.model.close()
            raise
        key = hashlib.sha256(ascii(self.identity).encode()).hexdigest()[:16]
        self.sight = Sight(self.model)
        self.cache = Cache(self.model, StateFiles(model_key(spec.path) + key), self.sight)
        #: How much of the cache belongs to no chat.
        self.shared = 0
        self.advised = advised_sampling(header.metadata)

    def fitting(self, guess: list[int], position: int) -> list[int]:
        """As much of `guess` as can be read at `position`, and taken back if it is wrong."""
        room = min(MOST_SCORED - 1, self.model.context_size - position)
        return guess[: max(room, 0)] if self.model.can_guess else []

    def reply(self, job: Job, prompt: Prompt) -> Reply | JsonReply:
        vocabulary, thought = self.model.vocabulary, self.prompts.template.thought
        room = self.model.context_size - len(prompt.tokens)
        source = prompt.tokens[prompt.shared :]
        if job.request.schema is not None:
            opened = thought if prompt.opens_thought else None
            return JsonReply(
                job.request, vocabulary, job.emit, open_thought=opened, room=room, source=source
            )
        return Reply(
            job.request,
            vocabulary,
            prompt.layout.syntax,
            thought,
            job.emit,
            markers=self.prompts.markers(prompt.layout),
            opens_thought=prompt.opens_thought,
            room=room,
            advised=self.advised,
            source=source,
        )

    def check(self, guess: list[int], reply: Reply | JsonReply) -> list[int]:
        """Write for as long as the `guess` that was just read holds. Gives what to read next."""
        unread: list[int] = []
        while not (unread or reply.reason):
            tokens = reply.next_tokens(self.model.logits(len(guess)))
            agreed = common_length(tokens, guess)
            unread, guess = tokens[agreed:], guess[agreed:]
        self.cache.keep_at_most(len(self.cache.tokens) - len(guess))
        return [] if reply.reason else unread

    def _on_progress(self, job: Job, fraction: float) -> bool:
        if fraction >= self._shown + _PROGRESS_STEP:
            self._shown = fraction
            job.emit(Progress("loading", fraction))
        return not job.stop.text.value


class Runner:
    def __init__(self) -> None:
        self.loaded: Loaded | None = None
        # Counting tokens happens on another thread, and must not meet a model being freed.
        self._swapping = threading.Lock()

    def count_tokens(self, path: str, text: str) -> int | None:
        with self._swapping:
            if self.loaded and self.loaded.spec.path == path:
                return len(self.loaded.model.vocabulary.tokenize(text))
        return None

    def drop(self, chat_id: str) -> None:
        if self.loaded:
            self.loaded.cache.keep_at_most(self.loaded.shared)
            self.loaded.sight.forget()
        erase_states(chat_id)

    def warm(self, job: Job) -> None:
        with self._prepared(job) as (loaded, prompt):
            # The last word of a draft is still being typed.
            end = max(prompt.typed - bool(job.request.messages[-1].content), prompt.history)
            self._read(job, loaded, prompt, end)

    def generate(self, job: Job) -> None:
        with self._prepared(job) as (loaded, prompt):
            reply = loaded.reply(job, prompt)
            started = time.perf_counter()
            opened = prompt.tokens + reply.first_tokens()
            guess = loaded.fitting(reply.guess(), len(opened))
            cached = self._read(job, loaded, prompt._replace(tokens=opened), len(opened), guess)
        cached = min(cached, len(prompt.tokens))
        loaded.cache.mark("prompt")
        loaded.model.exact = loaded.model.can_guess
        read = time.perf_counter()
        while tokens := loaded.check(guess, reply):
            job.stop.check()
            guess = loaded.fitting(reply.guess(), len(loaded.cache.tokens) + len(tokens))
            loaded.cache.extend(tokens + guess, scored=len(guess) + 1)
        assert reply.reason
        counts = len(prompt.tokens), cached, len(reply.tokens), reply.thinking_tokens
        job.emit(Finished(reply.reason, *counts, read - started, time.perf_counter() - read))

    @contextmanager
    def _prepared(self, job: Job) -> Iterator[tuple[Loaded, Prompt]]:
        job.stop.check()
        spec, loaded = job.spec, self.loaded
        if not loaded or (loaded.identity, loaded.spec.context) != (_identity(spec), spec.context):
            if loaded:
                _examined(spec)  # A wrong choice must not cost the loaded model.
                with self._swapping:
                    self.loaded = None
                loaded.model.close()
            loaded = self.loaded = Loaded(job)
        loaded.spec = spec
        loaded.model.prepare(spec.threads, job.stop)
        context = loaded.model.context_size
        try:
            pictures = pictures_of(job.request)
            seen = loaded.sight.tokens_of(pictures, spec.projector) if pictures else {}
            prompt = loaded.prompts.build(job.request, spec.tools, context, seen)
            has_tools = bool(prompt.layout.syntax)
            thinks = loaded.prompts.template.thinks
            job.emit(Ready(has_tools, thinks, context, prompt.dropped_turns, prompt.shared))
            yield loaded, prompt
        finally:
            loaded.sight.rest()

    def _read(
        self, job: Job, loaded: Loaded, prompt: Prompt, end: int, guess: Sequence[int] = ()
    ) -> int:
        """Have the first `end` tokens of the prompt in the cache. Say how many already were.

        A `guess` at the reply is read in one batch with the prompt's last tokens.
        """
        cache, tokens, chat_id = loaded.cache, prompt.tokens, job.request.chat_id
        # The last token is always read anew: a restored state has no scores for the next one.
        cache.seek(tokens[: min(end, len(tokens) - 1)], prompt.history, chat_id)
        cached, batch = len(cache.tokens), loaded.model.batch_size
        loaded.shared = prompt.shared

        def read_up_to(position: int) -> None:
            while (done := len(cache.tokens)) < position:
                job.stop.check()
                if job.give_way.is_set() and end - done > batch:
                    raise Stopped
                if end - cached > batch:
                    job.emit(Progress("reading", (done - cached) / (end - cached)))
                stop = whole_parts(tokens, min(done + batch, position))
                if stop == len(tokens):
                    cache.extend([*tokens[done:], *guess], scored=len(guess) + 1)
                else:
                    cache.extend(tokens[done:stop], scored=0)

        # A chat's own state holds its memory block, so that file is left to new chats.
        is_new = prompt.history <= prompt.memory
        places = [
            (SHARED, SHARED, prompt.shared),
            (MEMORY, MEMORY if is_new else "", prompt.memory),
            ("history", "" if is_new else chat_id, prompt.history),
        ]
        if not loaded.model.can_cut and prompt.typed < end:
            # Some templates rewrite what follows a message once the next one comes.
            places.append(("typed", "", prompt.typed))
        for name, owner, position in places:
            read_up_to(position)
            if len(cache.tokens) == position:
                cache.mark(name)
            if owner == SHARED or (owner and job.may_save):
                cache.save(owner, 0 if owner == SHARED else prompt.shared, position)
        read_up_to(end)
        return cached
