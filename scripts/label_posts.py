"""Pre-tag real posts for correcting, and add the corrected ones to the project's data.

    python -m scripts.label_posts pick DATA kn 5000 page.txt
    python -m scripts.label_posts apply DATA kn page.txt fixes.txt

`pick` writes a post a line: its number, its place, and `word/lang/TAG` for each token. A word's
second use in a post is `word~2`. A line of fixes is a post's number and the items that were wrong,
put right, or `drop`. Every post must be read: `apply` takes one with no fixes to be right.
"""

import argparse
import random
from collections import Counter
from itertools import chain
from operator import itemgetter
from pathlib import Path

from scripts.bundled_mix import word_list
from scripts.public_data import ASSETS, REAL_FOLDERS, PublicData, Sieve, own_corpus
from scripts.raw_posts import COLLECTIONS
from spacy_cmpos.corpus.batches import labelled
from spacy_cmpos.corpus.post import Post
from spacy_cmpos.corpus.sources import Source
from spacy_cmpos.errors import CmposError, located
from spacy_cmpos.runtime.doubt import doubts
from spacy_cmpos.runtime.pipeline import Pipeline
from spacy_cmpos.taggers.training import Recipe, train_taggers
from spacy_cmpos.text.columns import CONFIDENCE
from spacy_cmpos.text.languages import LANGUAGES
from spacy_cmpos.text.tags import PROJECT_TAGS

MIN_TOKENS, MAX_TOKENS = 4, 70


def pre_tagger(data: PublicData, language: str) -> Pipeline:
    """Taggers for one language and English, from all that is labelled so far."""
    codes = sorted({language, "en"})
    posts = [post for code in codes for post in own_corpus(f"corpus/{code}.txt")]
    posts += [post for code in codes for post in data.real_posts(f"real/{code}.tsv")]
    sources = [Source(posts), word_list([*codes, "ne"])]
    return Pipeline(*reversed(train_taggers(sources, Recipe(dictionary="builtin", wordnet=True))))


def pick(data: PublicData, language: str, size: int, page: Path) -> None:
    """Half of the posts are among the most doubtful quarter, and half are taken at random."""
    pipeline, chance = pre_tagger(data, language), random.Random(0)
    sieve = Sieve(post for folder in REAL_FOLDERS for post in data.real_folder(folder))
    rows = []
    for name, collection in COLLECTIONS.items():
        if collection.language != language or not collection.share:
            continue
        posts = [post for post in data.raw(name) if MIN_TOKENS <= len(post.tokens) <= MAX_TOKENS]
        batch = pipeline.run(posts, [CONFIDENCE])
        ranked = sorted(zip(doubts(batch), labelled(posts, batch), strict=True), key=itemgetter(0))
        by_doubt = [post for _, post in reversed(ranked) if language in post.langs]
        doubtful = chance.sample(by_doubt[: len(by_doubt) // 4], len(by_doubt) // 4)
        anyone, left = chance.sample(by_doubt, len(by_doubt)), size * collection.share
        for post in chain(*zip(doubtful, anyone, strict=False), anyone):
            if left > 0 and sieve([post]):
                sieve.add(post)
                left -= len(post.tokens)
                items = map("/".join, zip(_keys(post.tokens), post.langs, post.tags, strict=True))
                rows.append(f"{len(rows) + 1} {name}:{post.line} {' '.join(items)}\n")
    page.write_text("".join(rows), "utf-8")


def _keys(tokens: list[str]) -> list[str]:
    seen, keys = Counter(), []
    for token in tokens:
        seen[token] += 1
        keys.append(token.replace(" ", "_") + (f"~{seen[token]}" if seen[token] > 1 else ""))
    return keys


def corrected(page: Path, fixes: Path) -> dict[str, list[list[str]]]:
    """The language and tag of each token, by the place of its post."""
    places, posts = {}, {}
    for number, place, *items in map(str.split, page.read_text("utf-8").splitlines()):
        places[number] = place
        posts[number] = {key: labels for key, *labels in (item.rsplit("/", 2) for item in items)}
    for line, row in enumerate(fixes.read_text("utf-8").splitlines(), 1):
        number, *items = row.split() or [None]
        for item in items:
            key, *labels = item.rsplit("/", 2)
            if item == "drop" and number in posts:
                del posts[number]
            elif key in posts.get(number, ()) and _are_labels(*labels):
                posts[number][key] = labels
            else:
                raise CmposError(located(fixes, line, f"{item} is no word/lang/TAG of that post"))
    return {places[number]: list(labels.values()) for number, labels in posts.items()}


def _are_labels(language=None, tag=None) -> bool:
    return language in LANGUAGES and tag in PROJECT_TAGS


def apply(data: PublicData, language: str, page: Path, fixes: Path) -> None:
    rows = []
    for place, labels in corrected(page, fixes).items():
        name, line = place.split(":")
        post = Post(text=data.texts(name)[int(line)])
        post.tokenize()
        tokens = zip(post.tokens, post.starts, labels, strict=True)
        items = (f"{at}-{at + len(token)}/{lang}/{tag}" for token, at, (lang, tag) in tokens)
        rows.append(f"{name}\t{line}\t{' '.join(items)}\n")
    with (ASSETS / "real" / f"{language}.tsv").open("a", encoding="utf-8") as file:
        file.writelines(rows if file.tell() else ["file\tline\tlabels\n", *rows])


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    commands = parser.add_subparsers(required=True)
    own_arguments = {pick: {"size": int, "page": Path}, apply: {"page": Path, "fixes": Path}}
    for command, own in own_arguments.items():
        options = commands.add_parser(command.__name__)
        options.set_defaults(command=command)
        for name, kind in {"data": lambda p: PublicData(Path(p)), "language": str, **own}.items():
            options.add_argument(name, type=kind)
    arguments = vars(parser.parse_args())
    arguments.pop("command")(**arguments)


if __name__ == "__main__":
    main()
