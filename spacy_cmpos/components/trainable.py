"""What the two HMM components share: the bundled models, and finding what to train on."""

from collections.abc import Callable, Iterable, Sequence
from functools import cache
from pathlib import Path
from typing import Any

from spacy.language import Language
from spacy.training import Example

from spacy_cmpos.components.base import Component
from spacy_cmpos.errors import CmposError
from spacy_cmpos.files import DATA
from spacy_cmpos.hmm.labeller import Labeller
from spacy_cmpos.hmm.language_tagger import LanguageTagger
from spacy_cmpos.hmm.pos_tagger import PosTagger

BUNDLED_FILES: dict[type[Labeller], Path] = {
    PosTagger: DATA / "bundled" / "pos.bin",
    LanguageTagger: DATA / "bundled" / "languages.bin",
}


@cache
def _load_bundled(kind: type[Labeller]) -> Any:
    return kind.from_disk(BUNDLED_FILES[kind])


def bundled_labels(kind: type[Labeller], emissions: str) -> list[str]:
    if emissions == "counts":
        return []
    return BUNDLED_FILES[kind].with_suffix(".labels").read_text("utf-8").split()


def bundled(kind: type[Labeller], name: str, emissions: str) -> Any:
    if emissions == "counts":
        raise CmposError(
            f'{name} is untrained, and no model with emissions = "counts" is bundled; train it '
            "(cmpos train, or nlp.initialize) or leave emissions at its default"
        )
    return _load_bundled(kind)


def base_taggers(base: str | Path | None, *kinds: type[Labeller]) -> list[Any]:
    """The tagger of each kind in the pipeline `base`, or None where there is none."""
    from spacy_cmpos.components.pipelines import load_pipeline

    pipes: list[Any] = [pipe for _, pipe in load_pipeline(base).pipeline] if base else []
    first_of = {getattr(pipe, "tagger_class", None): pipe for pipe in reversed(pipes)}
    if base and PosTagger in kinds and PosTagger not in first_of:
        raise CmposError(f"{base} has no cm_hmm_tagger to adapt")
    return [first_of[kind].tagger if kind in first_of else None for kind in kinds]


def training_sources(
    component: Component,
    get_examples: Callable[[], Iterable[Example]],
    nlp: Language | None,
    settings: Sequence[Any] | None,
    need: str,
) -> list[Any]:
    """The listed sources, or else the examples. Empty only for spaCy's dummy example."""
    from spacy_cmpos.corpus.post import Reading, warn
    from spacy_cmpos.corpus.sources import Source, read_source

    if settings:
        return [read_source(setting, Reading(report=warn), need) for setting in settings]
    posts = component.training_posts(get_examples, nlp)
    return [] if posts is None else [Source(posts)]
