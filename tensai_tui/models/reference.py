"""`OWNER/REPO[:FILE]`: how a model on Hugging Face is named."""

import re
from typing import NamedTuple

_WORD = r"\w[\w.-]{0,95}"
_REFERENCE = (
    rf"(?:(?:https?://)?(?:www\.)?(?:huggingface|hf)\.co/)?(?P<repo>{_WORD}/{_WORD})"
    r"(?::(?P<file>.+)|/(?:blob|resolve)/main/(?P<linked>[^?#]+).*|/(?:tree/main/?)?)?"
)
#: How the name of a GGUF file ends. Only the first part of a split model stands for it.
ENDING = r"(?i)(-00001-of-\d{5})?\.gguf$"


class Reference(NamedTuple):
    """`file` is a path in the repository, a file's name, or a quantisation such as Q8_0."""

    repo: str
    file: str = ""

    def __str__(self) -> str:
        return f"{self.repo}:{self.file}" if self.file else self.repo

    def names(self, path: str) -> bool:
        """Whether this could mean the file `path` of its repository."""
        wanted, stem = (re.sub(ENDING, "", name).lower() for name in (self.file, path))
        marks = "/" if re.search(ENDING, self.file) else "/-._"
        return wanted in ("", stem) or stem.endswith(tuple(mark + wanted for mark in marks))

    def covers(self, source: "Reference | None") -> bool:
        """Whether this could mean the model that came from exactly `source`."""
        return bool(source and source.repo.lower() == self.repo.lower() and self.names(source.file))


def parse_reference(text: str) -> Reference | None:
    """Also takes the address of a repository or of one of its files, as a browser shows it."""
    match = "/" in text and re.fullmatch(_REFERENCE, text.strip(), re.ASCII | re.IGNORECASE)
    if not match:
        return None
    if match["linked"]:
        from urllib.parse import unquote

        return Reference(match["repo"], unquote(match["linked"]))
    return Reference(match["repo"], match["file"] or "")
