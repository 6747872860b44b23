"""Raw text through Python and through the command line, beside spaCy's tokenizer and `tagger`."""

import csv
import tempfile
from collections import deque
from pathlib import Path

import spacy

from benchmarks import peers
from benchmarks.inputs import count_tokens, forget_words, fresh_texts, seconds
from benchmarks.processes import cmpos, measure
from scripts.measures import print_headings, print_row
from scripts.public_data import PublicData
from spacy_cmpos import load, tag_texts

SMALL, MILLION, SHORT = 100, 1_000_000, 120


def fresh(nlp):
    """A copy with a new vocabulary, and nothing cached."""
    forget_words()
    copy = type(nlp).from_config(nlp.config)
    if "tagger" in nlp.pipe_names:
        copy.get_pipe("tagger").from_bytes(nlp.get_pipe("tagger").to_bytes(exclude=["vocab"]))
    copy("warm up")
    return copy


def piped(nlp, repeats=5):
    return lambda texts: seconds(
        lambda copy: deque(copy.pipe(texts), 0), lambda: fresh(nlp), repeats
    )


def one_by_one(nlp, repeats=3):
    return lambda texts: seconds(
        lambda copy: deque(map(copy, texts), 0), lambda: fresh(nlp), repeats
    )


def as_a_table(texts):
    return seconds(lambda _: tag_texts(texts), forget_words)


def compare(title, texts, timers) -> None:
    """The first of the `timers` is the peer."""
    times = {name: [timer(texts), timer(texts[:SMALL])] for name, timer in timers.items()}
    (peer_large, peer_small), tokens = next(iter(times.values())), count_tokens(texts)
    print_headings(title, f"Tokens/s, {tokens:,} tokens", "× the first", f"The same, {SMALL} posts")
    for name, (large, small) in times.items():
        print_row(name, f"{tokens / large:,.0f}", peer_large / large, peer_small / small)


def spacy_tagger(data: PublicData):
    return peers.spacy_pipeline(data.icon2015("hi", "TRAIN"), epochs=1)


def run(data: PublicData) -> None:
    texts, peer = fresh_texts(data), spacy_tagger(data)
    timers = {
        "spaCy's tokenizer alone": piped(spacy.blank("xx")),
        "`tag_texts`": as_a_table,
        "`load().pipe`": piped(load()),
        '`load("rules").pipe`': piped(load("rules"), 2),
        "spaCy's tokenizer and `tagger`": piped(peer, 1),
    }
    compare("Many posts at once", texts, timers)
    timers = {"spaCy's tokenizer and `tagger`": one_by_one(peer, 1), "`load()`": one_by_one(load())}
    compare("One `nlp(post)` at a time", [text for text in texts if len(text) < SHORT], timers)


def command_line(data: PublicData) -> None:
    """The posts repeat to make a million, each copy with a new word so that caches keep filling."""
    texts = fresh_texts(data)
    peer_speed = count_tokens(texts) / piped(spacy_tagger(data), 1)(texts)
    print_headings("From CSV", "Posts", "Seconds", "Tokens/s", "× spaCy", "Peak MB")
    with tempfile.TemporaryDirectory() as folder:
        source, target = Path(folder, "posts.csv"), Path(folder, "tagged")
        commands = {
            "`tag`, to JSONL": ["tag", "-o", target],
            "The same, `--jobs 2`": ["tag", "-o", target, "--jobs", 2],
            "`tag`, to Parquet": ["tag", "-o", target, "--output-format", "parquet"],
            "`tag`, to CSV": ["tag", "-o", target, "--output-format", "csv"],
            "`summary`": ["summary"],
        }
        for size in (SMALL, MILLION // 10, MILLION):
            with source.open("w", encoding="utf-8", newline="") as file:
                rows = ((n, f"{texts[n % len(texts)]} user{n}") for n in range(size))
                csv.writer(file).writerows([("id", "text"), *rows])
            tokens = count_tokens(texts) * size / len(texts) + size
            for name, command in commands.items():
                took, peak = measure(cmpos(*command, source))
                target.unlink(missing_ok=True)
                speed = tokens / took
                if size > SMALL:  # The smallest input only compiles the kernels.
                    print_row(
                        name, f"{size:,}", took, f"{speed:,.0f}", speed / peer_speed, peak, digits=1
                    )
