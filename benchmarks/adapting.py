"""Adapting the bundled model on 200 posts of a domain that it has not seen."""

import tempfile
from pathlib import Path

from benchmarks.processes import cmpos, measure
from scripts.measures import accuracy, print_headings, print_row, save_corpus
from scripts.public_data import ASSETS, PublicData
from spacy_cmpos.corpus.post import Post
from spacy_cmpos.evaluation.conditions import UPOS_TAGS, evaluate
from spacy_cmpos.runtime.pipeline import ModelChoice
from spacy_cmpos.support.batching import flatten

POSTS = 200


def run(data: PublicData) -> None:
    real = [data.real_posts(path) for path in sorted(ASSETS.glob("heldout/real/*.tsv"))]
    own_tests = {"hiencs": data.hiencs()[1], "EWT": data.ewt("test"), "Real posts": flatten(real)}
    domains = {
        "Frisian-Dutch": data.gold("fame/qfn_fame-ud-test.conllu"),  # Another pair of languages.
        "Brown reviews": data.brown("cc")[:700],  # Edited American prose.
        "ICON Telugu": data.icon2015("te", "TEST"),  # Conventions that contradict the model's.
        "Tamil comments": data.real_posts("dev/ta.tsv"),  # The model's own conventions.
    }
    print_headings("Domain", "Model", "Seconds", "Rest of the domain", *own_tests)
    with tempfile.TemporaryDirectory() as folder:
        corpus, model = Path(folder, "mine.tsv"), Path(folder, "model")
        for domain, posts in domains.items():
            corrected = [
                Post(p.tokens, p.langs, [tag or "X" for tag in p.pos]) for p in posts[:POSTS]
            ]
            save_corpus(corrected, "columns", corpus)
            for name, options in (
                ("bundled", None),
                ("200 posts alone", []),
                ("adapted", ["--base", "default"]),
            ):
                took = (
                    ""
                    if options is None
                    else measure(cmpos("train", corpus, "-o", model, *options))[0]
                )
                pipeline = ModelChoice("default" if options is None else str(model)).load()
                results = (
                    evaluate(pipeline, test, UPOS_TAGS)
                    for test in (posts[POSTS:], *own_tests.values())
                )
                scores = (
                    accuracy(r.conditions.get("predicted") or r.conditions["absent"])
                    for r in results
                )
                print_row(domain, name, took, *scores)
