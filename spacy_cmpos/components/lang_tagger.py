"""`cm_lang_tagger`."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

from spacy.language import Language
from spacy.scorer import Scorer
from spacy.tokens import Doc, Token
from spacy.training import Example

from spacy_cmpos.batching import flatten, unflatten
from spacy_cmpos.components import trainable
from spacy_cmpos.components.base import Component
from spacy_cmpos.components.doc_batch import DocBatch
from spacy_cmpos.corpus.post import Post
from spacy_cmpos.hmm.language_tagger import LanguageTagger
from spacy_cmpos.hmm.model import check_emissions
from spacy_cmpos.tagging import Labels
from spacy_cmpos.text.languages import language_of


class LangTagger(Component[LanguageTagger]):
    """It reads a Doc as one post, whatever its sentences: all of it tells the language."""

    tagger_class = LanguageTagger

    def __init__(
        self,
        name: str,
        *,
        emissions: str,
        lang_attr: str,
        overwrite: bool,
        languages: list[str] | None,
    ) -> None:
        check_emissions(emissions)
        super().__init__(name, lang_attr, overwrite)
        self.emissions = emissions
        self.choices = languages

    def default_labels(self) -> Sequence[str]:
        return trainable.bundled_labels(LanguageTagger, self.emissions)

    def default_tagger(self) -> LanguageTagger:
        return trainable.bundled(LanguageTagger, self.name, self.emissions).narrowed(self.choices)

    def use(self, tagger: LanguageTagger) -> None:
        self.tagger = tagger.narrowed(self.choices)

    def _languages(self, words: list[str], lengths: list[int], given: Labels | None) -> list[Any]:
        if self.overwrite or not (given and any(given)):
            return self.tagger.tags[self.tagger.predict(words, lengths).outcomes].tolist()
        if all(given):
            return list(given)
        predicted = self.tagger.tags[self.tagger.predict(words, lengths, given=given).outcomes]
        return [old or new for old, new in zip(given, predicted.tolist(), strict=True)]

    def annotate_docs(self, docs: Sequence[Doc]) -> None:
        batch = DocBatch(docs)
        given = batch.read(self.languages)
        batch.write(self.languages, self._languages(batch.words, batch.doc_lengths, given))

    def annotate_posts(self, posts: Sequence[Post]) -> None:
        words, lengths = flatten(post.tokens for post in posts), [len(p.tokens) for p in posts]
        given = flatten(post.column(post.langs) for post in posts)
        languages = unflatten(self._languages(words, lengths, given), lengths)
        for post, its_languages in zip(posts, languages, strict=True):
            post.langs = its_languages

    def score(self, examples: Iterable[Example], **_: Any) -> dict[str, Any]:
        def language(token: Token, _: str) -> str | None:
            label = token._.get(self.languages.name)
            return language_of(token.text, label, self.tagger.language_map)

        return Scorer.score_token_attr(examples, "lang", getter=language)

    def initialize(
        self,
        get_examples: Callable[[], Iterable[Example]],
        *,
        nlp: Language | None = None,
        sources: list[Any] | None = None,
        base: str | None = None,
        dictionary: str | None = None,
        wordnet: bool = False,
        language_map: str | dict[str, str] | None = None,
        seed: int = 0,
    ) -> None:
        """Train on `sources` or, without them, on the examples."""
        from spacy_cmpos.training import Recipe, train_language_tagger

        if corpora := trainable.training_sources(self, get_examples, nlp, sources, "langs"):
            recipe = Recipe(self.emissions, dictionary, wordnet, None, language_map, seed)
            (start,) = trainable.base_taggers(base, LanguageTagger)
            self.use(train_language_tagger(corpora, recipe, start))
