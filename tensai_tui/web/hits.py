"""What any search gives back."""

import re
from collections.abc import Iterable
from typing import NamedTuple

MAX_HITS = 5


class Hit(NamedTuple):
    title: str
    url: str
    text: str


def best_hits(hits: Iterable[Hit]) -> list[Hit]:
    """The first few that lead to different web pages."""
    by_url: dict[str, Hit] = {}
    for hit in hits:
        if re.fullmatch(r"https?://\S+", hit.url):
            by_url.setdefault(hit.url, hit)
    return list(by_url.values())[:MAX_HITS]
