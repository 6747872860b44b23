"""Part-of-speech and word-language tagging for code-mixed Indian social-media text."""

# spaCy imports this package whenever any pipeline is made, so it must stay light.
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from spacy_cmpos.errors import CmposError

if TYPE_CHECKING:
    from spacy.language import Language

__all__ = ["CmposError", "load", "tag_texts"]


def load(
    model: str | Path = "default",
    *,
    languages: Sequence[str] | None = None,
    lexicon: str | Path | None = None,
) -> "Language":
    """Load a pipeline: "default" (bundled), "rules", a folder or an installed model's name.

    `languages` are the Indian languages to choose from, such as ["hi", "mr"]. `lexicon` is a word
    list whose tags are fixed.
    """
    from spacy_cmpos.components.pipelines import load_pipeline

    return load_pipeline(model, languages, lexicon)


def tag_texts(
    texts: Iterable[Any],
    *,
    model: str | Path = "default",
    languages: Sequence[str] | None = None,
    lexicon: str | Path | None = None,
    confidence: bool = False,
) -> dict[str, list[Any]]:
    """Tag raw texts, and return a table with a row for each token, ready for `pandas.DataFrame`.

    Its columns are post, text, start, end, lang, tag, pos and norm, and on request confidence.
    `post` counts the texts from 0. None or NaN is a post with no tokens. The rest is as in `load`.
    """
    from spacy_cmpos.runtime.pipeline import ModelChoice
    from spacy_cmpos.runtime.texts import token_table
    from spacy_cmpos.text.columns import output_columns

    columns = output_columns(confidence=confidence)
    return token_table(texts, ModelChoice.of(model, lexicon, languages, columns))
