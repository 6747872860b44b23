"""HTML: the page templates, and tagged posts drawn by displaCy."""

import zlib
from functools import cache
from html import escape
from typing import Any

import jinja2
from spacy.displacy.render import EntityRenderer

from spacy_cmpos.corpus.post import Post
from spacy_cmpos.files import DATA

POS_COLOURS = {
    "NOUN": "#a8d1ff",
    "PROPN": "#c9b8ff",
    "VERB": "#ffb3a7",
    "AUX": "#ffd9d1",
    "ADJ": "#b4e8a5",
    "ADV": "#ffe28a",
    "PRON": "#a6ebe6",
    "DET": "#d5f2ef",
    "ADP": "#f0d9b5",
    "PART": "#f9cdee",
    "NUM": "#e3eda3",
    "INTJ": "#ffc98f",
    "CCONJ": "#d9d4c7",
    "SCONJ": "#d9d4c7",
}
PLAIN_COLOUR = "#ececec"
LANGUAGE_COLOURS = {
    "en": "#1f62c4",
    "hi": "#d95f02",
    "bn": "#1b8a3f",
    "te": "#b0179b",
    "ta": "#c4161c",
    "ne": "#5b4a9e",
    "univ": "#9a9a9a",
}
_MARK = '<mark style="background:{colour};border-color:{line}">{text}<small>{label}</small></mark>'


@cache
def _templates() -> jinja2.Environment:
    loader = jinja2.FileSystemLoader(DATA / "templates")
    return jinja2.Environment(loader=loader, autoescape=True, undefined=jinja2.StrictUndefined)


def render_page(template: str, **values: Any) -> str:
    return _templates().get_template(template).render(languages=LANGUAGE_COLOURS, **values)


def language_colour(language: str | None) -> str:
    known = LANGUAGE_COLOURS.get((language or "univ").casefold())
    return known or f"#{zlib.crc32(ascii(language).encode()) & 0xBFBFBF:06x}"


def write_html(post: Post) -> str:
    text, starts = post.layout()
    labels = map(post.column, (post.langs, post.tags, post.pos))
    spans = [
        {
            "start": start,
            "end": start + len(word),
            "label": escape(" ".join(filter(None, (tag, language)))),  # displaCy escapes only text.
            "params": {
                "colour": POS_COLOURS.get(pos, PLAIN_COLOUR),
                "line": language_colour(language),
            },
        }
        for word, start, language, tag, pos in zip(post.tokens, starts, *labels, strict=True)
    ]
    return EntityRenderer({"template": _MARK}).render_ents(text, spans, None) + "\n"
