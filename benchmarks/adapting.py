"""Adapting the bundled model on 200 posts of a domain that it has not seen."""

import tempfile
from pathlib import Path

from benchmarks.processes import cmpos, measure
from scripts.measures import accuracy, print_headings, print_row
from scripts.public_data import PublicData, own_corpus
from spacy_cmpos.components.annotator import ModelChoice
from spacy_cmpos.corpus.output import Writer
from spacy_cmpos.corpus.post import Post
from spacy_cmpos.evaluation.judge import UPOS_TAGS, evaluate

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
                Post(p.words, p.langs, [tag or "X" for tag in p.pos]) for p in posts[:POSTS]
            ]
            corpus.write_bytes(Writer("columns").render(corrected))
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
                annotator = ModelChoice("default" if options is None else str(model)).load()
                results = (
                    evaluate(annotator, test, UPOS_TAGS)
                    for test in (posts[POSTS:], *own_tests.values())
                )
                scores = (
                    accuracy(r.conditions.get("predicted") or r.conditions["absent"])
                    for r in results
                )
                print_row(domain, name, took, *scores)
