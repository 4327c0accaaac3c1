"""The rows of the usual table. The sides take turns, and each is idle while another works."""

import asyncio
import subprocess
import sys
import time
from contextlib import ExitStack, closing
from itertools import takewhile
from statistics import median
from unittest.mock import patch

from comparison import ours, replies, texts
from comparison.contest import REQUESTS
from comparison.table import Row, in_turns, row, waits_row
from tensai_tui.engine.protocol import Finished, Text
from tensai_tui.engine.worker.quotations import Quotations
from tensai_tui.engine.worker.runner import Job, Runner
from tensai_tui.measure import speed as timing
from tensai_tui.measure.rehearsal import rehearsal
from tensai_tui.tools.toolbox import load_toolbox

_QUOTING_TOKENS = 128


def startup(contest):
    def python(_text):
        started = time.perf_counter()
        subprocess.run([sys.executable, "-c", "pass"], check=True)
        return 1000 * (time.perf_counter() - started)

    def mine(text):
        return 1000 * ours.plain_request(text)

    with contest.plain_requests():
        learnt = next(filter(ours.needs_only_the_reader, texts.FOR_THE_READER), "")
        for text, note, target in (("timer 5 min", "", 7), (learnt, " (trained reader)", 15)):
            measure = f'The whole of `tensai ask "{text}"`{note}, against `python -c pass`'
            runs = [text] * (5 * contest.args.repeats + 1) if text else []
            pairs = list(in_turns(runs, mine, python))[1:]  # The first fills the caches.
            yield row(measure, "{:.1f} ms", pairs, middle=median, at_most=target)


def speed(contest):
    def mine():
        with closing(rehearsal(contest.settings, load_toolbox())) as session:
            return asyncio.run(timing.rounds(session, 1, lambda *_: None, ""))[0]

    depth, read, _reading, written, _writing = first = mine()
    with closing(contest.bench("-d", depth, "-p", read, "-n", written)) as theirs:
        results = [(first, next(theirs))]
        results += [(mine(), next(theirs)) for _repeat in range(contest.args.repeats - 1)]
    for index, (name, size) in enumerate((("Reading", read), ("Writing", written))):
        pairs = [(getattr(our, name.lower()), their[index]) for our, their in results]
        measure = f"{name} {size} tokens after {depth}, against llama-bench"
        yield row(measure, "{:.1f} tokens/s", pairs, at_least=0.98)


def action(contest):
    def theirs(text):
        return server.timed(server.call_with_tokens, contest.exact(text))

    with contest.best_server() as server, ours.chat() as send:
        theirs("Hello")
        pairs = list(
            in_turns(REQUESTS[: 4 * contest.args.repeats], lambda text: send(text).action, theirs)
        )
    yield waits_row("Enter to an action through the model, against llama-server", pairs, 1)


def quoting(contest):
    def mine(job):
        # The server's penalty would count the prompt's tokens too, and so choose other words.
        return ours.answer(*job, is_last=True, max_tokens=_QUOTING_TOKENS, repeat_penalty=1.0)

    with ExitStack() as stack:
        drafting = contest.args.drafting_flags.split()
        servers = [stack.enter_context(contest.best_server(*flags)) for flags in ([], drafting)]
        mine(("Proofread this: It are late.", ""))  # As for the servers, the system text is read.
        for kind, jobs in texts.QUOTING.items():
            results = []
            for job in jobs:
                answer = mine(job)
                prompts = [contest.prompts.exact(step.request) for step in answer.steps]
                if prompts:
                    theirs = [replies.server_words(server, prompts) for server in servers]
                    results.append([(answer.seconds, answer.written_tokens), *theirs])
            for index, peer, target in ((1, "", 1.5), (2, " with its n-gram drafting", None)):
                pairs = [(each[0][0], each[index][0]) for each in results]
                counts = (sum(each[side][1] for each in results) for side in (0, index))
                measure = "{} ({} and {} tokens written)".format(kind, *counts)
                measure += f", against llama-server{peer}"
                yield row(measure, "{:.2f} s", pairs, sooner=True, at_least=target)


def chat(contest):
    """The worker's own code runs in this process, where its drafting can be taken out."""

    def written(text):
        events = []
        runner.generate(
            Job(contest.spec, contest.request(text)._replace(may_call=False), events.append)
        )
        end = next(each for each in events if isinstance(each, Finished))
        words = "".join(each.text for each in events if isinstance(each, Text))
        return end.output_tokens / end.write_seconds, words

    def undrafted(text):
        with patch.object(Quotations, "guess", return_value=[]):
            return written(text)

    runner = Runner()
    written("Hello")
    with closing(runner.loaded.model):
        results = list(in_turns(texts.CHAT, written, undrafted))
    same = sum(mine[1] == plain[1] for mine, plain in results)
    measure = f"Ordinary chat, against no drafting (the same words in {same} of {len(results)})"
    pairs = [(mine[0], plain[0]) for mine, plain in results]
    yield row(measure, "{:.1f} tokens/s", pairs, at_least=0.98)


def mixed(contest):
    def theirs(text):
        return replies.server_wait(server, contest.prompts, text)

    args = contest.args
    with contest.plain_requests(), contest.best_server() as server, ours.chat() as send:
        theirs("Hello")
        sample = replies.draw(args.cases, args.sample, args.seed)
        in_time = takewhile(lambda _text: contest.has_time(), sample)
        results = list(in_turns(in_time, send, theirs))
        reached = replies.reach_the_model(sample[: len(results)])
    pairs = [(mine.reply, seconds) for mine, seconds in results]
    measure = "Enter to the whole reply, against llama-server"
    yield waits_row(f"{measure}: mixed requests", pairs, 5, "with no error")
    slow = [pair for pair, is_slow in zip(pairs, reached, strict=True) if is_slow]
    yield waits_row(f"{measure}: those that need the model", slow, None, "with no error")
    if len(results) < len(sample):
        yield Row(f"{len(sample) - len(results)} more requests, for which --minutes left no time")
