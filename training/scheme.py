"""What the network is to say: found in the rows, so that a new tool needs only new rows."""

from collections import Counter, defaultdict
from collections.abc import Iterator

from tensai_tui.agent.reading.learnt.decoding import Scheme
from tensai_tui.agent.reading.learnt.results import QUALIFIER
from training.rows import ACTS, NO_TOOL, Row


def of(rows: list[Row]) -> Scheme:
    clauses = [clause for row in rows for clause in row.clauses]
    labels = sorted({label for clause in clauses for label in clause.labels})
    marked = {label: set() if label in NO_TOOL else {QUALIFIER} for label in labels}
    values: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
    for clause in clauses:
        marked[clause.labels[0]] |= {span.name for span in clause.spans}
        for argument, value in clause.choices.items():
            values[clause.labels[0], argument][value] += 1
    names = sorted(set().union(*marked.values()))
    tags = {
        label: [0, *(1 + 2 * names.index(name) + more for name in sorted(own) for more in (0, 1))]
        for label, own in marked.items()
    }
    languages = sorted({row.language for row in rows})
    place = len(labels) + len(ACTS) + len(languages)
    choices: dict[str, dict[str, dict[str, int]]] = {}
    for (label, argument), own in sorted(values.items()):
        places = {value: place + at for at, value in enumerate(["", *sorted(own)])}
        choices.setdefault(label, {})[argument] = places
        place += len(places)
    return Scheme(labels, list(ACTS), languages, names, tags, choices)


def score_names(scheme: Scheme) -> Iterator[str]:
    """By these the shipped head is carried over to a scheme that has grown."""
    yield from ("cut", "no mark")
    yield from (f"{part} {name}" for name in scheme.names for part in ("begins", "in"))
    yield from (f"label {label}" for label in scheme.labels)
    yield from (f"act {act}" for act in scheme.acts)
    yield from (f"language {code}" for code in scheme.languages)
    for label, arguments in scheme.choices.items():
        for argument, places in arguments.items():
            yield from (f"{label} {argument}={value}" for value in places)
