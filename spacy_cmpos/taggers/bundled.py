"""The model that ships in the package."""

from functools import cache
from pathlib import Path
from typing import Any

from spacy_cmpos.support.files import DATA
from spacy_cmpos.taggers.hmm import HmmTagger
from spacy_cmpos.taggers.language import LanguageTagger
from spacy_cmpos.taggers.pos import PosTagger

BUNDLED_FILES: dict[type[HmmTagger], Path] = {
    PosTagger: DATA / "bundled" / "pos.bin",
    LanguageTagger: DATA / "bundled" / "languages.bin",
}


@cache
def bundled(kind: type[HmmTagger]) -> Any:
    return kind.from_disk(BUNDLED_FILES[kind])


def bundled_labels(kind: type[HmmTagger]) -> list[str]:
    """They are listed beside the model, so that asking for them loads nothing."""
    return BUNDLED_FILES[kind].with_suffix(".labels").read_text("utf-8").split()
