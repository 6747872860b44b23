"""The one function that trains a model."""

from collections.abc import Iterable, Mapping, Sequence

import numpy as np

from spacy_cmpos.errors import CmposError
from spacy_cmpos.hmm import traits as trait
from spacy_cmpos.hmm.emissions.protocol import Emissions
from spacy_cmpos.hmm.emissions.templates import POS_TEMPLATES, Templates
from spacy_cmpos.hmm.model import MAX_LANGUAGES, MAX_TAGS, Model
from spacy_cmpos.hmm.training_set import LabelledSentences, TrainingSet
from spacy_cmpos.hmm.transitions import Trigrams
from spacy_cmpos.hmm.word_classes import NO_CLASSES, build_classes
from spacy_cmpos.resources.lexicon import Entry
from spacy_cmpos.support.batching import flatten
from spacy_cmpos.text.characters import LATEST_TABLE


def fit(
    sources: Sequence[LabelledSentences],
    *,
    emissions: type[Emissions],
    dictionary: Sequence[Entry] = (),
    wordnet: Mapping[str, tuple[str, str]] | None = None,
    base: Model | None = None,
    seed: int = 0,
    templates: Templates = POS_TEMPLATES,
) -> Model:
    """Train from scratch, or adapt `base`, which is left as it is."""
    if wordnet and not emissions.reads_wordnet:
        raise CmposError(f'emissions = "{emissions.name}" has no use for WordNet')
    start = base.emissions if base else None
    if start and not isinstance(start, emissions):
        raise CmposError(f'adapting this base needs emissions = "{start.name}"')
    main_labels = _distinct(source.labels for source in sources if not source.auxiliary)
    if not main_labels:
        raise CmposError("there is nothing to learn from: no token of a main corpus is tagged")
    labels = _extended(base.labels if base else [], main_labels, MAX_TAGS, "tags")
    spoken = _distinct(source.languages or [] for source in sources)
    languages = _extended(base.languages if base else [], spoken, MAX_LANGUAGES, "languages")

    table = base.characters if base else LATEST_TABLE
    classes = build_classes(
        dictionary, wordnet or {}, languages, table, base.classes if base else NO_CLASSES
    )
    trait_count = (start or templates).trait_count
    data = TrainingSet.build(sources, labels, languages, classes, table, trait_count)
    if not (data.tags >= 0).any():
        raise CmposError("there is nothing to learn from: every tagged token is blank")
    trigrams = Trigrams.count(data.tags, data.words.sentence_bounds, data.transition_weights)
    vocabulary = np.unique(data.traits[:, trait.PLAIN].astype(np.uint32))
    if base:
        trigrams += base.trigrams
        vocabulary = np.union1d(vocabulary, base.vocabulary)
    trigrams.check_size(len(labels))  # Now, and not after minutes of learning.
    fitted = emissions.fit(data, templates, seed, start)
    return Model(labels, languages, trigrams, fitted, classes, vocabulary, table)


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
