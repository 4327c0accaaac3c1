"""The tokeniser, the network and the decoding, put together from one weights file."""

import mmap
from typing import NamedTuple, Self

from tensai_tui.agent.reading.learnt.decoding import Calibration, Scheme, decode
from tensai_tui.agent.reading.learnt.network import Floats, Network
from tensai_tui.agent.reading.learnt.results import Tagged
from tensai_tui.agent.reading.learnt.storage import unpacked
from tensai_tui.agent.reading.learnt.tokeniser import Tokeniser, split

# About 40 words. Time grows with each piece, and what is not read whole is left to the model.
_MOST_READ = 56


class Reader(NamedTuple):
    tokeniser: Tokeniser
    network: Network
    scheme: Scheme
    calibration: Calibration

    @classmethod
    def from_file(cls, content: bytes | mmap.mmap) -> Self:
        header, arrays = unpacked(content)
        return cls(
            Tokeniser(header["pieces"].split("\t"), arrays["pieces.score"].tolist()),
            Network(arrays),
            Scheme(**header["scheme"]),
            Calibration(**header["calibration"]),
        )

    def read(self, text: str) -> tuple[list[Tagged], dict[str, float]]:
        """The clauses, and the chance of each language."""
        if not (words := split(text)):
            return [], dict.fromkeys(self.scheme.languages, 1 / len(self.scheme.languages))
        scores = self.scores([word.key for word in words])
        return decode(words[: len(scores)], scores, self.scheme, self.calibration)

    def scores(self, keys: list[str]) -> Floats:
        pieces, firsts = self.tokeniser.encode(keys, _MOST_READ)
        return self.network.linear("head", self.network.states(pieces)[firsts])
