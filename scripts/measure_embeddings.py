"""What an embedding model would add to the word search of documents, and at what cost.

    python -m scripts.measure_embeddings FOLDER MODEL.gguf [--set tune]

FOLDER is that of `measure_documents`. The two rankings are fused by their reciprocal ranks.
"""

import argparse
import time
from collections import Counter
from itertools import groupby
from pathlib import Path

import numpy as np
from llama_cpp import Llama

from scripts.measure_documents import holds, read_set
from tensai_tui.documents.attachments import read_attachment
from tensai_tui.documents.index import Index
from tensai_tui.documents.passages import Passage, split
from tensai_tui.settings.schema import OPTIONS

DEPTH, FUSION_CONSTANT = 50, 60


class Compared(Index):
    by_words: list[int]

    def _ranked(self, own: Counter[int]) -> list[int]:
        self.by_words = super()._ranked(own)
        return self.by_words

    def picks(self, question: str, by_meaning: list[int], tokens: int) -> dict[str, list[Passage]]:
        self.by_words = []
        by_words = self.best(question, tokens)
        fused: Counter[int] = Counter()
        for ranking in (self.by_words, by_meaning):
            fused.update({n: 1 / (FUSION_CONSTANT + rank) for rank, n in enumerate(ranking)})
        return {
            "words": by_words,
            "embeddings": self._within(by_meaning, tokens),
            "fused": self._within((number for number, _score in fused.most_common()), tokens),
        }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("model")
    parser.add_argument("--set", choices=["report", "tune"], default="report")
    args = parser.parse_args()
    model = Llama(args.model, embedding=True, n_threads=1, n_threads_batch=1, verbose=False)
    tokens = OPTIONS["documents.passage_tokens"].default
    rows = [row for row in read_set(args.set) if row["words"] != "-"]
    found: Counter[str] = Counter()
    for name, questions in groupby(rows, key=lambda row: row["document"]):
        index = Compared(split(*read_attachment(args.folder / name, lambda _notice: None)))
        began = time.process_time()
        vectors = np.array([model.embed(p.in_context, normalize=True) for p in index.passages])
        print(f"{name}: {len(vectors)} passages embedded in {time.process_time() - began:.1f} s")
        for row in questions:
            closeness = vectors @ np.array(model.embed(row["question"], normalize=True))
            by_meaning = np.argsort(-closeness)[:DEPTH].tolist()
            for method, passages in index.picks(row["question"], by_meaning, tokens).items():
                found[method] += holds(" ".join(each.text for each in passages), row["words"])
    print(f"Answering passage picked, of {len(rows)}: {dict(found)}")


if __name__ == "__main__":
    main()
