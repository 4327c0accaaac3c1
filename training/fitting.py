"""The loss and the loop, for any network that gives each word its scores."""

import logging
import time
from collections.abc import Iterator
from random import Random

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from tensai_tui.agent.reading.learnt.decoding import Scheme
from training.rows import Clause, Row

#: Pieces in a batch. Batches of one shape come back, and PyTorch keeps its kernels for them.
_BATCH = 768
_WARM_UP = 60
_NEVER = -1e4


def batches(network: nn.Module, messages: list[list[str]]) -> list[list[int]]:
    """The places of `messages`, those of one length together."""
    lengths = [network.length(words) for words in messages]
    found: list[list[int]] = [[]]
    for at in sorted(filter(lengths.__getitem__, range(len(messages))), key=lengths.__getitem__):
        if (len(found[-1]) + 1) * lengths[at] > _BATCH:
            found.append([])
        found[-1].append(at)
    return found


def fit(
    network: nn.Module,
    optimiser: torch.optim.Optimizer,
    rows: list[Row],
    scheme: Scheme,
    seed: int,
    minutes: float,
) -> int:
    """One pass over `rows`, or as many of them as `minutes` allow. Returns how many."""
    steps = batches(network, [row.words for row in rows])
    Random(seed).shuffle(steps)
    rates = [group["lr"] for group in optimiser.param_groups]
    start, seen = time.monotonic(), 0
    loss_of, recent = Loss(scheme), []
    dense = [values for values in network.parameters() if not getattr(network, "is_sparse", False)]
    has_bfloat = torch.cpu.get_capabilities().get("avx512_bf16", False)
    network.train()
    for step, places in enumerate(steps, 1):
        done = max((step - 1) / len(steps), (time.monotonic() - start) / 60 / minutes)
        if done >= 1:
            break
        for group, rate in zip(optimiser.param_groups, rates, strict=True):
            group["lr"] = rate * min(step / _WARM_UP, 1, 1.5 * (1 - done))
        batch = [rows[at] for at in places]
        seen += len(batch)
        with torch.autocast("cpu", torch.bfloat16, enabled=has_bfloat):
            scores = network([row.words for row in batch])
        loss = loss_of(scores, batch)
        optimiser.zero_grad()
        loss.backward()
        if dense:
            nn.utils.clip_grad_norm_(dense, 2.0, foreach=True)
        optimiser.step()
        recent.append(loss.item())
        if step % 100 == 0:
            logging.info("%d rows: loss %.3f", seen, np.mean(recent[-100:]))
    network.eval()
    return seen


class Loss:
    """Each question has its possible answers and its right ones: the loss is of their share."""

    def __init__(self, scheme: Scheme) -> None:
        self._scheme = scheme
        self._tags = np.full((len(scheme.labels), scheme.word_scores - 1), _NEVER, np.float32)
        for number, label in enumerate(scheme.labels):
            self._tags[number, scheme.tags[label]] = 0

    def __call__(self, scores: Tensor, rows: list[Row]) -> Tensor:
        scheme = self._scheme
        clauses = [(row.language, clause) for row in rows for clause in row.clauses]
        sizes = torch.tensor([len(clause.words) for _code, clause in clauses])
        owners = torch.arange(len(clauses)).repeat_interleave(sizes)

        cuts = torch.zeros(len(scores))
        cuts[sizes.cumsum(0) - sizes] = 1
        counted = torch.ones(len(scores))
        lengths = torch.tensor([len(row.words) for row in rows])
        counted[lengths.cumsum(0) - lengths] = 0
        total = functional.binary_cross_entropy_with_logits(
            scores[:, 0], cuts, counted, reduction="sum"
        )

        labels = torch.tensor([scheme.labels.index(clause.labels[0]) for _code, clause in clauses])
        tags = torch.tensor([tag for _code, clause in clauses for tag in self._tagged(clause)])
        possible = scores[:, 1 : scheme.word_scores] + torch.from_numpy(self._tags)[labels[owners]]
        total += 0.8 * functional.cross_entropy(possible, tags, ignore_index=-1, reduction="sum")

        own = scores[:, scheme.word_scores :]
        pooled = own.new_zeros(len(clauses), own.shape[1]).index_add(0, owners, own)
        questions = [
            (number, *question)
            for number, (code, clause) in enumerate(clauses)
            for question in self._questions(code, clause)
        ]
        masks = np.full((2, len(questions), own.shape[1]), _NEVER, np.float32)
        for at, (_number, answers, right) in enumerate(questions):
            masks[0, at, answers] = masks[1, at, right] = 0
        asked = (pooled / sizes[:, None])[[number for number, *_rest in questions]]
        every, right = (asked + torch.from_numpy(masks)).logsumexp(-1)
        return (total + (every - right).sum()) / 64

    def _tagged(self, clause: Clause) -> list[int]:
        if not clause.is_marked or len(clause.labels) > 1:
            return [-1] * len(clause.words)
        tags = [0] * len(clause.words)
        for name, start, end in clause.spans:
            begins = 1 + 2 * self._scheme.names.index(name)
            tags[start:end] = [begins] + [begins + 1] * (end - start - 1)
        return tags

    def _questions(self, code: str, clause: Clause) -> Iterator[tuple[slice, list[int]]]:
        scheme, first = self._scheme, 0
        for names, right in (
            (scheme.labels, clause.labels),
            (scheme.acts, [clause.act] if clause.act else []),
            (scheme.languages, [code]),
        ):
            if right:
                yield slice(first, first + len(names)), [first + names.index(r) for r in right]
            first += len(names)
        if len(clause.labels) == 1:
            for argument, places in scheme.choices.get(clause.labels[0], {}).items():
                if argument in clause.choices or clause.is_marked:
                    answers = slice(places[""], places[""] + len(places))
                    yield answers, [places[clause.choices.get(argument, "")]]


@torch.no_grad()
def scored(network: nn.Module, messages: list[list[str]]) -> list[np.ndarray]:
    """For each message, one row a word."""
    found = {}
    for places in batches(network, messages):
        own = [messages[at] for at in places]
        parts = network(own).split([len(words) for words in own])
        found |= {at: part.numpy() for at, part in zip(places, parts, strict=True)}
    return [found[at] for at in range(len(messages))]
