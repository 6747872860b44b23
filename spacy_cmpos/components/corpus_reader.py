"""`spacy_cmpos.Corpus.v1`: any corpus format for `spacy train`, with its language tags."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

from spacy.language import Language
from spacy.training import Example

from spacy_cmpos.corpus.docs import post_to_doc
from spacy_cmpos.corpus.gold import read_gold, with_upos
from spacy_cmpos.corpus.post import Post, Reading
from spacy_cmpos.errors import CmposError


@dataclass
class CorpusReader:
    """Tokens are always gold. With `gold_languages` the pipeline is also shown the languages."""

    path: Path | None
    reading: Reading
    gold_languages: bool
    lang_attr: str

    @cached_property
    def posts(self) -> list[Post]:
        if self.path is None:
            raise CmposError("the corpus has no path; set --paths.train and --paths.dev")
        return with_upos(read_gold(Path(self.path), self.reading))

    def __call__(self, nlp: Language) -> Iterator[Example]:
        for post in self.posts:
            shown = replace(
                post, tags=None, pos=None, langs=post.langs if self.gold_languages else None
            )
            predicted, reference = (
                post_to_doc(p, nlp.vocab, self.lang_attr) for p in (shown, post)
            )
            if len(reference):
                yield Example(predicted, reference)
