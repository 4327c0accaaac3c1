"""A chat's long documents: which files are too long to read whole, and their index (R26)."""

from collections.abc import Sequence
from itertools import starmap
from typing import TYPE_CHECKING

from tensai_tui.engine.protocol import ModelSpec
from tensai_tui.store import Message, Store
from tensai_tui.store.documents import Document
from tensai_tui.store.pictures import key_of
from tensai_tui.store.records import Attachment, File
from tensai_tui.text import estimate_tokens

if TYPE_CHECKING:
    from tensai_tui.documents.index import Index

Files = Sequence[Attachment]

_TOO_LONG = "(Too long to show whole.)"
# A context that is left to the engine is known only once the model is loaded.
_USUAL_CONTEXT = 4096


def room(spec: ModelSpec | None) -> int:
    """The tokens that one message's files may take. The rest is for tools, chat and reply."""
    if spec is None:
        return _USUAL_CONTEXT // 2
    from tensai_tui.engine import habits

    return (spec.context or (spec.url and habits.of(spec).context) or _USUAL_CONTEXT) // 2


def too_long(files: Files, tokens: int) -> Files:
    """The files that are left once the shortest have taken `tokens`."""
    left = []
    for file in sorted(files, key=lambda file: len(file.text)):
        if (tokens := tokens - estimate_tokens(file.text)) < 0:
            left.append(file)
    return [file for file in files if file in left]


def distinct(files: Files) -> Files:
    """Passages are cited by their file's name, so no two files may share one."""
    named: dict[str, Attachment] = {}
    for number, file in enumerate(starmap(Attachment, files), 1):
        name = f"({number}) {file.name}" if file.name in named else file.name
        named[name] = file._replace(name=name)
    return list(named.values())


def shown(file: Attachment, *, is_long: bool) -> File:
    """A file as its message stores it, and as the model sees it."""
    from tensai_tui.documents.marks import whole

    text = _TOO_LONG if is_long else whole(file.name, file.text)
    return File(file.name, text, is_long, key_of(file.picture))


def with_passages(message: Message) -> Message:
    """For a prompt: the passages found for `message` come before it, as files do."""
    texts: dict[str, str] = {}
    for each in message.sent.passages:
        texts[each.name] = texts.get(each.name, "") + f"[{each.place}]\n{each.text}\n\n"
    if not texts:
        return message
    files = [file for file in message.sent.attachments if file.picture or file.name not in texts]
    files += (File(f"{name} (passages)", text) for name, text in texts.items())
    return message._replace(data=message.sent._replace(attachments=files))


class Library:
    def __init__(self) -> None:
        self._indexed: tuple[Sequence[Document], Index] | None = None

    def index(self, store: Store, documents: Sequence[Document]) -> "Index":
        """Kept from one message to the next. Building it takes a while: call it in a thread."""
        from tensai_tui.documents.index import Index
        from tensai_tui.documents.passages import split

        if not self._indexed or self._indexed[0] != documents:
            passages = [
                p for each in documents for p in split(each.name, store.documents.text(each))
            ]
            self._indexed = documents, Index(passages)
        return self._indexed[1]
