"""The rows that are measured only on demand."""

from comparison import ours
from comparison.contest import REQUESTS
from comparison.table import Row, in_turns, row, waits_row
from tensai_tui.engine.local import stop_worker, worker_status
from tensai_tui.measure.speed import memory_of
from tests.support.engine_source import engine_source

TEMPLATE = "vendor/llama.cpp/models/templates/Qwen-Qwen2.5-7B-Instruct.jinja"
FACT = "My bicycle is locked in the cellar"


def _our_launch(text):
    stop_worker()
    return ours.ask(text)[0]


def _with_schemas(contest):
    return contest.server("--jinja", "--chat-template-file", engine_source() / TEMPLATE)


def restored(contest):
    def theirs(text):
        exact = contest.exact(text)
        with contest.best_server() as server:
            called = server.call_with_tokens(exact)
            return called and called - server.launched

    pairs = list(in_turns(REQUESTS[: contest.args.repeats], _our_launch, theirs))
    yield waits_row("Launch to first action, against llama-server at its best", pairs, 1)


def launch(contest):
    def theirs(text):
        request = contest.request(text)
        with _with_schemas(contest) as server:
            server.wait()
            called = server.call_with_schemas(request)
            return called and called - server.launched

    pairs = list(in_turns(REQUESTS[: contest.args.repeats], _our_launch, theirs))
    yield waits_row("Launch to first action, against llama-server with full schemas", pairs, 8)


def warm(contest):
    def theirs(text):
        return server.timed(server.call_with_schemas, contest.request(text))

    with _with_schemas(contest) as server, ours.chat() as send:
        theirs("Hello")
        pairs = list(in_turns(REQUESTS, lambda text: send(text).action, theirs))
    yield waits_row("Enter to action, against llama-server with full schemas", pairs, 2.5)


def ui(contest):
    tools = f"models.{contest.spec.name}.tools"
    contest.settings.set(tools, "off")  # So that the reply is words, whatever the model.
    ours.ask("Hello")
    roles = ("drawing", "headless")
    pairs = [list(map(ours.writing_speed, roles)) for _repeat in range(contest.args.repeats)]
    contest.settings.set(tools, contest.spec.tools)
    yield row("Writing with the UI, against headless", "{:.1f} tokens/s", pairs, at_least=0.9)


def cache(contest):
    ours.ask("Hello")
    answers = {}
    answers["a new chat"] = ours.answer(REQUESTS[0])
    chat = answers["a new chat"].chat_id
    answers["a follow-up"] = ours.answer(REQUESTS[4], chat_id=chat)
    ours.ask(REQUESTS[5])
    answers["a reopened chat"] = ours.answer(REQUESTS[6], chat_id=chat)
    ours.run("engine", "stop")
    answers["a chat after engine stop"] = ours.answer(REQUESTS[10], chat_id=chat)
    ours.run("memory", "add", FACT)
    ours.pause()
    answers["a new chat after a new fact"] = ours.answer(REQUESTS[12])
    ours.run("memory", "forget", "--all", "--yes")
    prompts = [contest.prompts.exact(each.steps[0].request) for each in answers.values()]
    for (name, answer), exact in zip(answers.items(), prompts, strict=True):
        prompt, has_fact = exact.prompt, name.endswith("fact")
        end = answer.steps[0].end
        read = end.prompt_tokens - end.cached_tokens
        framed = len(prompt.tokens) - (prompt.shared if has_fact else prompt.history)
        yield Row(
            f"Tokens read for {name}",
            f"{read} of {len(prompt.tokens)}",
            f"{answer.text_tokens} typed, {framed} with {'the fact and ' * has_fact}framing",
            f"{read / framed:.2f}",
            "",
            "≤ 1",
            "yes" if read <= framed else "**no**",
        )


def memory(contest):
    stop_worker()
    with contest.best_server() as server, ours.chat() as send:
        for text in REQUESTS[: contest.args.repeats]:
            send(text)
            server.timed(server.call_with_tokens, contest.exact(text))
        sizes = memory_of(worker_status()["pid"]), memory_of(server.process.pid)
    names = ("Resident memory", "Peak memory", "Resident memory that is no mapped file")
    for name, mine, theirs, target in zip(names, *sizes, (None, None, 0.8), strict=True):
        pairs = [(mine / 1e6, theirs / 1e6)]
        yield row(f"{name}, against llama-server", "{:.0f} MB", pairs, at_most=target)
