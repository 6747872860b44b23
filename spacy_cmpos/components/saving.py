"""Saving pipelines: their requirements, their privacy, and what may be replaced."""

from importlib.metadata import version
from pathlib import Path

import spacy
import srsly
from spacy.language import Language

from spacy_cmpos.errors import CmposError
from spacy_cmpos.support.files import replacing

_PIPELINE_FILES = {"config.cfg", "meta.json", "tokenizer", "vocab"}


def with_requirements(nlp: Language) -> Language:
    others = [item for item in nlp.meta.get("requirements", []) if "spacy-cmpos" not in item]
    nlp.meta["requirements"] = [*others, f"spacy-cmpos>={version('spacy-cmpos')}"]
    nlp.meta["license"] = nlp.meta["license"] or "Code: MIT. Training data: under its own terms."
    nlp.meta["spacy_version"] = ">=3.8.0,<4.0.0"  # The default is the exact version installed.
    return nlp


def without_corpus_words(nlp: Language) -> Language:
    """A copy whose vocabulary lacks the words of the Docs that the pipeline has seen."""
    clean = spacy.util.load_model_from_config(nlp.config, meta=nlp.meta)
    clean.vocab.from_bytes(nlp.vocab.to_bytes(exclude=["strings"]), exclude=["strings"])
    return with_requirements(clean.from_bytes(nlp.to_bytes(exclude=["vocab"]), exclude=["vocab"]))


def check_replaceable(folder: Path) -> None:
    """Refuse a target that holds anything but an earlier pipeline, since saving replaces it."""
    if not folder.exists():
        return
    if not folder.is_dir():
        raise CmposError(f"{folder} is a file; a model needs a folder")
    names = {path.name for path in folder.iterdir()}
    if {"config.cfg", "meta.json"} <= names:
        names -= _PIPELINE_FILES | set(_component_names(folder))
    if names:
        raise CmposError(
            f"{folder} holds {min(names)}, which saving would delete; name a new folder"
        )


def _component_names(folder: Path) -> list[str]:
    try:
        return list(srsly.read_json(folder / "meta.json")["components"])
    except (ValueError, KeyError, TypeError):  # A damaged model may be trained again in place.
        return ["cm_lang_tagger", "cm_hmm_tagger"]


def save_pipeline(nlp: Language, folder: Path) -> None:
    check_replaceable(folder)
    with replacing(folder) as draft:
        nlp.to_disk(draft)
