"""From corpora to taggers. `cmpos train`, `spacy train` and the project's scripts all end here."""

import warnings
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from spacy_cmpos.corpus.sources import Source
from spacy_cmpos.errors import CmposError, CmposWarning
from spacy_cmpos.hmm.emissions.templates import LANGUAGE_TEMPLATES, POS_TEMPLATES, Templates
from spacy_cmpos.hmm.fit import fit
from spacy_cmpos.hmm.model import DEFAULT_EMISSIONS, Model, emissions_named
from spacy_cmpos.hmm.training_set import LabelledSentences
from spacy_cmpos.resources.lexicon import BUILT_IN, Entry, read_dictionary
from spacy_cmpos.resources.tag_maps import MapSetting, read_map, upos_map
from spacy_cmpos.resources.wordnet import built_in_wordnet
from spacy_cmpos.support.batching import flatten
from spacy_cmpos.taggers.adapting import adapted
from spacy_cmpos.taggers.base import Labels
from spacy_cmpos.taggers.examples import labelled_sentences
from spacy_cmpos.taggers.hmm import HmmTagger
from spacy_cmpos.taggers.language import LanguageTagger
from spacy_cmpos.taggers.pos import PosTagger
from spacy_cmpos.taggers.scripts import labels_by_script, language_scripts, pos_scripts
from spacy_cmpos.text.columns import LANG, TAG
from spacy_cmpos.text.languages import DEFAULT_LANGUAGE_MAP, ENGLISH, spoken_language
from spacy_cmpos.text.tokens import kind_of


@dataclass(frozen=True)
class Recipe:
    emissions: str = DEFAULT_EMISSIONS
    dictionary: str | Path | None = None
    wordnet: bool = False
    tag_map: MapSetting | None = None
    language_map: MapSetting | None = None
    seed: int = 0
    templates: Templates | None = None  # In place of the task's own.


def has_labels(sources: Sequence[Source], column: str) -> bool:
    main_posts = (post for source in sources if not source.auxiliary for post in source.posts)
    return any(any(post.labels(column)) for post in main_posts)


def train_taggers(
    sources: Sequence[Source],
    recipe: Recipe,
    pos_base: PosTagger | None = None,
    language_base: LanguageTagger | None = None,
) -> tuple[PosTagger | None, LanguageTagger | None]:
    """A tagger for each kind of label that a main corpus has. For the other kind, its base."""
    pos_tagger, language_tagger = pos_base, language_base
    if has_labels(sources, TAG) or not has_labels(sources, LANG):
        pos_tagger = train_pos_tagger(sources, recipe, pos_base, language_base)
    if has_labels(sources, LANG):
        # The paper has no language tagger, so there is no reason to give it the weaker emissions.
        recipe = replace(recipe, emissions=DEFAULT_EMISSIONS)
        language_tagger = train_language_tagger(sources, recipe, language_base)
    return pos_tagger, language_tagger


def train_pos_tagger(
    sources: Sequence[Source],
    recipe: Recipe,
    base: PosTagger | None = None,
    language_base: LanguageTagger | None = None,
) -> PosTagger:
    """A corpus with no languages gets them from `language_base`, as its text will in use."""
    if not has_labels(sources, TAG):
        raise CmposError(
            "there is nothing to learn from: no token of a main corpus is tagged; for a corpus of "
            "word languages, use cmpos train, or the config from cmpos config --languages-only"
        )
    if base:
        _check_same_tags(sources, base)
        if language_base and not has_labels(sources, LANG):
            sources = [_with_languages(source, language_base) for source in sources]
    train = partial(_pos_tagger, recipe, base)
    tagger = adapted(sources, base, train) if base else train(sources, None)
    if unmapped := [label for label in tagger.labels if label not in tagger.tag_map]:
        message = f"no tag map knows these tags, so they leave pos_ empty: {' '.join(unmapped)}"
        warnings.warn(message, CmposWarning, stacklevel=2)
    return tagger


def train_language_tagger(
    sources: Sequence[Source], recipe: Recipe, base: LanguageTagger | None = None
) -> LanguageTagger:
    if not has_labels(sources, LANG):
        raise CmposError("there is nothing to learn from: no token has a language label")
    train = partial(_language_tagger, recipe, base)
    return adapted(sources, base, train) if base else train(sources, None)


def _with_languages(source: Source, tagger: LanguageTagger) -> Source:
    pairs = zip(source.posts, tagger.tag(post.tokens for post in source.posts), strict=True)
    return replace(source, posts=[replace(post, langs=list(langs)) for post, langs in pairs])


def _pos_tagger(
    recipe: Recipe, base: PosTagger | None, sources: Sequence[Source], start: Model | None
) -> PosTagger:
    """`start` is what is kept of the base's model."""
    language_map = _language_map(recipe, base)
    labelled = _labelled(sources, TAG, recipe, language_map)
    model, (tokens, labels) = _fit(labelled, recipe, start, POS_TEMPLATES), _flat(labelled)
    inherited = base.tag_map if base and recipe.tag_map is None else {}
    tag_map = upos_map(model.labels, recipe.tag_map) | inherited
    seen = labels_by_script(tokens, labels, model.characters)
    scripts = pos_scripts(seen, base.scripts if base and start else [])
    rules = _inherited_rules(base, model, tokens, labels)
    return PosTagger(model, tag_map, language_map, rules, scripts, base.lexicon if base else ())


def _language_tagger(
    recipe: Recipe, base: LanguageTagger | None, sources: Sequence[Source], start: Model | None
) -> LanguageTagger:
    language_map = _language_map(recipe, base)
    labelled = _labelled(sources, LANG, recipe, language_map)
    model, (tokens, labels) = _fit(labelled, recipe, start, LANGUAGE_TEMPLATES), _flat(labelled)
    seen = labels_by_script(tokens, labels, model.characters)
    scripts = language_scripts(seen, model.labels, base.scripts if base and start else {})
    rivals = base.rivals if base and start else {}
    posts = flatten(part.labels for part in labelled if not (part.word_list or part.auxiliary))
    rivals = dict.fromkeys(_rival_languages(posts), min(rivals.values(), default=0)) | rivals
    rules = _inherited_rules(base, model, tokens, labels)
    return LanguageTagger(model, language_map, rules, scripts, rivals)


def _labelled(
    sources: Sequence[Source], column: str, recipe: Recipe, language_map: Mapping[str, str]
) -> list[LabelledSentences]:
    join_clitics = emissions_named(recipe.emissions).learns_contractions
    return labelled_sentences(sources, column, language_map, join_clitics)


def _flat(labelled: Sequence[LabelledSentences]) -> tuple[list[str], list[str | None]]:
    tokens = flatten(flatten(part.tokens for part in labelled))
    return tokens, flatten(flatten(part.labels for part in labelled))


def _inherited_rules(
    base: HmmTagger | None, model: Model, tokens: list[str], labels: Labels
) -> dict[str, str]:
    """The base's labels for kinds of token, less those that the corpus mostly labels otherwise."""
    rules = base.kind_labels if base else {}
    support: Counter[str] = Counter()
    for token, label in zip(tokens, labels, strict=True) if rules else ():
        if label and not token.isalpha() and (kind := kind_of(token)) and kind in rules:
            support[kind] += 1 if label == rules[kind] else -1
    return {k: label for k, label in rules.items() if support[k] >= 0 and label in model.labels}


def _rival_languages(posts: Sequence[Labels]) -> list[str]:
    """The languages that have posts of their own, and seldom appear in another language's."""
    own: Counter[str] = Counter()
    everywhere: Counter[str] = Counter()
    for labels in posts:
        counts = Counter(filter(None, map(spoken_language, labels)))
        del counts[ENGLISH]
        everywhere += counts
        own.update(dict(counts.most_common(1)))
    return [
        language
        for language in sorted(own)
        if own[language] > max(0.9 * everywhere[language], 0.01 * own.total())
    ]


def _fit(
    labelled: Sequence[LabelledSentences],
    recipe: Recipe,
    start: Model | None,
    templates: Templates,
) -> Model:
    return fit(
        labelled,
        emissions=emissions_named(recipe.emissions),
        dictionary=_dictionary(recipe),
        wordnet=built_in_wordnet().descriptions() if recipe.wordnet else None,
        base=start,
        seed=recipe.seed,
        templates=recipe.templates or templates,
    )


def _dictionary(recipe: Recipe) -> Sequence[Entry]:
    if str(recipe.dictionary) == BUILT_IN:
        return emissions_named(recipe.emissions).built_in_dictionary()
    return read_dictionary(Path(recipe.dictionary)) if recipe.dictionary else []


def _check_same_tags(sources: Sequence[Source], base: PosTagger) -> None:
    posts = flatten(source.posts for source in sources if not source.auxiliary)
    tags = Counter(tag for post in posts for tag in post.tags or () if tag)
    if 2 * sum(tags[label] for label in base.labels) < tags.total():
        raise CmposError(
            f"the corpus's tags ({', '.join(list(tags)[:5])}...) are not the base model's "
            f"({', '.join(base.labels[:5])}...); give the corpus a tag map, or train with no base"
        )


def _language_map(recipe: Recipe, base: HmmTagger | None) -> Mapping[str, str]:
    if recipe.language_map is None:
        return base.language_map if base else DEFAULT_LANGUAGE_MAP
    return {old.casefold(): new.casefold() for old, new in read_map(recipe.language_map).items()}
