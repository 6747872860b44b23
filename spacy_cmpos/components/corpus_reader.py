"""`spacy_cmpos.Corpus.v1`: any corpus format for `spacy train`, with its language tags."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

from spacy.language import Language
from spacy.training import Example

from spacy_cmpos.corpus.docs import labelled_docs
from spacy_cmpos.corpus.gold import read_gold, with_upos
from spacy_cmpos.corpus.post import Post, ReadOptions
from spacy_cmpos.errors import CmposError


@dataclass
class CorpusReader:
    """Tokens are always gold. With `gold_languages` the pipeline is also shown the languages."""

    path: Path | None
    options: ReadOptions
    gold_languages: bool
    lang_attr: str

    @cached_property
    def posts(self) -> list[Post]:
        if self.path is None:
            raise CmposError("the corpus has no path; set --paths.train and --paths.dev")
        return with_upos(read_gold(Path(self.path), self.options, need=None))

    def __call__(self, nlp: Language) -> Iterator[Example]:
        shown = [
            replace(post, tags=None, pos=None, langs=post.langs if self.gold_languages else None)
            for post in self.posts
        ]
        docs = (labelled_docs(posts, nlp.vocab, self.lang_attr) for posts in (shown, self.posts))
        for predicted, reference in zip(*docs, strict=True):
            if len(reference):
                yield Example(predicted, reference)
