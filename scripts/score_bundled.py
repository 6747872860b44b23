"""The figures of the bundled model's card. Usage: score_bundled.py DATA_FOLDER"""

import json
import sys
from collections import Counter
from pathlib import Path
from statistics import mean

import regex

from scripts.bundled_mix import declarations
from scripts.measures import accuracy, print_headings, print_row
from scripts.public_data import LTRC, PublicData
from scripts.raw_posts import column
from spacy_cmpos.corpus.batches import batch_of, labelled
from spacy_cmpos.corpus.post import LABELS, Post
from spacy_cmpos.evaluation.conditions import UPOS_TAGS, evaluate
from spacy_cmpos.runtime.pipeline import ModelChoice, Pipeline
from spacy_cmpos.support.batching import flatten
from spacy_cmpos.text.columns import LANG, MAIN_LANG, NORM
from spacy_cmpos.text.languages import ENGLISH, INDIAN_LANGUAGES, LANGUAGES, UNKNOWN

CONTENT_TAGS = ("NOUN", "PROPN", "VERB", "ADJ")
WORD = regex.compile(r"[\p{L}\p{M}]+")
MIN_TOKENS = 5  # For a post's main language to be scored.


def percent(hits) -> float:
    return 100 * mean(hits)


def from_raw_text(pipeline: Pipeline, gold: list[Post]) -> float:
    """The share of gold tokens that get both their span and their UPOS."""

    def spans(posts):
        rows = (zip(post.starts, post.tokens, post.pos, strict=True) for post in posts)
        return {(number, *token) for number, row in enumerate(rows) for token in row}

    tagged = [Post(text=post.text) for post in gold]
    labelled(tagged, pipeline.run(tagged, LABELS))
    return 100 * len(spans(gold) & spans(tagged)) / len(spans(gold))


def main_languages(pipeline: Pipeline, posts: list[Post]) -> list[str | None]:
    long = [Post(post.tokens) for post in posts if len(post.tokens) >= MIN_TOKENS]
    return pipeline.run(long, [MAIN_LANG])[MAIN_LANG].tolist()


def main_language_accuracy(pipeline: Pipeline, gold: list[Post]) -> float:
    expected = batch_of([post for post in gold if len(post.tokens) >= MIN_TOKENS], [LANG])
    pairs = zip(expected[MAIN_LANG].tolist(), main_languages(pipeline, gold), strict=True)
    return percent(right == found for right, found in pairs)


def print_languages(pipeline: Pipeline, data: PublicData) -> None:
    print_headings(
        "Language", "Tokens", "UPOS", "Raw text", "Bare", "Languages", "`main_lang`", "Prose"
    )
    rows = []
    for code in (*INDIAN_LANGUAGES, ENGLISH):
        posts = data.real_posts(f"heldout/real/{code}.tsv")
        result, prose = evaluate(pipeline, posts, UPOS_TAGS), ""
        tokens, bare = result.conditions["predicted"], result.conditions["absent"]
        if code in LTRC:
            scored = evaluate(pipeline, data.ltrc(code)[1], UPOS_TAGS).conditions["predicted"]
            prose = accuracy([token for token in scored if token.gold in CONTENT_TAGS])
        figures = [accuracy(tokens), from_raw_text(pipeline, posts), accuracy(bare)]
        figures += [result.language_accuracy, main_language_accuracy(pipeline, posts), prose]
        print_row(LANGUAGES[code].name, len(tokens), *figures, digits=1)
        rows += [figures] * (code != ENGLISH)
    means = (mean(filter(None, figures)) for figures in zip(*rows, strict=True))
    print_row("Mean of the nine", "", *means, digits=1)


def print_public(pipeline: Pipeline, data: PublicData) -> None:
    print_headings("Text", "Tokens", "UPOS", "Languages")
    corpora = {"The last tenth of `hiencs`": data.hiencs()[1], "EWT's test file": data.ewt("test")}
    for name, posts in corpora.items():
        result = evaluate(pipeline, posts, UPOS_TAGS)
        tokens = result.conditions["predicted"]
        print_row(name, len(tokens), accuracy(tokens), result.language_accuracy or "", digits=1)
    # HingLID has no label for names. Its first fifth was read for kinds of error.
    gold = data.gold("hinglid/validation.txt", LANG)
    words = evaluate(pipeline, gold[len(gold) // 5 :], UPOS_TAGS).languages
    words = [word for word in words if word.predicted not in ("ne", "univ")]
    print_row(
        "HingLID, less the words called `ne` or `univ`", len(words), "", accuracy(words), digits=1
    )


def second_half(posts: list[Post]) -> list[Post]:
    """The first half of a raw collection is its dev set."""
    return posts[len(posts) // 2 :]


def print_main_languages(pipeline: Pipeline, data: PublicData) -> None:
    trained = {(p.fields["file"], p.line) for p in data.real_posts("real/en.tsv")}

    def unseen(name):
        return [post for post in second_half(data.raw(name)) if (name, post.line) not in trained]

    print_headings("Posts", "Number", "Right `main_lang`")
    for name, posts, expected in (
        ("English tweets", unseen("social/en-tweets.txt"), ENGLISH),
        ("English comments", unseen("social/en-reddit.tsv"), ENGLISH),
        ("Indonesian tweets", unseen("social/und-indonesian.csv"), UNKNOWN),
        ("UDHR, Latin-script languages left out of training", declarations(data)[1], UNKNOWN),
        ("UDHR, other scripts", declarations(data)[2], UNKNOWN),
    ):
        found = main_languages(pipeline, posts)
        print_row(name, len(found), percent(code == expected for code in found), digits=1)


def b_cubed(pairs: list[tuple[str, str]]) -> float:
    """The F1 of a grouping of tokens, from each token's group and its true group."""
    both, found, true = Counter(pairs), *map(Counter, zip(*pairs, strict=True))
    precision = percent(both[pair] / found[pair[0]] for pair in pairs)
    recall = percent(both[pair] / true[pair[1]] for pair in pairs)
    return 2 * precision * recall / (precision + recall)


def normalised_words(pipeline: Pipeline, versions: list[tuple[str, str]]) -> list[tuple]:
    """Each word as typed, our normal form and the true one, where a post's versions line up."""
    pairs = ([WORD.findall(text) for text in both] for both in versions)
    typed, true = zip(*(pair for pair in pairs if len(pair[0]) == len(pair[1])), strict=True)
    norms = pipeline.run([Post(words) for words in typed], [NORM])[NORM].tolist()
    typed, true = (map(str.lower, flatten(side)) for side in (typed, true))
    return list(zip(typed, norms, true, strict=True))


def spelling_pairs(data: PublicData) -> dict[str, list[tuple[str, str]]]:
    chats = json.loads(data.path("hinglishnorm/train.json").read_bytes())
    sides = (dict(column(place)(data.path("social/bn-tlit.csv"))).values() for place in (1, 2))
    return {
        "hinglishNorm": [(chat["inputText"], chat["normalizedText"]) for chat in chats],
        "BanglaTLit": list(zip(*sides, strict=True)),
    }


def print_normal_forms(pipeline: Pipeline, data: PublicData) -> None:
    print_headings("Text", "Words", "Lower case", "`norm_`")
    for name, versions in spelling_pairs(data).items():
        rows = normalised_words(pipeline, versions)
        scores = (b_cubed([(row[side], row[2]) for row in rows]) for side in (0, 1))
        print_row(name, len(rows), *scores, digits=1)


def main():
    data, pipeline = PublicData(Path(sys.argv[1])), ModelChoice().load()
    for print_table in (print_languages, print_public, print_main_languages, print_normal_forms):
        print_table(pipeline, data)


if __name__ == "__main__":
    main()
