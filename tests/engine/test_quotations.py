"""Guessing how a quotation goes on saves passes, and changes nothing else."""

import random

import numpy as np
import pytest

from tensai_tui.engine.protocol import ModelSpec, Request, Sampling, Text, UserMessage
from tensai_tui.engine.worker.model import MOST_SCORED, Model
from tensai_tui.engine.worker.quotations import Quotations
from tensai_tui.engine.worker.reply import Reply
from tensai_tui.engine.worker.runner import Job, Runner
from tensai_tui.engine.worker.sampler import Sampler
from tensai_tui.engine.worker.vocabulary import common_length

SOURCE = list(range(100, 300))
TEXT = "The ferry left at dawn with twelve passengers, two bicycles and a crate of hens. " * 2


def guesses(source, reply):
    """The guess of each pass that it takes to write `reply`."""
    quotations, done, made = Quotations(source), 1, []
    while done < len(reply):
        made.append(quotations.guess(reply[:done]))
        done += common_length(made[-1], reply[done:]) + 1
    return made


def test_guesses_grow_while_they_hold_and_fill_groups_of_four():
    sizes = [len(guess) for guess in guesses(SOURCE, SOURCE[:150])]
    assert sizes == sorted(sizes) and sizes[0] == 0 and sizes[-1] == MOST_SCORED - 1
    assert all(size % 4 == 3 for size in sizes if size)
    assert len(sizes) < 20


def test_a_quotation_resumes_after_a_changed_word_at_its_own_place():
    source = [*SOURCE, 131, 132, 1, 2, 3]
    assert Quotations(source).guess([*SOURCE[:30], 7, 131, 132]) == [133, 134, 135]


def test_one_token_resumes_a_long_quotation_but_not_an_echo():
    def after(count):
        source = [*SOURCE[:count], 8, 5, 6, 7, 9, 5, *SOURCE[count:]]
        return Quotations(source).guess([*SOURCE[:count], 1, 5])

    assert (after(30), after(6)) == ([6, 7, 9], [])


def test_guesses_shrink_or_stop_after_quotations_that_broke_off():
    def after(length, count):
        starts = range(100, 280, length + 2)[::-1]
        broken = [token for start in starts for token in (*range(start, start + length), -start)]
        return len(Quotations(SOURCE).guess([*broken, *range(281, 281 + count)]))

    assert len(Quotations(SOURCE).guess(SOURCE[:3])) == 3
    assert after(3, count=3) == 0
    assert after(6, count=6) == 3


def test_words_that_only_share_a_vocabulary_get_no_guess():
    assert not any(guesses(SOURCE, random.Random(0).choices(SOURCE, k=300)))


def test_a_guess_never_holds_a_picture_nor_runs_from_the_prompt_into_the_reply():
    assert Quotations([*SOURCE[:12], -9, 5, 6]).guess(SOURCE[:10]) == SOURCE[10:12]
    assert Quotations(SOURCE[:12]).guess(SOURCE[:10]) == SOURCE[10:12]


@pytest.mark.parametrize("schema", [None, {"type": "string"}], ids=["words", "json"])
@pytest.mark.parametrize("temperature", [0.0, 1.0])
def test_the_same_seed_gives_the_same_words(tiny_models, monkeypatch, temperature, schema):
    """The tiny model's own scores count, with a leaning to copy that makes it stray at times."""

    def scores(model, back=0):
        tokens = runner.loaded.cache.tokens
        read = tokens[: len(tokens) - back]
        leaning = logits(model, back).copy()
        leaning[copied[len(read) % len(copied)]] += 9 if len(read) % 23 else 0
        return leaning

    def written(seed):
        events, passes = [], []
        with monkeypatch.context() as patch:
            patch.setattr(np.random, "default_rng", lambda given=seed: generator(given))
            patch.setattr(Model, "logits", scores)
            patch.setattr(Model, "decode", lambda *a, **k: passes.append(decode(*a, **k)))
            runner.generate(Job(spec, request, events.append))
        return "".join(each.text for each in events if isinstance(each, Text)), len(passes)

    logits, decode, generator = Model.logits, Model.decode, np.random.default_rng
    runner, spec = Runner(), ModelSpec("tiny", str(tiny_models["llama"]), threads=1)
    sampling = Sampling(temperature, top_p=1.0, min_p=0.0, repeat_penalty=1.05)
    request = Request("", [UserMessage(TEXT)], max_tokens=70, sampling=sampling, schema=schema)
    runner.generate(Job(spec, request._replace(max_tokens=1), lambda event: None))
    copied = runner.loaded.model.vocabulary.tokenize(TEXT)
    drafted = [written(seed) for seed in range(3)]
    monkeypatch.setattr(Quotations, "guess", lambda quotations, written: [])
    for seed, (words, passes) in enumerate(drafted):
        expected, more = written(seed)
        assert words == expected and passes < 0.7 * more
    assert (len({words for words, _passes in drafted}) > 1) == (temperature > 0)


def test_a_candidate_that_rounding_lets_in_changes_no_other_draw(monkeypatch):
    def drawn(third):
        sampler = Sampler(Sampling(1.0, top_p=1.0, min_p=0.05))
        logits = np.array([0, -0.5, third, -20], np.float32)
        return [sampler.draw(logits, [], lambda token: token != 2) for _step in range(400)]

    generator = np.random.default_rng
    monkeypatch.setattr(np.random, "default_rng", lambda given=0: generator(given))
    assert drawn(-2.99) == drawn(-3.01)
    assert drawn(-20).count(0) / 400 == pytest.approx(1 / (1 + np.exp(-0.5)), abs=0.06)


@pytest.mark.parametrize("flash_attention", ["off", "on"])
def test_a_guess_gets_the_very_scores_of_single_tokens(tiny_models, monkeypatch, flash_attention):
    def scores(guess):
        seen = []
        with monkeypatch.context() as patch:
            patch.setattr(Reply, "guess", lambda reply: guess(len(reply.tokens)))
            patch.setattr(Sampler, "draw", lambda _self, logits, written, _allowed: (
                seen.append(logits.tobytes()) or reply[len(written)]
            ))  # fmt: skip
            runner.generate(Job(spec, request, lambda event: None))
        return seen

    runner, reply = Runner(), list(TEXT.encode())
    file = str(tiny_models["llama"])
    spec = ModelSpec("tiny", file, threads=2, flash_attention=flash_attention)
    # Flash attention has a way of its own with one token after 512 others.
    request = Request("", [UserMessage(TEXT * 4)], max_tokens=40)
    scores(lambda done: [])  # So that the others find the prompt read alike.
    alone = scores(lambda done: [])
    assert len(alone) == 40
    for size in (2, 3, 15):
        assert scores(lambda done, size=size: reply[done:][:size] if done else []) == alone


def test_a_build_that_cannot_be_exact_guesses_nothing(tiny_models, monkeypatch):
    monkeypatch.setattr("tensai_tui.engine.worker.kernels._SCHEDULER_OF", "hidden")
    runner, spec = Runner(), ModelSpec("tiny", str(tiny_models["llama"]), threads=1)
    runner.generate(Job(spec, Request("", [UserMessage(TEXT)], max_tokens=3), lambda event: None))
    assert runner.loaded.fitting([1, 2, 3], 0) == []
