"""The one function that trains a model."""

from collections.abc import Iterable, Mapping, Sequence

import numpy as np

from spacy_cmpos.batching import flatten
from spacy_cmpos.errors import CmposError
from spacy_cmpos.hmm import traits as trait
from spacy_cmpos.hmm.counts import CountEmissions
from spacy_cmpos.hmm.learner import learn
from spacy_cmpos.hmm.model import MAX_LANGUAGES, MAX_TAGS, Model, check_emissions
from spacy_cmpos.hmm.templates import POS_TEMPLATES, Templates
from spacy_cmpos.hmm.training_set import Lessons, TrainingSet
from spacy_cmpos.hmm.transitions import Trigrams
from spacy_cmpos.hmm.word_classes import NO_CLASSES, build_classes
from spacy_cmpos.text.lexicon import Entry


def fit(
    sources: Sequence[Lessons],
    *,
    emissions: str = "features",
    dictionary: Sequence[Entry] = (),
    wordnet: Mapping[str, tuple[str, str]] | None = None,
    base: Model | None = None,
    seed: int = 0,
    templates: Templates = POS_TEMPLATES,
) -> Model:
    """Train from scratch, or adapt `base`, which is left as it is."""
    check_emissions(emissions)
    if emissions == "counts" and (base or wordnet):
        raise CmposError('a base model and WordNet classes both need emissions = "features"')
    start = base.emissions if base else None
    if isinstance(start, CountEmissions):
        raise CmposError('only a model with emissions = "features" can be a base')
    main_labels = _distinct(source.labels for source in sources if not source.auxiliary)
    if not main_labels:
        raise CmposError("there is nothing to learn from: no token of a main corpus is tagged")
    labels = _extended(base.labels if base else [], main_labels, MAX_TAGS, "tags")
    spoken = _distinct(source.languages or [] for source in sources)
    languages = _extended(base.languages if base else [], spoken, MAX_LANGUAGES, "languages")

    classes = build_classes(
        dictionary, wordnet or {}, languages, base.classes if base else NO_CLASSES
    )
    trait_count = (start or templates).trait_count
    data = TrainingSet.build(sources, labels, languages, classes, trait_count)
    if not (data.tags >= 0).any():
        raise CmposError("there is nothing to learn from: every tagged token is blank")
    trigrams = Trigrams.count(data.tags, data.batch.sentence_bounds, data.transition_weights)
    vocabulary = np.unique(data.traits[:, trait.PLAIN].astype(np.uint32))
    if emissions == "counts":
        return Model(labels, languages, trigrams, CountEmissions.fit(data), classes, vocabulary)
    if base:
        trigrams += base.trigrams
        vocabulary = np.union1d(vocabulary, base.vocabulary)
    return Model(
        labels, languages, trigrams, learn(data, templates, seed, start), classes, vocabulary
    )


def _distinct(sources: Iterable[Sequence[Sequence[str | None]]]) -> set[str]:
    return set(filter(None, flatten(flatten(sources))))


def _extended(known: list[str], seen: set[str], limit: int, what: str) -> list[str]:
    labels = known + sorted(seen - set(known))
    if len(labels) > limit:
        raise CmposError(
            f"the corpus has {len(labels):,} {what}, over the limit of {limit:,}; "
            "check the order of its columns (--columns)"
        )
    return labels
