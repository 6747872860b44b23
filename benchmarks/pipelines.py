"""Docs, raw text and the command line, beside spaCy's tokenizer and `tagger`."""

import csv
import tempfile
from collections import deque
from pathlib import Path

import spacy
from spacy.tokens import Doc

from benchmarks import peers
from benchmarks.inputs import emptied, fresh_sentences, fresh_texts, seconds, short_texts
from benchmarks.lists import train_ours
from benchmarks.processes import cmpos, measure
from scripts.measures import print_headings, print_row
from scripts.public_data import PublicData
from spacy_cmpos import load
from spacy_cmpos.components.pipelines import assemble
from spacy_cmpos.text import tokens as tokenizer

SMALL, MILLION = 100, 1_000_000


def fresh(nlp):
    """A copy with a new vocabulary, and nothing cached."""
    copy = spacy.util.load_model_from_config(nlp.config)
    for name, component in copy.pipeline:
        if name == "tagger":
            component.from_bytes(nlp.get_pipe(name).to_bytes(exclude=["vocab"]))
        else:
            component.use(emptied(nlp.get_pipe(name).tagger))
    tokenizer._cut_remembered.cache_clear()
    copy("warm up")
    return copy


def on_docs(nlp, sentences, repeats):
    def prepare():
        copy = fresh(nlp)
        return copy, [Doc(copy.vocab, words) for words in sentences]

    return seconds(lambda pair: deque(pair[0].pipe(pair[1]), 0), prepare, repeats)


def on_texts(nlp, texts, repeats):
    return seconds(lambda copy: deque(copy.pipe(texts), 0), lambda: fresh(nlp), repeats)


def one_by_one(nlp, texts, repeats):
    return seconds(lambda copy: deque(map(copy, texts), 0), lambda: fresh(nlp), repeats)


def compare(title, timer, items, tokens, peer, pipelines) -> None:
    parts = (items, items[:SMALL])
    large, small = (timer(peer, part, 1 if len(part) > SMALL else 3) for part in parts)
    print_headings(title, f"Tokens/s, {tokens:,} tokens", "× spaCy", f"× spaCy, {SMALL} posts")
    print_row("spaCy", f"{tokens / large:,.0f}", 1.0, 1.0)
    for name, nlp in pipelines.items():
        ours_large, ours_small = (timer(nlp, part, 3) for part in parts)
        print_row(name, f"{tokens / ours_large:,.0f}", large / ours_large, small / ours_small)


def count_tokens(texts) -> int:
    return sum(len(tokenizer.split_text(text)[0]) for text in texts)


def command_line(data: PublicData) -> None:
    """The posts repeat to make a million, each copy with a new word so that caches keep filling."""
    texts, peer = fresh_texts(data), peers.spacy_pipeline(data.icon2015("hi", "TRAIN"), epochs=1)
    peer_speed = count_tokens(texts) / on_texts(peer, texts, 1)
    print_headings("`cmpos tag`, CSV to JSONL", "Seconds", "Tokens/s", "× spaCy", "Peak MB")
    with tempfile.TemporaryDirectory() as folder:
        source = Path(folder, "posts.csv")
        measure(cmpos("tag", "--text", "warm up"))
        for size, jobs in ((len(texts), 1), (MILLION, 1), (MILLION, 2)):
            with source.open("w", encoding="utf-8", newline="") as file:
                rows = ((n, f"{texts[n % len(texts)]} user{n}") for n in range(size))
                csv.writer(file).writerows([("id", "text"), *rows])
            tokens = count_tokens(texts) * size / len(texts) + size
            target = Path(folder, "tagged.jsonl")
            took, peak = measure(cmpos("tag", source, "-o", target, "--jobs", jobs))
            target.unlink()
            speed = tokens / took
            print_row(
                f"{size:,} posts, `--jobs {jobs}`", took, f"{speed:,.0f}", speed / peer_speed, peak
            )


def run(data: PublicData) -> None:
    hindi = data.icon2015("hi", "TRAIN")
    peer = peers.spacy_pipeline(hindi, epochs=1)
    texts = fresh_texts(data)
    bare = spacy.blank("xx")
    bare.add_pipe("cm_hmm_tagger")
    taggers = {name: assemble(train_ours(name, hindi).__self__) for name in ("counts", "features")}
    taggers |= {"bundled": bare, "rules": load("rules")}
    sentences = fresh_sentences(data)
    compare("Ready Docs", on_docs, sentences, sum(map(len, sentences)), peer, taggers)
    raw = {"spaCy's tokenizer alone": spacy.blank("xx"), "`load()`": load()}
    tweets = list(map(" ".join, sentences))
    compare("Raw tweets, `nlp.pipe`", on_texts, tweets, count_tokens(tweets), peer, raw)
    compare("Raw comments, `nlp.pipe`", on_texts, texts, count_tokens(texts), peer, raw)
    short = short_texts(data)
    compare(
        "One `nlp(text)` a post", one_by_one, short, count_tokens(short), peer, {"`load()`": load()}
    )
