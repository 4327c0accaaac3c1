"""From the public requests and each language's rows to the reader's weights and figures."""

import argparse
import json
import logging
import math
from collections import Counter
from pathlib import Path
from typing import Any

import torch

from tensai_tui.agent.reading.learnt import shipped
from tensai_tui.agent.reading.learnt.decoding import Calibration, Scheme
from tensai_tui.agent.reading.learnt.storage import unpacked
from training import corpus, fitting, languages, measuring, pretrained, public, scheme, shipping
from training.baseline import LinearTagger
from training.network import PUBLISHED_INNER, Network
from training.rows import Row


def options() -> argparse.Namespace:
    parser = argparse.ArgumentParser("python -m training.reader", description=__doc__)
    add = parser.add_argument
    add("requests", type=Path, help="the folder of public requests")
    add("--out", type=Path, default=shipped.FOLDER, help="by default, the reader's own folder")
    add("--rows", type=int, default=700_000, help="how many rows to draw and train on")
    add("--minutes", type=float, default=math.inf, help="end by then, whatever rows are left")
    add("--seed", type=int, default=1)
    add("--threads", type=int, default=1)
    add("--layers", type=int, default=4)
    add("--inner", type=int, default=768, help="feed-forward units in a layer")
    add("--rate", type=float, help="by default 5e-4, or 2e-4 with --resume")
    add("--resume", type=Path, help="go on from the reader in this folder. Give a new --seed")
    add("--baseline", action="store_true", help="only print the figures of a linear tagger")
    return parser.parse_args()


def main() -> None:
    given = options()
    logging.basicConfig(level=logging.INFO, format="%(asctime)s %(message)s")
    torch.manual_seed(given.seed)
    torch.set_num_threads(given.threads)
    torch.set_flush_denormal(True)
    corpora = [
        corpus.Corpus(languages.Language(code), given.requests, given.seed)
        for code in languages.codes()
    ]
    rows = corpus.draw(corpora, given.rows, given.seed)
    outputs = scheme.of(rows)
    names = list(scheme.score_names(outputs))
    logging.info("%d rows, %d labels", len(rows), len(outputs.labels))
    if given.baseline:
        tagger = LinearTagger(len(names))
        adagrad = torch.optim.Adagrad(tagger.parameters(), 0.5)
        fitting.fit(tagger, adagrad, rows, outputs, given.seed, given.minutes)
        print(json.dumps(_measured(tagger, corpora, outputs, given.requests), indent=1))
        return

    words = Counter(word for each in corpora for word in each.words())
    network, runs = _network(given, rows, words, names)
    rate = given.rate or (2e-4 if given.resume else 5e-4)
    body = [values for name, values in network.named_parameters() if "head" not in name]
    groups = [{"params": body}, {"params": network.head.parameters(), "lr": 6 * rate}]
    optimiser = torch.optim.AdamW(groups, rate, betas=(0.9, 0.98), fused=True)
    seen = fitting.fit(network, optimiser, rows, outputs, given.seed, given.minutes)
    runs += [{"rows": seen, "seed": given.seed, "rate": rate}] * bool(seen)

    arrays = network.rounded()
    figures = _measured(network, corpora, outputs, given.requests)
    header = {"scheme": outputs._asdict(), "calibration": figures["calibration"]}
    shape = {"layers": given.layers, "inner": given.inner, "pieces": len(arrays["pieces"])}
    shipping.write(given.out, network, arrays, header, words, figures | shape | {"runs": runs})
    logging.info("wrote %s", given.out)


def _network(
    given: argparse.Namespace, rows: list[Row], words: Counter[str], names: list[str]
) -> tuple[Network, list[dict[str, float]]]:
    """Also the runs that it has had. Embeddings are frozen, so the vocabulary may grow between."""
    published = pretrained.weights()
    vocabulary = pretrained.vocabulary(published, words + Counter(w for r in rows for w in r.words))
    if not given.resume:
        network = Network(vocabulary, given.layers, PUBLISHED_INNER, len(names))
        sample = [row.words for row in rows[:3000] if network.length(row.words) == 12]
        network.start_from(published, given.inner, sample)
        return network, []
    network = Network(vocabulary, given.layers, given.inner, len(names))
    header, arrays = unpacked((given.resume / shipped.WEIGHTS).read_bytes())
    network.go_on_from(arrays, list(scheme.score_names(Scheme(**header["scheme"]))), names)
    return network, json.loads((given.resume / shipped.FIGURES).read_bytes())["runs"]


def _measured(
    network: torch.nn.Module, corpora: list[corpus.Corpus], outputs: Scheme, folder: Path
) -> dict[str, Any]:
    held = measuring.balanced(request for each in corpora for request in each.held_out)
    dev = [request for each in corpora for request in public.read(folder, each.language, "dev")]
    held_scores, dev_scores = (
        fitting.scored(network, [request.clause.words for request in own]) for own in (held, dev)
    )
    calibration = measuring.calibrate(measuring.outcomes(held, held_scores, outputs, Calibration()))
    held_out = measuring.outcomes(held, held_scores, outputs, calibration)
    thresholds = measuring.thresholds(held_out)
    on_dev = measuring.outcomes(dev, dev_scores, outputs, calibration)
    return {
        "thresholds": thresholds,
        "calibration": calibration._asdict(),
        "odd_dev_rows": measuring.figures(on_dev, **thresholds),
        "held_out_rows": measuring.figures(held_out, **thresholds),
    }


if __name__ == "__main__":
    main()
