"""Making and loading whole pipelines."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from spacy.language import Language

from spacy_cmpos.components import factories  # noqa: F401 (registers them, even if not installed)
from spacy_cmpos.components.loading import load_saved
from spacy_cmpos.components.one_pass import OnePassLanguage
from spacy_cmpos.components.saving import with_requirements
from spacy_cmpos.errors import CmposError
from spacy_cmpos.text.languages import language_list

# Sentences come last, since posts are tagged better whole than cut at every "...".
FINISHING = ("cm_normalizer", "cm_sentencizer")
BUILT_IN = {
    "default": ("cm_lang_tagger", "cm_hmm_tagger", *FINISHING),
    "rules": ("cm_rule_tagger", *FINISHING),
}


def blank_pipeline() -> Language:
    tokenizer = {"@tokenizers": "spacy_cmpos.SocialTokenizer.v1"}
    return OnePassLanguage.from_config({"nlp": {"tokenizer": tokenizer}})


def load_pipeline(
    model: str | Path, languages: Sequence[str] | None = None, lexicon: str | Path | None = None
) -> Language:
    if isinstance(model, str) and model in BUILT_IN:
        nlp = blank_pipeline()
        for factory in BUILT_IN[model]:
            nlp.add_pipe(factory)
    else:
        nlp = load_saved(model)
    if languages := language_list(languages):
        if not _made_by(nlp, "cm_lang_tagger"):
            nlp.add_pipe("cm_lang_tagger", first=True)
        component = _made_by(nlp, "cm_lang_tagger")
        component.languages = nlp.get_pipe_config(component.name)["languages"] = list(languages)
        component.use(component.tagger)
    if lexicon:
        if not (component := _made_by(nlp, "cm_hmm_tagger")):
            raise CmposError("a lexicon needs a model with cm_hmm_tagger, and this one has none")
        component.add_lexicon(lexicon)
    return nlp


def _made_by(nlp: Language, factory: str) -> Any:
    """The last component that `factory` made, or None."""
    names = [name for name in nlp.pipe_names if nlp.pipe_factories[name] == factory]
    return nlp.get_pipe(names[-1]) if names else None


def assemble(pos_tagger: Any, language_tagger: Any = None) -> Language:
    """A pipeline around trained taggers."""
    nlp = blank_pipeline()
    for factory, tagger in (("cm_lang_tagger", language_tagger), ("cm_hmm_tagger", pos_tagger)):
        if tagger:
            component: Any = nlp.add_pipe(
                factory, config={"emissions": tagger.model.emissions.name}
            )
            component.use(tagger)
    for factory in FINISHING if pos_tagger else ():
        nlp.add_pipe(factory)
    return with_requirements(nlp)
