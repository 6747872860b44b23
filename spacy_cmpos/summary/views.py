"""A summary as terminal tables, and as a page."""

from typing import Any

from spacy_cmpos.display.colours import language_colour, pos_colour
from spacy_cmpos.display.pages import marked_post, render_page
from spacy_cmpos.display.terminal import print_table, printable
from spacy_cmpos.summary.figures import NO_LANGUAGE, SWITCHING
from spacy_cmpos.summary.tally import Tallies, Tally
from spacy_cmpos.summary.terms import LISTS
from spacy_cmpos.text.languages import LANGUAGES

MAX_GROUPS_SHOWN = 30
MIN_SHARE_FOR_EXAMPLES = 3  # In percent. A rarer language's first posts are too often mistakes.
_LIST_COLOURS = {"names": "PROPN", "adjectives": "ADJ", "verbs": "VERB", "address": "INTJ"}


def language_name(code: str) -> str:
    return (
        LANGUAGES[code].name if code in LANGUAGES else "No words" if code == NO_LANGUAGE else code
    )


def _spellings(term: dict[str, Any]) -> str:
    others = term["spellings"] != {term["norm"]: term["count"]}
    return ", ".join(f"{text} {count:,}" for text, count in term["spellings"].items()) * others


def _shown_groups(summary: dict[str, Any]) -> dict[str, Any]:
    return dict(list(summary["groups"].items())[:MAX_GROUPS_SHOWN])


def _notes(summary: dict[str, Any]) -> list[str]:
    hidden = len(summary["groups"]) - MAX_GROUPS_SHOWN
    notes = [f"{hidden:,} smaller groups are not shown; --json has them all."] * (hidden > 0)
    rare = "Rare words were forgotten to save memory, so some counts may be a little low."
    return notes + [rare] * (not summary["exact_counts"])


def print_summary(summary: dict[str, Any]) -> None:
    for name, group in {"All posts": summary, **_shown_groups(summary)}.items():
        print(printable(f"== {name}: {group['posts']:,} posts, {group['tokens']:,} tokens\n"))
        if group["posts"]:
            _print_group(group)
    for note in _notes(summary):
        print(note)


def _print_group(group: dict[str, Any]) -> None:
    cells = "{posts:,} {post_share:.1f} {words:,} {word_share:.1f}"
    rows = (
        [language_name(code), *cells.format(**row).split()]
        for code, row in group["languages"].items()
    )
    print_table(["Language", "Posts", "%", "Words", "%"], rows)
    switching = group["code_switching"].items()
    print_table(
        ["Code-switching", ""], ([SWITCHING[key], f"{value:.2f}"] for key, value in switching)
    )
    for name, terms in group["top"].items():
        if terms:
            rows = ([term["norm"], _spellings(term), f"{term['count']:,}"] for term in terms)
            print_table([LISTS[name], "Spellings", "Count"], rows, labels=2)


def summary_page(title: str, summary: dict[str, Any], tallies: Tallies) -> str:
    def examples(name: str | None, group: dict[str, Any]) -> list[str]:
        shares = group["languages"].items()
        common = [code for code, row in shares if row["post_share"] >= MIN_SHARE_FOR_EXAMPLES]
        found = tallies.get(name, Tally()).examples
        return [marked_post(*example) for code in common for example in found.get(code, ())]

    return render_page(
        "summary.html",
        title=title,
        summary=summary,
        groups=_shown_groups(summary),
        notes=_notes(summary),
        lists=LISTS,
        switching=SWITCHING,
        examples=examples,
        spellings=_spellings,
        language_name=language_name,
        language_colour=language_colour,
        list_colour=lambda name: pos_colour(_LIST_COLOURS.get(name, "NOUN")),
    )
