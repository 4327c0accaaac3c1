"""Text to tokens and back."""

import ctypes
from collections.abc import Sequence
from functools import cached_property
from typing import Any

from tensai_tui.engine.worker.bindings import llama

_CONTROL = llama.LLAMA_TOKEN_ATTR_CONTROL | llama.LLAMA_TOKEN_ATTR_UNKNOWN
_SPECIAL = _CONTROL | llama.LLAMA_TOKEN_ATTR_USER_DEFINED


def common_length(first: Sequence[int], second: Sequence[int]) -> int:
    pairs = enumerate(zip(first, second, strict=False))
    return next((index for index, (a, b) in pairs if a != b), min(len(first), len(second)))


class Vocabulary:
    def __init__(self, model: Any) -> None:
        self._vocab = llama.llama_model_get_vocab(model)
        self.size: int = llama.llama_vocab_n_tokens(self._vocab)
        self._pieces: dict[int, bytes] = {}
        self.bos = self._named(llama.llama_vocab_bos(self._vocab))
        self.eos = self._named(llama.llama_vocab_eos(self._vocab))

    def _named(self, token: int) -> str:
        return self.piece(token).decode(errors="replace") if token >= 0 else ""  # -1 would abort.

    def tokenize(self, text: str) -> list[int]:
        """As it comes in the middle of a text: SentencePiece puts a space at the start of one."""
        lead = self._tokenize("\n")
        return self._tokenize("\n" + text)[len(lead) :] if len(lead) > 1 else self._tokenize(text)

    def _tokenize(self, text: str) -> list[int]:
        data = text.encode(errors="replace")
        tokens = (llama.llama_token * (len(data) + 2))()
        count = llama.llama_tokenize(self._vocab, data, len(data), tokens, len(tokens), False, True)
        return list(tokens[:count])

    def tokenize_prompt(self, text: str) -> list[int]:
        lacks_bos = llama.llama_vocab_get_add_bos(self._vocab) and not text.startswith(self.bos)
        return self._tokenize(self.bos + text if lacks_bos else text)

    def piece(self, token: int) -> bytes:
        if token not in self._pieces:
            size = -llama.llama_token_to_piece(self._vocab, token, None, 0, 0, True)
            buffer = ctypes.create_string_buffer(size)
            llama.llama_token_to_piece(self._vocab, token, buffer, size, 0, True)
            self._pieces[token] = buffer.raw
        return self._pieces[token]

    def ends_reply(self, token: int) -> bool:
        return bool(llama.llama_vocab_is_eog(self._vocab, token))

    def is_control(self, token: int) -> bool:
        return bool(llama.llama_vocab_get_attr(self._vocab, token) & _CONTROL)

    @cached_property
    def special_texts(self) -> dict[str, bool]:
        """What the tokenizer never splits, and whether each is a control token."""
        attribute, vocab = llama.llama_vocab_get_attr, self._vocab
        special = [token for token in range(self.size) if attribute(vocab, token) & _SPECIAL]
        return {self._named(token): self.is_control(token) for token in special}
