"""Whatever came before, a prompt gets the scores of a fresh reading, for only its new tokens."""

import os
import random
import shutil

import numpy as np
import pytest

from tensai_tui import paths
from tensai_tui.engine import states
from tensai_tui.engine.layout import pictures_of
from tensai_tui.engine.protocol import ModelSpec, Request
from tensai_tui.engine.worker.model import Model, Stopped
from tensai_tui.engine.worker.reply import Reply
from tensai_tui.engine.worker.runner import Job, Loaded, Runner
from tensai_tui.models import manage
from tests.support.real_templates import template_files, turns
from tests.support.tiny_models import KINDS, write_tiny_model

TOLERANCE = 0.005
# ChatML's marks around one message, a byte a token.
USER, ANSWER = len("<user\n>\n"), len("<assistant\n")


def words(length, seed):
    return "".join(random.Random(seed).choices("abcdefghijklmnop", k=length))


SYSTEM = words(330, "system")
FIRST, REPLY, SECOND = words(150, 1), words(120, 2), words(30, 3)


def chat(*texts, **fields):
    return Request(SYSTEM, turns(*texts), max_tokens=1, **{"chat_id": "a1"} | fields)


def state_files(owner="*"):
    return sorted((paths.cache_dir() / "states").glob(f"{owner}-*.state"))


class Bench:
    """A runner in this process, and a second copy of its model that never reuses anything."""

    def __init__(self, file, **options):
        self.spec = ModelSpec("tiny", str(file), threads=1, **options)
        self.runner = Runner()
        self.fresh = Loaded(self.job(chat("")))

    def job(self, request, emit=lambda event: None):
        return Job(self.spec, request, emit)

    def ask(self, request):
        """Check the scores after this prompt, and say how many tokens were read for it."""
        events = []
        self.runner.generate(self.job(request, events.append))
        model = self.fresh.model
        model.prepare(1, self.job(request).stop)
        pictures = pictures_of(request)
        seen = self.fresh.sight.tokens_of(pictures, self.spec.projector) if pictures else {}
        tokens = self.fresh.prompts.build(request, "auto", model.context_size, seen).tokens
        self.fresh.cache.keep_at_most(0)
        self.fresh.cache.extend(tokens)
        self.fresh.sight.rest()
        assert self.runner.loaded.cache.tokens == tokens
        assert np.abs(self.runner.loaded.model.logits() - model.logits()).max() < TOLERANCE
        return events[-1].prompt_tokens - events[-1].cached_tokens

    def warm(self, request):
        self.runner.warm(self.job(request))

    def restart(self):
        if self.runner.loaded:
            self.runner.loaded.model.close()
        self.runner = Runner()


@pytest.fixture
def open_bench():
    opened = []

    def open_bench(file, **options):
        opened.append(Bench(file, **options))
        return opened[-1]

    cores = os.sched_getaffinity(0)
    yield open_bench
    os.sched_setaffinity(0, cores)
    for bench in opened:
        bench.restart()
        bench.fresh.model.close()


@pytest.fixture(params=KINDS)
def bench(request, tiny_models, open_bench):
    return open_bench(tiny_models[request.param])


@pytest.fixture
def plain(tiny_models, open_bench):
    return open_bench(tiny_models["llama"])


def only(text):
    """The tokens of one new message and its framing."""
    return len(text) + USER + ANSWER


def test_a_follow_up_an_edit_a_retry_and_a_new_chat_read_only_what_is_new(bench):
    assert bench.ask(chat(FIRST)) > len(SYSTEM)
    assert bench.ask(chat(FIRST, REPLY, SECOND)) == len(REPLY) + 2 + only(SECOND)
    assert bench.ask(chat(FIRST, REPLY, SECOND)) <= ANSWER + 2
    assert bench.ask(chat(FIRST, REPLY, "edited")) <= only("edited")
    assert bench.ask(chat("edited first")) <= only("edited first")
    assert bench.ask(chat("new", chat_id="b2")) <= only("new")


def test_the_scores_do_depend_on_old_tokens(bench):
    scores = []
    for reply in (REPLY, words(120, "other")):
        bench.ask(chat(FIRST, reply, SECOND))
        scores.append(bench.runner.loaded.model.logits().copy())
    assert np.abs(scores[0] - scores[1]).max() > 2 * TOLERANCE


def test_a_template_that_rewrites_the_last_reply_keeps_the_message_before_it(bench, open_bench):
    bench = open_bench(bench.spec.path, template=str(template_files()["Qwen3.5-4B"]))
    bench.ask(chat(FIRST))
    assert bench.ask(chat(FIRST, "ok", SECOND)) < len(FIRST)


@pytest.mark.parametrize("has_disk", [True, False])
def test_a_context_that_grows_keeps_what_it_has_read(bench, monkeypatch, has_disk):
    monkeypatch.setattr("tensai_tui.engine.worker.model._FIRST_CAPACITY", 512)
    bench.ask(chat(FIRST, chat_id=""))
    model = bench.runner.loaded.model
    assert model.capacity == 512
    if not has_disk:
        monkeypatch.setattr(model, "save", lambda *arguments: False)
    assert bench.ask(chat(FIRST, REPLY, SECOND, chat_id="")) == len(REPLY) + 2 + only(SECOND)
    assert model.capacity == 1024
    assert bench.ask(chat("edited first", chat_id="")) <= only("edited first") or not has_disk


def test_a_saved_chat_longer_than_the_first_context_comes_from_the_disk(bench, monkeypatch):
    monkeypatch.setattr("tensai_tui.engine.worker.model._FIRST_CAPACITY", 512)
    bench.warm(chat(FIRST, REPLY, ""))
    bench.restart()
    assert bench.ask(chat(FIRST, REPLY, SECOND)) <= only(SECOND)


@pytest.mark.parametrize("right", [0, 2, 5])
def test_a_guess_saves_passes_if_it_is_right_and_never_changes_the_reply(plain, monkeypatch, right):
    def written(guess):
        replies, passes = [], []
        with monkeypatch.context() as patch:
            patch.setattr(Reply, "guess", lambda reply: replies.append(reply) or guess(reply))
            patch.setattr(Model, "decode", lambda *a, **k: passes.append(decode(*a, **k)))
            plain.runner.generate(plain.job(chat(FIRST)._replace(max_tokens=25)))
        tokens = replies[0].tokens
        assert plain.runner.loaded.cache.tokens[-20:] in (tokens[-21:-1], tokens[-20:])
        return tokens, len(passes)

    decode = Model.decode
    plain.ask(chat(FIRST))
    expected, passes = written(lambda reply: [])
    tokens, fewer = written(lambda reply: [*expected[len(reply.tokens) :][:right], 256])
    assert tokens == expected
    assert fewer == -(-passes // (right + 1))


def test_a_draft_is_read_ahead_and_may_change(bench):
    bench.warm(chat(FIRST, REPLY, ""))
    bench.warm(chat(FIRST, REPLY, SECOND[:20]))
    bench.warm(chat(FIRST, REPLY, SECOND))
    assert bench.ask(chat(FIRST, REPLY, SECOND)) == 1 + 2 + ANSWER
    bench.warm(chat(FIRST, REPLY, "a draft that is thrown away"))
    assert bench.ask(chat(FIRST, REPLY, "a draught")) <= only("a draught")


@pytest.mark.parametrize("reply", [REPLY, "ok"], ids=["past the window", "within the window"])
def test_a_reopened_chat_comes_from_the_disk(bench, reply):
    first = FIRST[: len(reply)]
    bench.warm(chat(first, reply, ""))
    bench.ask(chat(words(400, "other"), chat_id="b2"))
    assert bench.ask(chat(first, reply, SECOND)) <= only(SECOND)
    bench.restart()
    assert bench.ask(chat(first, reply, "other")) <= only("other")
    assert bench.ask(chat(first, reply, "other", words(300, 4), "more")) <= 313 + only("more")
    assert bench.ask(chat("new", chat_id="c3")) <= only("new")
    bench.restart()
    assert bench.ask(chat("newer", chat_id="d4")) <= only("newer")


def test_a_new_fact_costs_at_most_the_memory_block(bench):
    old, new = "- likes tea\n", "- likes tea\n- has a cat\n"
    bench.warm(chat(FIRST, REPLY, "", memory=old))
    assert bench.ask(chat("hi", memory=new, chat_id="b2")) <= len(new) + only("hi")
    assert bench.ask(chat(FIRST, REPLY, SECOND, memory=old)) <= only(SECOND)
    bench.restart()
    assert bench.ask(chat("yo", memory=new, chat_id="c3")) <= only("yo")


@pytest.mark.parametrize("batches", [0, 1, 3])
def test_an_abort_inside_a_batch_leaves_a_true_cache(bench, batches, monkeypatch):
    bench.ask(chat(FIRST))
    request = chat(FIRST, REPLY, words(200, 5))
    job, model, countdown = bench.job(request), bench.runner.loaded.model, iter(range(batches))
    decode = model.decode

    def interrupted(*arguments, **options):
        if next(countdown, None) is None:
            job.stop.set()  # After the runner's own check, so llama.cpp is the one to see it.
        decode(*arguments, **options)

    with monkeypatch.context() as patch, pytest.raises(Stopped):
        patch.setattr(model, "decode", interrupted)
        bench.runner.generate(job)
    assert bench.ask(request) <= len(REPLY) + 2 + only(words(200, 5))


def test_any_order_of_requests_gives_true_scores(bench):
    dice, chats = random.Random(7), {name: [] for name in ("a1", "b2", "c3")}
    for step in range(24):
        name = dice.choice(sorted(chats))
        texts = [*chats[name][: 2 * dice.randint(0, 3)], words(dice.choice([3, 40, 130]), step)]
        request = chat(
            *texts, chat_id=name, memory=dice.choice(["", "- a\n", "- a\n", "- a\n- b\n"])
        )
        if dice.random() < 0.2:
            request = request._replace(system=SYSTEM[:100])
        dice.choice([bench.ask, bench.ask, bench.warm])(request)
        chats[name] = [*texts, words(dice.choice([5, 110]), -step)]
        if dice.random() < 0.2:
            bench.restart()


def truncate(file):
    file.write_bytes(file.read_bytes()[:-1])


def flip(file):
    data = bytearray(file.read_bytes())
    data[len(data) // 2] ^= 0x40
    file.write_bytes(data)


def garble_record(file):
    file.with_suffix(".json").write_text('{"tokens": 5')


@pytest.mark.parametrize("owner", ["shared", "a1"])
@pytest.mark.parametrize("damage", [truncate, flip, garble_record, os.remove])
def test_a_damaged_state_is_caught_and_rebuilt(plain, damage, owner):
    request = chat(FIRST, REPLY, SECOND)
    plain.ask(request)
    damage(*state_files(owner))
    plain.restart()
    assert plain.ask(request) > len(FIRST) + len(REPLY)
    plain.restart()
    assert plain.ask(request) <= only(SECOND)


def test_another_models_state_under_our_name_is_caught(plain, open_bench, tmp_path):
    open_bench(write_tiny_model(tmp_path / "other.gguf", "llama", seed=1)).ask(chat(FIRST))
    (foreign,) = state_files()
    assert plain.ask(chat(FIRST)) > len(SYSTEM)
    (ours,) = set(state_files()) - {foreign}
    for suffix in (".state", ".json"):
        shutil.copy(foreign.with_suffix(suffix), ours.with_suffix(suffix))
    plain.restart()
    assert plain.ask(chat(FIRST)) > len(SYSTEM)


@pytest.mark.parametrize("change", [{"cache_type": "q8_0"}, {"flash_attention": "on"}])
def test_other_engine_settings_have_states_of_their_own(plain, change):
    plain.warm(chat(""))
    plain.spec = plain.spec._replace(**change)
    plain.warm(chat(""))
    assert len(state_files("shared")) == 2


def test_the_cap_evicts_the_least_recently_used_chat_and_never_the_prefix(plain, monkeypatch):
    assert states.CAP_BYTES == 1_000_000_000

    def use(name, length=100):
        for age, file in enumerate(sorted(state_files(), key=os.path.getmtime)):
            os.utime(file, (age, age))  # The clock of a file system is coarse.
        plain.warm(chat(words(length, name), REPLY, "", chat_id=name))
        return {file.name.partition("-")[0] for file in state_files()}

    use("a1"), use("b2"), use("a1")
    monkeypatch.setattr(states, "CAP_BYTES", sum(map(os.path.getsize, state_files())))
    assert use("c3") == {"shared", "a1", "c3"}
    assert use("d4", length=500) == {"shared", "a1", "c3"}


@pytest.mark.parametrize(
    ("chat_id", "left"),
    [("a1", {"shared", "memory", "b2"}), ("", {"shared"})],
    ids=["r17 a deleted chat", "r10 a forgotten fact"],
)
def test_r10_r17_leave_no_cached_state(bench, chat_id, left):
    bench.warm(chat("", memory="- secret\n"))
    for name in ("b2", "a1"):
        bench.warm(chat(name, REPLY, "", memory="- secret\n", chat_id=name))
    bench.runner.drop(chat_id)
    files = list((paths.cache_dir() / "states").iterdir())
    assert {file.name.partition("-")[0] for file in files} == left
    loaded = bench.runner.loaded
    held = b"".join(map(loaded.model.vocabulary.piece, loaded.cache.tokens))
    assert held.endswith(b"<|im_start|>user\n") and b"secret" not in held
    assert bench.ask(chat("hi", chat_id="c3")) <= only("hi")


def test_an_unsaved_chat_leaves_no_state(plain):
    plain.ask(chat(FIRST, REPLY, SECOND, chat_id="", preface="Be terse.\n"))
    (file,) = state_files()
    assert file.name.startswith("shared") and f"-{len(SYSTEM) + 16}x" in file.name


async def test_a_removed_model_takes_its_own_states_and_no_others(
    plain, open_bench, tiny_models, settings
):
    def files():
        return sorted((paths.cache_dir() / "states").iterdir())

    plain.warm(chat(FIRST, REPLY, ""))
    kept = files()
    open_bench(tiny_models["lfm2"]).warm(chat(FIRST, REPLY, ""))
    settings.update({f"models.{name}.path": str(tiny_models["lfm2"]) for name in ("one", "twin")})
    await manage.remove(settings, "one")
    assert len(state_files()) == 4
    await manage.remove(settings, "twin")
    assert files() == kept
