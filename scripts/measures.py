"""Scoring taggers and printing tables, for the project's scripts and benchmarks."""

import numpy as np

from spacy_cmpos.corpus.formats.output import write_corpus
from spacy_cmpos.corpus.formats.table import FORMATS
from spacy_cmpos.evaluation.conditions import OWN_TAGS, Evaluation, evaluate
from spacy_cmpos.runtime.pipeline import Pipeline
from spacy_cmpos.support.batching import flatten

CALIBRATION_BINS = 10


def evaluate_taggers(taggers, posts) -> Evaluation:
    return evaluate(Pipeline(*reversed(taggers)), posts, OWN_TAGS)


def accuracy(tokens) -> float:
    return 100 * float(np.mean([token.right for token in tokens]))


def tag_accuracy(tag, posts, gold_languages=True) -> float:
    """Score any function from sentences, and perhaps their languages, to tags."""
    langs = [post.langs for post in posts] if gold_languages else None
    found = flatten(tag([post.tokens for post in posts], langs))
    pairs = zip(flatten(post.tags for post in posts), found, strict=True)
    return 100 * float(np.mean([gold == predicted for gold, predicted in pairs if gold]))


def calibration_error(confidence, right) -> float:
    """The expected gap between confidence and accuracy, over bins of equal width."""
    confidence = np.asarray(confidence)
    bins = np.minimum(confidence * CALIBRATION_BINS, CALIBRATION_BINS - 1).astype(int)
    return float(np.abs(np.bincount(bins, confidence - np.asarray(right))).sum() / len(bins))


def print_row(*cells, digits=2) -> None:
    """A row of a Markdown table, ready for the docs."""
    shown = (f"{cell:.{digits}f}" if isinstance(cell, float) else str(cell) for cell in cells)
    print("|", " | ".join(shown), "|", flush=True)


def print_headings(*headings) -> None:
    print()
    print_row(*headings)
    print("|" + "---|" * len(headings))


def save_corpus(posts, format: str, path) -> None:
    with path.open("wb") as stream:
        write_corpus(FORMATS[format], posts, stream)
