"""Saving pipelines: their requirements, their privacy, and what may be replaced."""

import hashlib
import json
from contextlib import suppress
from importlib.metadata import version
from pathlib import Path

import spacy
from spacy.language import Language

from spacy_cmpos.errors import CmposError
from spacy_cmpos.support.replacing import check_writable, replacing

RECEIPT = "written-by-cmpos.json"  # The checksum of each file that `save_pipeline` wrote.


def with_requirements(nlp: Language) -> Language:
    others = [item for item in nlp.meta.get("requirements", []) if "spacy-cmpos" not in item]
    nlp.meta["requirements"] = [*others, f"spacy-cmpos>={version('spacy-cmpos')}"]
    nlp.meta["license"] = nlp.meta["license"] or "Code: MIT. Training data: under its own terms."
    nlp.meta["spacy_version"] = ">=3.8.2,<4.0.0"  # The default is the exact version installed.
    return nlp


def without_corpus_words(nlp: Language) -> Language:
    """A copy whose vocabulary lacks the words of the Docs that the pipeline has seen."""
    clean = spacy.util.load_model_from_config(nlp.config, meta=nlp.meta)
    clean.vocab.from_bytes(nlp.vocab.to_bytes(exclude=["strings"]), exclude=["strings"])
    return with_requirements(clean.from_bytes(nlp.to_bytes(exclude=["vocab"]), exclude=["vocab"]))


def _checksums(folder: Path) -> dict[str, str]:
    paths = (path for path in sorted(folder.rglob("*")) if path.is_file() and path.name != RECEIPT)
    return {
        p.relative_to(folder).as_posix(): hashlib.sha256(p.read_bytes()).hexdigest() for p in paths
    }


def check_replaceable(folder: Path) -> None:
    """Saving replaces the whole folder, so it may hold only what was saved there, unchanged."""
    if folder.exists() and not folder.is_dir():
        raise CmposError(f"{folder} is a file; a model needs a folder")
    receipt = {}
    with suppress(OSError, ValueError, TypeError):
        receipt = dict(json.loads((folder / RECEIPT).read_bytes()))
    paths = (path.relative_to(folder).as_posix() for path in folder.rglob("*") if not path.is_dir())
    foreign = next((name for name in paths if name not in receipt and name != RECEIPT), None)
    changed = (name for name, checksum in _checksums(folder).items() if checksum != receipt[name])
    if foreign := foreign or next(changed, None):
        raise CmposError(
            f"{folder} holds {foreign}, which is not as cmpos train wrote it, and saving would "
            "delete it; name a new folder, or delete this one"
        )
    for path in [folder, *folder.rglob("*")]:
        check_writable(path)


def save_pipeline(nlp: Language, folder: Path) -> None:
    check_replaceable(folder)
    with replacing(folder) as draft:
        nlp.to_disk(draft)
        (draft / RECEIPT).write_text(json.dumps(_checksums(draft), indent=1), "utf-8")
