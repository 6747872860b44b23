"""What the two HMM components share: the bundled model, and finding what to train on."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, ClassVar, TypeVar

from spacy.language import Language
from spacy.training import Example

from spacy_cmpos.components.base import StoredComponent
from spacy_cmpos.components.loading import load_saved
from spacy_cmpos.corpus.docs import doc_to_sentences
from spacy_cmpos.corpus.post import ReadOptions, warn
from spacy_cmpos.errors import CmposError
from spacy_cmpos.hmm.model import DEFAULT_EMISSIONS, emissions_named
from spacy_cmpos.taggers.bundled import bundled, bundled_labels
from spacy_cmpos.taggers.hmm import HmmTagger
from spacy_cmpos.taggers.language import LanguageTagger
from spacy_cmpos.taggers.pos import PosTagger

SomeHmmTagger = TypeVar("SomeHmmTagger", bound=HmmTagger)


class TrainableComponent(StoredComponent[SomeHmmTagger]):
    tagger_class: ClassVar[type[HmmTagger]]

    def __init__(self, name: str, lang_attr: str, overwrite: bool, emissions: str) -> None:
        super().__init__(name, lang_attr, overwrite)
        self.emissions = emissions_named(emissions).name
        self.is_fitted = False  # Whether `initialize` has trained it.

    def configured(self, tagger: SomeHmmTagger) -> SomeHmmTagger:
        """`tagger`, with this component's settings applied."""
        raise NotImplementedError

    def use(self, tagger: SomeHmmTagger) -> None:
        self.tagger = self.configured(tagger)

    def default_labels(self) -> Sequence[str]:
        return bundled_labels(self.tagger_class) if self.emissions == DEFAULT_EMISSIONS else []

    def default_tagger(self) -> SomeHmmTagger:
        if self.emissions != DEFAULT_EMISSIONS:
            raise CmposError(
                f'{self.name} is untrained, and no model with emissions = "{self.emissions}" is '
                "bundled; train it (cmpos train, or nlp.initialize) or leave emissions at its "
                "default"
            )
        return self.configured(bundled(self.tagger_class))

    def update(self, examples: Iterable[Example], **_: Any) -> None:
        """It cannot learn step by step, so it must not seem to."""
        if self.is_fitted:
            return
        sentences = (
            post for eg in examples for post in doc_to_sentences(eg.reference, self.lang_attr)
        )
        if any(any(post.labels(self.writes[0])) for post in sentences):
            raise CmposError(
                f"{self.name} learns only in `initialize`, which spaCy skips for a component with "
                f"`source`. To adapt a model, set `factory` in place of `source`, and add\n"
                f'[initialize.components.{self.name}]\nbase = "the model\'s folder or name"\n'
                "as `cmpos config --base MODEL` does. To leave it as it is, list it in "
                "[training] frozen_components."
            )

    def training_sources(
        self,
        get_examples: Callable[[], Iterable[Example]],
        nlp: Language | None,
        settings: Sequence[Any] | None,
    ) -> list[Any]:
        """The listed sources, or else the examples. Empty only for spaCy's dummy example."""
        from spacy_cmpos.corpus.sources import Source, read_source

        if settings:
            options = ReadOptions(report=warn)
            return [read_source(setting, options) for setting in settings]
        posts = self.training_posts(get_examples, nlp)
        return [] if posts is None else [Source(posts)]


def base_taggers(base: str | None, *kinds: type[HmmTagger]) -> list[Any]:
    """The tagger of each kind in the pipeline `base`, or None where there is none."""
    if base == "default":
        return list(map(bundled, kinds))
    pipes: list[Any] = [] if base in (None, "rules") else [p for _, p in load_saved(base).pipeline]
    first_of = {getattr(pipe, "tagger_class", None): pipe for pipe in reversed(pipes)}
    if base and not first_of.keys() & {PosTagger, LanguageTagger}:
        raise CmposError(f"{base} has no cm_hmm_tagger or cm_lang_tagger to adapt")
    return [first_of[kind].tagger if kind in first_of else None for kind in kinds]
