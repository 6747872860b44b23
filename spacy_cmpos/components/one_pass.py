"""A pipeline that reads and writes each Doc once, and not once for each component."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from spacy.lang.xx import MultiLanguage
from spacy.language import Language
from spacy.tokens import Doc
from spacy.util import raise_error

from spacy_cmpos.components.base import BATCH_TOKENS, Component
from spacy_cmpos.components.tokenizer import SocialTokenizer
from spacy_cmpos.documents.doc_batch import DocBatch
from spacy_cmpos.documents.extensions import Extension
from spacy_cmpos.support.batching import CHARACTERS_A_TOKEN, batched
from spacy_cmpos.text.columns import LANG, SENT_START


def sharing_a_batch(nlp: Language) -> list[Component] | None:
    """The components, if their taggers can work on one batch with no Doc between them."""
    pipes: list[Any] = [pipe for _, pipe in nlp.pipeline]
    if type(nlp.tokenizer) is not SocialTokenizer or nlp.tokenizer.rules:
        return None
    columns = [pipe.writes[0] for pipe in pipes if isinstance(pipe, Component)]
    # Sentences that are set before a tagger change its tags, and they reach it through the Doc.
    return pipes if len(set(columns)) == len(pipes) and SENT_START not in columns[:-1] else None


class OnePassLanguage(MultiLanguage):
    """It gives the Docs that spaCy's own loop would, and leaves every unusual call to that loop."""

    def __call__(self, text: str | Doc, **options: Any) -> Doc:
        if not options and isinstance(text, str) and (components := self._usual_components()):
            return self._tagged([text], components)[0]
        return super().__call__(text, **options)

    def pipe(
        self, texts: Iterable[Any], *, batch_size: int | None = None, **options: Any
    ) -> Iterator[Any]:
        if options or not (components := self._usual_components()):
            yield from super().pipe(texts, batch_size=batch_size, **options)
            return
        limits = BATCH_TOKENS * CHARACTERS_A_TOKEN, batch_size or self.batch_size
        for group in batched(texts, _length, *limits):
            is_raw = all(isinstance(text, str) for text in group)
            yield from self._tagged(group, components) if is_raw else super().pipe(group)

    def _usual_components(self) -> list[Component] | None:
        components = sharing_a_batch(self)
        for component in components or ():
            extension = component.extensions[LANG]
            if component.get_error_handler() is not raise_error or not (
                extension.name == LANG and extension.is_plain()
            ):
                return None
        return components

    def _tagged(self, texts: Sequence[str], components: list[Component]) -> list[Doc]:
        docs = list(map(self.make_doc, texts))
        names: list[str] = []
        extensions: dict[str, Extension] = {}
        for component in components:
            names += component.writes
            extensions |= component.extensions
        doc_batch = DocBatch(docs, extensions)
        doc_batch.batch.wanted = names
        for component in components:
            component.tagger.annotate(doc_batch.batch)
        doc_batch.write(names)
        return docs


def _length(text: Any) -> int:
    return len(text) if isinstance(text, str) else 0
