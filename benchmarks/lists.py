"""Accuracy, and `tag()` on lists, beside every peer."""

from functools import partial
from pathlib import Path
from statistics import mean

from benchmarks import peers
from benchmarks.inputs import emptied, fresh_sentences, seconds
from scripts.measures import print_headings, print_row, tag_accuracy
from scripts.public_data import ICON_PAIRS, ROOT, PublicData, folds
from spacy_cmpos import load
from spacy_cmpos.corpus.sources import Source
from spacy_cmpos.taggers.training import Recipe, train_pos_tagger

PLOT = ROOT / "docs" / "accuracy-speed.svg"
SMALL_SENTENCES = 60
RUSTLING = "rustling HMM"


def train_ours(emissions, posts):
    return train_pos_tagger([Source(posts)], Recipe(emissions)).tag


TRAINERS = {
    RUSTLING: peers.train_rustling,
    "counts": partial(train_ours, "counts"),
    "features": partial(train_ours, "features"),
    "CRFsuite": peers.train_crfsuite,
    "NLTK TnT": peers.train_tnt,
    "spaCy tagger": peers.train_spacy,
}


def tokens_per_second(tag, sentences) -> float:
    tagger = getattr(tag, "__self__", None)
    prepare = (lambda: emptied(tagger).tag) if tagger else (lambda: getattr(tag, "timed", tag))
    once = seconds(lambda run: run(sentences), prepare, repeats=1)
    best = once if once > 2 else seconds(lambda run: run(sentences), prepare)
    return sum(map(len, sentences)) / best


def print_speeds(title: str, taggers: dict, sentences) -> dict[str, float]:
    inputs = (sentences, sentences[:SMALL_SENTENCES])
    speeds = {name: [tokens_per_second(tag, s) for s in inputs] for name, tag in taggers.items()}
    sizes = [f"{sum(map(len, s)):,} tokens" for s in inputs]
    print_headings(title, f"Tokens/s, {sizes[0]}", "× rustling", f"× rustling, {sizes[1]}")
    for name, (large, small) in speeds.items():
        print_row(name, f"{large:,.0f}", large / speeds[RUSTLING][0], small / speeds[RUSTLING][1])
    return {name: large for name, (large, _) in speeds.items()}


def run(data: PublicData, plot: bool) -> None:
    tweets = data.gold("hiencs/train.txt")
    accuracies, hindi = {}, {}
    print_headings("Accuracy", "Bengali", "Hindi", "Telugu", "Mean", "No languages", "hiencs")
    for name, train in TRAINERS.items():
        taggers = {language: train(data.icon2015(language, "TRAIN")) for language in ICON_PAIRS}
        gold, absent = (
            [tag_accuracy(tag, data.icon2015(code, "TEST"), given) for code, tag in taggers.items()]
            for given in (True, False)
        )
        slow = name == "spaCy tagger"
        held_out = "" if slow else mean(tag_accuracy(train(a), b) for a, b in folds(tweets))
        print_row(name, *gold, mean(gold), mean(absent), held_out)
        accuracies[name], hindi[name] = mean(gold), taggers["hi"]
    sentences = fresh_sentences(data)
    speeds = print_speeds("Trained on ICON Hindi", hindi, sentences)
    upos = {name: TRAINERS[name](tweets) for name in (RUSTLING, "counts", "features")}
    upos["bundled"] = load().get_pipe("cm_hmm_tagger").tagger.tag
    print_speeds("UPOS", upos, sentences)
    if plot:
        draw(accuracies, speeds, PLOT)


def draw(accuracies: dict[str, float], speeds: dict[str, float], path: Path) -> None:
    from matplotlib import pyplot, rcParams

    rcParams["svg.fonttype"] = "none"
    figure, axes = pyplot.subplots(figsize=(6.4, 3.8), layout="constrained")
    for name, accuracy in accuracies.items():
        ours = name in ("counts", "features")
        axes.scatter(speeds[name], accuracy, color="#d95f02" if ours else "#666666")
        label = f"spacy-cmpos {name}" if ours else name
        offset = (0, -14 if name == "spaCy tagger" else 6)  # It stands right beside TnT.
        axes.annotate(
            label, (speeds[name], accuracy), offset, textcoords="offset points", ha="center"
        )
    axes.set(xscale="log", xlabel="Tokens a second, one thread", ylabel="ICON 2015 accuracy, %")
    axes.margins(0.17)
    axes.spines[["top", "right"]].set_visible(False)
    figure.savefig(path, metadata={"Date": None})
