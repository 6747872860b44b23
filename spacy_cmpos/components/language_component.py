"""`cm_lang_tagger`."""

from collections.abc import Callable, Iterable
from typing import Any

from spacy.language import Language
from spacy.scorer import Scorer
from spacy.tokens import Doc, Span, Token
from spacy.training import Example

from spacy_cmpos.components.trainable import TrainableComponent, base_taggers
from spacy_cmpos.taggers.language import LanguageTagger
from spacy_cmpos.text.columns import LANG
from spacy_cmpos.text.languages import language_of


class LanguageComponent(TrainableComponent[LanguageTagger]):
    tagger_class = LanguageTagger
    reads, writes = (), (LANG,)

    def __init__(
        self,
        name: str,
        *,
        emissions: str,
        lang_attr: str,
        overwrite: bool,
        languages: list[str] | None,
    ) -> None:
        super().__init__(name, lang_attr, overwrite, emissions)
        self.languages = languages

    def configured(self, tagger: LanguageTagger) -> LanguageTagger:
        return tagger.narrowed(self.languages)

    def score(self, examples: Iterable[Example], **_: Any) -> dict[str, Any]:
        def language(token: Token, _: str) -> str | None:
            label = token._.get(self.lang_attr)
            return language_of(token.text, label, self.tagger.language_map)

        def words(doc: Doc, _: str) -> list[Span]:
            labelled = ((token.i, language(token, _)) for token in doc if not token.is_space)
            return [Span(doc, i, i + 1, label) for i, label in labelled if label]

        examples = list(examples)
        spans = Scorer.score_spans(
            examples, "lang", getter=words, has_annotation=lambda doc: bool(words(doc, ""))
        )
        accuracy = Scorer.score_token_attr(examples, "lang", getter=language)
        return {**accuracy, "lang_per_type": spans["lang_per_type"]}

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
        from spacy_cmpos.taggers.training import Recipe, train_language_tagger

        if corpora := self.training_sources(get_examples, nlp, sources):
            recipe = Recipe(self.emissions, dictionary, wordnet, None, language_map, seed)
            (start,) = base_taggers(base, LanguageTagger)
            self.use(train_language_tagger(corpora, recipe, start))
            self.is_fitted = True
