"""Making, loading and saving whole pipelines."""

from importlib.metadata import version
from pathlib import Path
from typing import Any

import spacy
import srsly
from spacy.language import Language

from spacy_cmpos.components import factories  # noqa: F401 (registers them, even if not installed)
from spacy_cmpos.errors import CmposError
from spacy_cmpos.files import replacing

BUILT_IN = {"default": ("cm_lang_tagger", "cm_hmm_tagger"), "rules": ("cm_rule_tagger",)}
_PIPELINE_FILES = {"config.cfg", "meta.json", "tokenizer", "vocab"}


def blank_pipeline() -> Language:
    tokenizer = {"@tokenizers": "spacy_cmpos.SocialTokenizer.v1"}
    return spacy.blank("xx", config={"nlp": {"tokenizer": tokenizer}})


def load_pipeline(model: str | Path) -> Language:
    if isinstance(model, str) and model in BUILT_IN:
        nlp = blank_pipeline()
        for factory in BUILT_IN[model]:
            nlp.add_pipe(factory)
        return nlp
    if not (Path(model, "config.cfg").is_file() or spacy.util.is_package(str(model))):
        raise CmposError(
            f"{model} is neither a pipeline folder nor an installed model, nor 'default' or 'rules'"
        )
    try:
        return spacy.load(model)
    except CmposError:
        raise
    except Exception as error:
        raise CmposError(f"{model} cannot be loaded: {' '.join(str(error).split())}") from error


def assemble(pos_tagger: Any, language_tagger: Any = None) -> Language:
    """A pipeline around trained taggers."""
    nlp = blank_pipeline()
    for factory, tagger in (("cm_lang_tagger", language_tagger), ("cm_hmm_tagger", pos_tagger)):
        if tagger:
            component: Any = nlp.add_pipe(
                factory, config={"emissions": tagger.model.emissions.name}
            )
            component.use(tagger)
    return _with_requirements(nlp)


def _with_requirements(nlp: Language) -> Language:
    others = [item for item in nlp.meta.get("requirements", []) if "spacy-cmpos" not in item]
    nlp.meta["requirements"] = [*others, f"spacy-cmpos>={version('spacy-cmpos')}"]
    nlp.meta["license"] = nlp.meta["license"] or "Code: MIT. Training data: under its own terms."
    nlp.meta["spacy_version"] = ">=3.8.0,<4.0.0"  # The default is the exact version installed.
    return nlp


def without_corpus_words(nlp: Language) -> Language:
    """A copy whose vocabulary lacks the words of the Docs that the pipeline has seen."""
    clean = spacy.util.load_model_from_config(nlp.config, meta=nlp.meta)
    clean.vocab.from_bytes(nlp.vocab.to_bytes(exclude=["strings"]), exclude=["strings"])
    return _with_requirements(clean.from_bytes(nlp.to_bytes(exclude=["vocab"]), exclude=["vocab"]))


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
        return list(BUILT_IN["default"])


def save_pipeline(nlp: Language, folder: Path) -> None:
    check_replaceable(folder)
    with replacing(folder) as draft:
        nlp.to_disk(draft)
