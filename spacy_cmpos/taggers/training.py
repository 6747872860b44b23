"""From corpora to taggers. `cmpos train`, `spacy train` and the project's scripts all end here."""

import re
import warnings
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from spacy_cmpos.corpus.post import Post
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
from spacy_cmpos.taggers.base import Labels
from spacy_cmpos.taggers.hmm import HmmTagger
from spacy_cmpos.taggers.language import LanguageTagger
from spacy_cmpos.taggers.pos import PosTagger
from spacy_cmpos.taggers.scripts import labels_by_script, language_scripts
from spacy_cmpos.text.characters import LATIN, script_names
from spacy_cmpos.text.columns import LANG, TAG
from spacy_cmpos.text.languages import DEFAULT_LANGUAGE_MAP, ENGLISH, language_of, spoken_language
from spacy_cmpos.text.tokens import kind_of

_CLITIC = re.compile(r"n['’]t|['’](s|m|d|re|ve|ll)", re.IGNORECASE)


@dataclass(frozen=True)
class Recipe:
    emissions: str = DEFAULT_EMISSIONS
    dictionary: str | Path | None = None
    wordnet: bool = False
    tag_map: MapSetting | None = None
    language_map: MapSetting | None = None
    seed: int = 0


def train_taggers(
    sources: Sequence[Source],
    recipe: Recipe,
    pos_base: PosTagger | None = None,
    language_base: LanguageTagger | None = None,
) -> tuple[PosTagger, LanguageTagger | None]:
    """A POS tagger and, if a main corpus has languages, a language tagger to go before it."""
    pos_tagger = train_pos_tagger(sources, recipe, pos_base)
    main_posts = (post for source in sources if not source.auxiliary for post in source.posts)
    if not any(any(post.langs or ()) for post in main_posts):
        return pos_tagger, language_base
    # The paper has no language tagger, so there is no reason to give it the weaker emissions.
    return pos_tagger, train_language_tagger(
        sources, replace(recipe, emissions=DEFAULT_EMISSIONS), language_base
    )


def train_pos_tagger(
    sources: Sequence[Source], recipe: Recipe, base: PosTagger | None = None
) -> PosTagger:
    if base:
        _check_same_tags(sources, base)
    language_map = _language_map(recipe, base)
    labelled = []
    for source, posts, languages in _prepare(sources, recipe, language_map):
        words, tags = [post.tokens for post in posts], [post.labels(TAG) for post in posts]
        labelled.append(
            LabelledSentences(
                words, tags, languages, source.weight, source.auxiliary, source.word_list
            )
        )
    model = _fit(labelled, recipe, base, POS_TEMPLATES)
    inherited = base.tag_map if base and recipe.tag_map is None else {}
    tag_map = upos_map(model.labels, recipe.tag_map) | inherited
    if unmapped := [label for label in model.labels if label not in tag_map]:
        message = f"no tag map knows these tags, so they leave pos_ empty: {' '.join(unmapped)}"
        warnings.warn(message, CmposWarning, stacklevel=2)
    tokens, labels = _flat(labelled)
    scripts = [LATIN, *labels_by_script(tokens, labels, model.characters)]
    if base:
        scripts += script_names(model.characters) if base.scripts is None else base.scripts
    kind_labels = _inherited_rules(base, tokens, labels)
    lexicon = base.lexicon if base else ()
    return PosTagger(model, tag_map, language_map, kind_labels, sorted(set(scripts)), lexicon)


def train_language_tagger(
    sources: Sequence[Source], recipe: Recipe, base: LanguageTagger | None = None
) -> LanguageTagger:
    language_map = _language_map(recipe, base)
    labelled = [
        LabelledSentences(
            [post.tokens for post in posts], languages, None, s.weight, s.auxiliary, s.word_list
        )
        for s, posts, languages in _prepare(sources, recipe, language_map)
        if any(map(any, languages))
    ]
    if not labelled:
        raise CmposError("there is nothing to learn from: no token has a language label")
    model = _fit(labelled, recipe, base, LANGUAGE_TEMPLATES)
    tokens, labels = _flat(labelled)
    seen = labels_by_script(tokens, labels, model.characters)
    scripts = language_scripts(seen, model.labels, base.scripts if base else {})
    rivals = base.rivals if base else {}
    posts = flatten(part.labels for part in labelled if not (part.word_list or part.auxiliary))
    rivals = dict.fromkeys(_rival_languages(posts), min(rivals.values(), default=0)) | rivals
    return LanguageTagger(
        model, language_map, _inherited_rules(base, tokens, labels), scripts, rivals
    )


def _flat(labelled: Sequence[LabelledSentences]) -> tuple[list[str], list[str | None]]:
    tokens = flatten(flatten(part.tokens for part in labelled))
    return tokens, flatten(flatten(part.labels for part in labelled))


def _inherited_rules(base: HmmTagger | None, tokens: list[str], labels: Labels) -> dict[str, str]:
    """The base's labels for kinds of token, less those that the corpus mostly labels otherwise."""
    rules = base.kind_labels if base else {}
    support: Counter[str] = Counter()
    for token, label in zip(tokens, labels, strict=True) if rules else ():
        if label and not token.isalpha() and (kind := kind_of(token)) and kind in rules:
            support[kind] += 1 if label == rules[kind] else -1
    return {kind: label for kind, label in rules.items() if support[kind] >= 0}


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
    base: HmmTagger | None,
    templates: Templates,
) -> Model:
    return fit(
        labelled,
        emissions=emissions_named(recipe.emissions),
        dictionary=_dictionary(recipe),
        wordnet=built_in_wordnet().descriptions() if recipe.wordnet else None,
        base=base.model if base else None,
        seed=recipe.seed,
        templates=templates,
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


def _prepare(
    sources: Sequence[Source], recipe: Recipe, language_map: Mapping[str, str]
) -> list[tuple[Source, list[Post], list[list[str | None]]]]:
    """Each source with its posts, and their languages under the map."""
    prepared = []
    for source in sources:
        posts = source.posts
        if emissions_named(recipe.emissions).learns_contractions:
            posts = posts + list(filter(None, map(_with_clitics_joined, posts)))
        prepared.append((source, posts, _languages(posts, language_map)))
    return prepared


def _languages(posts: list[Post], language_map: Mapping[str, str]) -> list[list[str | None]]:
    rows: list[list[str | None]] = [
        [language_of(*pair, language_map) for pair in zip(post.tokens, post.langs, strict=True)]
        if post.langs
        else [None] * len(post.tokens)
        for post in posts
    ]
    # In a sizeable corpus, a label seen once is a slip, and often a word from a shifted column.
    counts = Counter(flatten(rows))
    slips = {label for label, count in counts.items() if count == 1 and counts.total() > 500}
    return [[None if label in slips else label for label in row] for row in rows] if slips else rows


def _with_clitics_joined(post: Post) -> Post | None:
    """A copy in which "do" + "n't" is "don't", as the social tokenizer leaves it, if any is."""
    words: list[str] = []
    hosts = []
    for index, word in enumerate(post.tokens):
        if words and len(word) < 4 and _CLITIC.fullmatch(word):
            words[-1] += word
        else:
            words.append(word)
            hosts.append(index)
    if len(words) == len(post.tokens):
        return None
    langs, tags = ([post.labels(name)[i] for i in hosts] for name in (LANG, TAG))
    return Post(words, langs, tags)
