"""Accuracy, and `tag()` on lists, beside every peer."""

from functools import partial
from operator import truediv
from pathlib import Path
from statistics import mean

from benchmarks import peers
from benchmarks.inputs import emptied, forget_words, fresh_sentences, fresh_texts, seconds
from scripts.measures import print_headings, print_row, tag_accuracy
from scripts.public_data import ICON_PAIRS, ROOT, PublicData
from spacy_cmpos.corpus.sources import Source
from spacy_cmpos.taggers.bundled import bundled
from spacy_cmpos.taggers.language import LanguageTagger
from spacy_cmpos.taggers.pos import PosTagger
from spacy_cmpos.taggers.training import Recipe, train_pos_tagger
from spacy_cmpos.text.tokens import split_text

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


def tokens_per_second(tag, sentences, langs=None) -> float:
    """Only this package's taggers are timed with the `langs`, since only they gain by them."""
    tagger = getattr(tag, "__self__", None)

    def prepare():
        forget_words()
        return partial(emptied(tagger).tag, langs=langs) if tagger else getattr(tag, "timed", tag)

    once = seconds(lambda run: run(sentences), prepare, repeats=1)
    best = once if once > 2 else seconds(lambda run: run(sentences), prepare)
    return sum(map(len, sentences)) / best


def print_speeds(title: str, taggers: dict, inputs: dict) -> dict[str, float]:
    """`inputs` are sentences with their languages. Returns the speeds on the first."""
    speeds = {
        name: [tokens_per_second(tag, *i) for i in inputs.values()] for name, tag in taggers.items()
    }
    print_headings(title, "Tokens/s", *(f"× rustling, {name}" for name in inputs))
    for name, own in speeds.items():
        print_row(name, f"{own[0]:,.0f}", *map(truediv, own, speeds[RUSTLING]))
    return {name: own[0] for name, own in speeds.items()}


def run(data: PublicData, plot: bool) -> None:
    tweets = data.gold("hiencs/train.txt")
    accuracies, hindi = {}, {}
    print_headings("Accuracy", "Bengali", "Hindi", "Telugu", "Mean", "No languages")
    for name, train in TRAINERS.items():
        taggers = {language: train(data.icon2015(language, "TRAIN")) for language in ICON_PAIRS}
        gold, absent = (
            [tag_accuracy(tag, data.icon2015(code, "TEST"), given) for code, tag in taggers.items()]
            for given in (True, False)
        )
        print_row(name, *gold, mean(gold), mean(absent))
        accuracies[name], hindi[name] = mean(gold), taggers["hi"]
    posts = [split_text(text)[0] for text in fresh_texts(data)]
    inputs = {"posts": posts, "60 posts": posts[:SMALL_SENTENCES], "tweets": fresh_sentences(data)}
    languages = bundled(LanguageTagger).tag
    with_languages = {name: (sentences, languages(sentences)) for name, sentences in inputs.items()}
    speeds = print_speeds("Trained on ICON Hindi", hindi, with_languages)
    upos = {RUSTLING: TRAINERS[RUSTLING](tweets), "bundled": bundled(PosTagger).tag}
    print_speeds("UPOS", upos, {name: (sentences, None) for name, sentences in inputs.items()})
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
