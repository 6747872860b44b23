"""What the three components share: a tagger on strings, batches of Docs, and storage."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any, ClassVar, Generic, TypeVar

from spacy.language import Language
from spacy.pipeline import Pipe
from spacy.tokens import Doc
from spacy.training import Example

from spacy_cmpos.batching import batched
from spacy_cmpos.corpus.post import Post
from spacy_cmpos.errors import CmposError
from spacy_cmpos.extensions import Languages
from spacy_cmpos.files import replacing
from spacy_cmpos.tagging import Labels, SomeTagger, Tagger

Self = TypeVar("Self", bound="Component")
BATCH_TOKENS = 3000  # Docs are bulky, and a small batch of them stays in the CPU's cache.
MODEL_FILE = "model.bin"
_DUMMY_TEXT = "x y z "  # What `nlp.initialize()` passes when it is given no examples.


class Component(Pipe, Generic[SomeTagger]):
    tagger_class: ClassVar[type[Tagger]]

    def __init__(self, name: str, lang_attr: str, overwrite: bool) -> None:
        self.name = name
        self.languages = Languages(lang_attr)
        self.overwrite = overwrite

    @cached_property
    def tagger(self) -> SomeTagger:
        """The trained or loaded tagger; failing that, the default one, loaded on first use."""
        return self.default_tagger()

    def default_tagger(self) -> SomeTagger:
        raise NotImplementedError

    def default_labels(self) -> Sequence[str]:
        """spaCy asks for labels even as it loads a trained model, so this must load none."""
        raise NotImplementedError

    def use(self, tagger: SomeTagger) -> None:
        self.tagger = tagger

    def annotate_docs(self, docs: Sequence[Doc]) -> None:
        raise NotImplementedError

    def annotate_posts(self, posts: Sequence[Post]) -> None:
        """What `annotate_docs` does, for callers that need no Doc."""
        raise NotImplementedError

    @property
    def labels(self) -> tuple[str, ...]:
        return tuple(self.tagger.labels if "tagger" in vars(self) else self.default_labels())

    def tag(
        self, sentences: Iterable[Sequence[str]], langs: Iterable[Labels | None] | None = None
    ) -> list[list[str]]:
        """Tag lists of tokens, and build no Doc."""
        return self.tagger.tag(sentences, langs)

    def __call__(self, doc: Doc) -> Doc:
        self.annotate_docs([doc])
        return doc

    def pipe(self, stream: Iterable[Doc], *, batch_size: int = 1000) -> Iterator[Doc]:
        for docs in batched(stream, len, BATCH_TOKENS, batch_size):
            try:
                self.annotate_docs(docs)
            except Exception as error:
                self.get_error_handler()(self.name, self, docs, error)
            else:
                yield from docs

    def training_posts(
        self, get_examples: Callable[[], Iterable[Example]], nlp: Language | None
    ) -> list[Post] | None:
        """The examples' gold annotation, or None for spaCy's dummy example."""
        from spacy_cmpos.corpus.docs import doc_to_sentences

        docs = [example.reference for example in get_examples()]
        if len(docs) == 1 and docs[0].text == _DUMMY_TEXT and not docs[0].has_annotation("TAG"):
            return None
        if nlp and nlp.config["training"]["max_epochs"] == -1:
            raise CmposError(
                f"with max_epochs = -1 spaCy shows {self.name} only 100 examples; set it to 1, "
                f"or list the corpora as sources in [initialize.components.{self.name}]"
            )
        return [post for doc in docs for post in doc_to_sentences(doc, self.languages.name)]

    def to_bytes(self, **_: Any) -> bytes:
        return self.tagger.to_bytes()

    def from_bytes(self: Self, data: bytes, **_: Any) -> Self:
        self.use(self.tagger_class.from_bytes(data, f"the model of {self.name}"))
        return self

    def to_disk(self, path: str | Path, **_: Any) -> None:
        with replacing(Path(path) / MODEL_FILE) as draft:
            draft.write_bytes(self.to_bytes())

    def from_disk(self: Self, path: str | Path, **_: Any) -> Self:
        self.use(self.tagger_class.from_disk(Path(path) / MODEL_FILE))
        return self
