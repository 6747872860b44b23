"""What the components share: a tagger, and the way from Docs to it and back."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any, ClassVar, Generic, TypeVar

from spacy.language import Language
from spacy.pipeline import Pipe
from spacy.tokens import Doc
from spacy.training import Example
from spacy.util import load_config

from spacy_cmpos.corpus.docs import doc_to_sentences
from spacy_cmpos.corpus.post import Post
from spacy_cmpos.documents.doc_batch import DocBatch, extensions_for
from spacy_cmpos.errors import CmposError
from spacy_cmpos.support.batching import batched
from spacy_cmpos.support.replacing import replacing
from spacy_cmpos.taggers.base import Labels, SomeTagger, StoredTagger
from spacy_cmpos.text.columns import LANG

Self = TypeVar("Self", bound="StoredComponent")
BATCH_TOKENS = 3000  # Docs are bulky, and a small batch of them stays in the CPU's cache.
MODEL_FILE = "model.bin"
_DUMMY_TEXT = "x y z "  # What `nlp.initialize()` passes when it is given no examples.


class Component(Pipe):
    """It gives its `tagger` the columns `reads` of some Docs, and writes back those in `writes`."""

    tagger: Any
    reads: Sequence[str]
    writes: Sequence[str]

    def __init__(self, name: str, lang_attr: str, overwrite: bool) -> None:
        self.name = name
        self.lang_attr = lang_attr
        self.overwrite = overwrite
        self.extensions = extensions_for([LANG, *self.writes], lang=lang_attr)

    def also_write(self, names: Sequence[str]) -> None:
        """Write those of these columns too that the tagger adds on request."""
        self.writes = [name for name in self.tagger.adds if name in {*self.writes, *names}]
        self.extensions = extensions_for([LANG, *self.writes], lang=self.lang_attr)

    def read(self, docs: Sequence[Doc]) -> DocBatch:
        """Labels that are not to be overwritten are read too, so that the rest can fit them."""
        names = self.reads if self.overwrite else [*self.reads, *self.writes]
        doc_batch = DocBatch(docs, self.extensions, names)
        doc_batch.batch.wanted = self.writes
        return doc_batch

    def annotate(self, docs: Sequence[Doc]) -> None:
        doc_batch = self.read(docs)
        self.tagger.annotate(doc_batch.batch)
        doc_batch.write(self.writes, self.overwrite)

    def __call__(self, doc: Doc) -> Doc:
        self.annotate([doc])
        return doc

    def pipe(self, stream: Iterable[Doc], *, batch_size: int = 1000) -> Iterator[Doc]:
        for docs in batched(stream, len, BATCH_TOKENS, batch_size):
            try:
                self.annotate(docs)
            except Exception as error:
                self.get_error_handler()(self.name, self, docs, error)
            else:
                yield from docs


class StoredComponent(Generic[SomeTagger], Component):
    """A component whose tagger is saved with the pipeline.

    Generic comes first, since before spaCy 3.8.7 Pipe keeps later bases from being set up.
    """

    tagger_class: ClassVar[type[StoredTagger]]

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

    def restore(self, tagger: SomeTagger, saved: Mapping[str, Any] | None) -> None:
        """Use a saved tagger. Settings that differ from the `saved` ones, if known, override it."""
        self.use(tagger)

    @property
    def labels(self) -> tuple[str, ...]:
        return tuple(self.tagger.labels if "tagger" in vars(self) else self.default_labels())

    def tag(
        self, sentences: Iterable[Sequence[str]], langs: Iterable[Labels | None] | None = None
    ) -> list[list[str]]:
        """Tag lists of tokens, and build no Doc."""
        return self.tagger.tag(sentences, langs)

    def training_posts(
        self, get_examples: Callable[[], Iterable[Example]], nlp: Language | None
    ) -> list[Post] | None:
        """The examples' gold annotation, or None for spaCy's dummy example."""
        docs = [example.reference for example in get_examples()]
        if len(docs) == 1 and docs[0].text == _DUMMY_TEXT and not docs[0].has_annotation("TAG"):
            return None
        if nlp and nlp.config["training"]["max_epochs"] == -1:
            raise CmposError(
                f"with max_epochs = -1 spaCy shows {self.name} only 100 examples; set it to 1, "
                f"or list the corpora as sources in [initialize.components.{self.name}]"
            )
        return [post for doc in docs for post in doc_to_sentences(doc, self.lang_attr)]

    def to_bytes(self, **_: Any) -> bytes:
        return self.tagger.to_bytes()

    def from_bytes(self: Self, data: bytes, **_: Any) -> Self:
        self.restore(self.tagger_class.from_bytes(data, f"the model of {self.name}"), None)
        return self

    def to_disk(self, path: str | Path, **_: Any) -> None:
        with replacing(Path(path) / MODEL_FILE) as draft:
            draft.write_bytes(self.to_bytes())

    def from_disk(self: Self, path: str | Path, **_: Any) -> Self:
        config = Path(path).parent / "config.cfg"
        saved = load_config(config, interpolate=True)["components"] if config.is_file() else {}
        self.restore(self.tagger_class.from_disk(Path(path) / MODEL_FILE), saved.get(self.name))
        return self
