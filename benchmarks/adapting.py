"""Adapting the bundled model on 200 posts of a domain that it has not seen."""

import tempfile
from pathlib import Path

from benchmarks.processes import cmpos, measure
from scripts.measures import accuracy, print_headings, print_row, save_corpus
from scripts.public_data import PublicData, own_corpus
from spacy_cmpos.corpus.post import Post
from spacy_cmpos.evaluation.conditions import UPOS_TAGS, evaluate
from spacy_cmpos.runtime.pipeline import ModelChoice

POSTS = 200


def run(data: PublicData) -> None:
    own_tests = {
        "hiencs": data.hiencs()[1],
        "EWT": data.gold("ewt/en_ewt-ud-test.conllu"),
        "Written posts": own_corpus("heldout/written"),
    }
    # Edited American prose is new to the bundled model, and ICON's conventions contradict it.
    domains = {"Brown reviews": data.brown("cc")[:700], "ICON Telugu": data.icon2015("te", "TEST")}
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
