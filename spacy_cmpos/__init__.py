"""Part-of-speech and word-language tagging for code-mixed Indian social-media text."""

# spaCy imports this package whenever any pipeline is made, so it must stay light.
from pathlib import Path
from typing import TYPE_CHECKING

from spacy_cmpos.errors import CmposError

if TYPE_CHECKING:
    from spacy.language import Language

__all__ = ["CmposError", "load"]


def load(model: str | Path = "default") -> "Language":
    """Load a pipeline: "default" (bundled), "rules", a folder or an installed model's name."""
    from spacy_cmpos.components.pipelines import load_pipeline

    return load_pipeline(model)
