"""HTML: the page templates, and tagged posts."""

from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from html import escape
from typing import Any

from spacy_cmpos.display.colours import language_colour, pos_colour
from spacy_cmpos.support.files import DATA
from spacy_cmpos.text.languages import LANGUAGES


@cache
def _templates() -> Any:
    import jinja2

    loader = jinja2.FileSystemLoader(DATA / "templates")
    return jinja2.Environment(
        loader=loader, autoescape=jinja2.select_autoescape(), undefined=jinja2.StrictUndefined
    )


def render_page(template: str, **values: Any) -> str:
    return _templates().get_template(template).render(languages=LANGUAGES, **values)


def marked_post(text: str, starts: Sequence[int], tokens: Iterable[Sequence[Any]]) -> str:
    """`text` with its tokens coloured. Each is given as its text, language, tag and UPOS."""
    pieces: list[str] = []
    end = 0
    for start, (token, *labels) in zip(starts, tokens, strict=True):
        opening, closing = _mark(*labels)
        pieces += escape(text[end:start]).replace("\n", "<br>"), opening, escape(token), closing
        end = start + len(token)
    return f'<div class="entities">{"".join(pieces)}</div>'


@lru_cache(10_000)
def _mark(language: str | None, tag: str | None, pos: str | None) -> tuple[str, str]:
    style = f"background:{pos_colour(pos)};border-color:{language_colour(language)}"
    label = escape(" ".join(filter(None, (tag, language))))
    return f'<mark style="{style}">', f"<small>{label}</small></mark>"
