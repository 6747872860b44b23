"""`cmpos check`."""

import json
from collections import Counter
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any

import typer

from spacy_cmpos.cli import common
from spacy_cmpos.corpus.post import Post, Problem
from spacy_cmpos.display.terminal import printable

HEADINGS = {
    "malformed": "Malformed rows",
    "tag_typos": "Probable tag typos",
    "inconsistent": "Words tagged inconsistently",
    "overlap": "Posts that are also in the test file",
}


def check(
    corpus: Annotated[Path, typer.Argument(help="A tagged file or folder.")],
    test: Annotated[Path | None, typer.Option(help="Test posts that it must not overlap.")] = None,
    limit: Annotated[int, typer.Option(min=0, help="How many rows of each kind to list.")] = 50,
    as_json: common.AsJson = False,
    format: common.Format = None,
    columns: common.Columns = None,
    encoding: common.Encoding = "utf-8",
    xpos: common.Xpos = False,
    strict: Annotated[
        bool, typer.Option("--strict", help="Fail on malformed rows, typos or overlap.")
    ] = False,
) -> None:
    """Print a corpus's statistics, and its suspect rows by line number."""
    from spacy_cmpos.corpus import checks
    from spacy_cmpos.corpus.formats.opening import corpus_files, open_posts
    from spacy_cmpos.corpus.gold import read_gold

    options = common.read_options(format, columns, encoding, xpos)
    found: dict[str, list[Problem]] = {kind: [] for kind in HEADINGS if test or kind != "overlap"}
    inferring = replace(options, format=None, columns=None)
    test_files = corpus_files(test) if test else []
    test_posts = [post for path in test_files for post in open_posts(path, inferring).posts]
    every_post = []
    for path in corpus_files(corpus):
        posts = read_gold(path, replace(options, report=found["malformed"].append), need=None)
        found["tag_typos"] += checks.tag_typos(path, posts)
        found["inconsistent"] += checks.inconsistent_words(path, posts)
        if test:
            found["overlap"] += checks.overlap(path, posts, test_posts)
        every_post += posts
    statistics = _statistics(every_post)
    if as_json:
        print(json.dumps(statistics | {k: list(map(str, v)) for k, v in found.items()}, indent=2))
    else:
        _print_findings(statistics, found, limit)
    if strict and any(problems for kind, problems in found.items() if kind != "inconsistent"):
        raise typer.Exit(1)


def _statistics(posts: list[Post]) -> dict[str, Any]:
    tags = Counter(tag for post in posts for tag in post.tags or () if tag)
    languages = Counter(language for post in posts for language in post.langs or () if language)
    return {
        "posts": len(posts),
        "tokens": sum(len(post.tokens) for post in posts),
        "words": len({word.casefold() for post in posts for word in post.tokens}),
        "tags": dict(tags.most_common()),
        "languages": dict(languages.most_common()),
    }


def _print_findings(
    statistics: dict[str, Any], found: dict[str, list[Problem]], limit: int
) -> None:
    lines = ["{posts:,} posts, {tokens:,} tokens, {words:,} distinct words".format(**statistics)]
    for key in ("tags", "languages"):
        counts = ", ".join(f"{label} {count:,}" for label, count in statistics[key].items())
        lines.append(f"{key.capitalize()}: {counts or 'none'}")
    for kind, problems in found.items():
        lines += ["", f"{HEADINGS[kind]}: {len(problems):,}", *map(str, problems[:limit])]
        if len(problems) > limit:
            lines.append(f"... and {len(problems) - limit:,} more (see --limit)")
    print(printable("\n".join(lines)))
