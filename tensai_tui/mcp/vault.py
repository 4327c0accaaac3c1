"""Taking the keys out of a server's command or address. `${NAME}` stands where each one was."""

import re
from collections.abc import Collection, Iterator

from tensai_tui.mcp.entry import PLACE
from tensai_tui.mcp.secrets import SECRET_NAME, is_secret

# In an address: a password, a long random part of the path, and each value of the query.
_IN_ADDRESS = re.compile(
    r"(?P<PASSWORD>(?<=:)[^/?#@]{1,512}+(?=@))|(?P<URL_PART>(?<=/)(?=[^/?#.]*\d)[\w=-]{20,}(?![^/?#]))"
    r"|(?<=[?&])(?P<name>[^=&#]+)=(?P<value>[^&#]+)"
)
_ADDRESS = re.compile(r"""://[^\s"'\\]+""")
# In JSON, code or a shell's line: a name, and the value that follows it. Quotes may be escaped.
_NAME = re.compile(
    r"""(?<![\w-])(?:(?P<flag>-[\w-]++)(?:\s++|\\*["']\s*,\s*)"""
    r"""|(?P<name>[\w-]++)(?:\\*["']\]?)?\s*+[=:](?!//)\s*+\[?|(?P<scheme>Bearer) +)"""
)
_VALUE = re.compile(
    r"""(?P<quote>\\*+["'])(?P<quoted>(?:(?!(?P=quote))(?:\\.|.))*+)(?P=quote)"""
    r"""|(?i:(?:bearer|basic|token) +)?(?P<bare>(?!-)[^\s"'\\;&|(){}\[\]]++)(?![(\[])"""
)
# These are keys by their shape, whatever they are called.
_KEY_SHAPE = re.compile(
    r"(?<![\w/.@-])(?:[sr]k[-_]|gh[opsu]_|github_pat_|glpat-|xox[a-z]-|hf_|tvly-|AIza|AKIA|eyJ)"
    r"(?=[\w-]{0,200}\d)[\w-]{16,}+(?:\.[\w-]{10,})*"
)


class Vault:
    def __init__(self, in_use: Collection[str] = ()) -> None:
        """The names `in_use` already stand for something."""
        self.values: dict[str, str] = {}
        self._in_use = in_use

    def take(self, name: str, value: str) -> str:
        """What stands in the place of `value`."""
        if PLACE.search(value):  # What comes from the keys file is not filled in its turn.
            return self.within(value)
        return self._place(name, value)

    def address(self, url: str) -> str:
        def taken(part: re.Match[str]) -> str:
            name, value = part["name"], part["value"]
            if not name:
                return self._place(part.lastgroup or "", part[0])
            return f"{name}={self._place(name, value)}" if is_secret(name, value) else part[0]

        return _IN_ADDRESS.sub(taken, url)

    def command(self, words: list[str]) -> Iterator[str]:
        """Keys come as `--token X`, `TOKEN=X` or `Authorization: X`, or inside a word."""
        for before, word in zip(["", *words], words, strict=False):
            is_script = re.fullmatch(r"-[a-z]?c", before)
            named = None if is_script else re.fullmatch(r"([\w-]+)(=|: ?)(?!//)(.+)", word)
            if named and _is_key(named[1], named[3]):
                yield named[1] + named[2] + self.take(named[1], named[3])
            elif re.fullmatch(r"-[\w-]+", before) and word[:1] != "-" and _is_key(before, word):
                yield self.take(before, word)
            elif re.fullmatch(r"[\w+=-]+://\S+", word):
                yield self.address(word)
            else:
                yield self.within(word)

    def within(self, text: str) -> str:
        """`text` may be JSON, code or a shell's line. Filled again, it is the same."""
        text = _ADDRESS.sub(lambda found: self.address(found[0]), text)
        kept, end = [], 0
        places = {at for place in PLACE.finditer(text) for at in range(*place.span())}
        for named in _NAME.finditer(text):
            name = named["flag"] or named["name"] or "token"
            if named.start() < end or named.start() in places or not SECRET_NAME.search(name):
                continue
            if not (found := _VALUE.match(text, named.end())):
                continue
            part = "bare" if found["bare"] else "quoted"
            value = found[part].rstrip(",") if found["bare"] else found[part]
            is_code = value[:1] == "$" or (name == "key" and found["bare"] and value.isalpha())
            if _is_key(name, value) and not is_code:
                kept += [text[end : found.start(part)], self._place(name, value)]
                end = found.start(part) + len(value)
        return _KEY_SHAPE.sub(lambda key: self._place("key", key[0]), "".join(kept) + text[end:])

    def _place(self, name: str, value: str) -> str:
        if not value or PLACE.search(value):
            return value
        name = re.sub(r"[^A-Z0-9]+", "_", name.upper()).strip("_")
        name = name if name[:1].isalpha() else f"KEY_{name}"
        while name in self._in_use or self.values.setdefault(name, value) != value:
            name += "_"
        return f"${{{name}}}"


def _is_key(name: str, value: str) -> bool:
    is_other = re.search(r"(?i)max.?tokens|keyword|keyboard|tokenizer", name)
    return bool(SECRET_NAME.search(name)) and not is_other and is_secret(name, value)
