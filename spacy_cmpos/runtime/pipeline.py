"""A model as the command line, Spark and evaluation run it: posts go in, and columns come out."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any, TypeVar

from spacy_cmpos.corpus.batches import Posts, as_posts, batch_of, labelled
from spacy_cmpos.corpus.gold import with_upos
from spacy_cmpos.corpus.post import LABELS, Post
from spacy_cmpos.errors import CmposError
from spacy_cmpos.taggers.base import StoredTagger, Tagger
from spacy_cmpos.taggers.bundled import bundled
from spacy_cmpos.taggers.language import LanguageTagger
from spacy_cmpos.taggers.normalizer import Normalizer
from spacy_cmpos.taggers.pos import PosTagger
from spacy_cmpos.text.batch import Batch
from spacy_cmpos.text.columns import CONFIDENCE, LANG, NORM, POS, output_columns
from spacy_cmpos.text.languages import language_list

Kind = TypeVar("Kind", bound=Tagger)


class Pipeline:
    """Taggers that run one after another on the same batch."""

    def __init__(self, *taggers: Tagger | None) -> None:
        self.taggers = [tagger for tagger in taggers if tagger]

    def find(self, kind: type[Kind]) -> Kind | None:
        """The last tagger of this kind."""
        return next((tagger for tagger in self.taggers[::-1] if isinstance(tagger, kind)), None)

    @property
    def tag_set(self) -> Sequence[str]:
        """The tags that it has learnt, if any."""
        tagger = self.find(PosTagger)
        return tagger.labels if tagger else ()

    def run(self, posts: Posts, columns: Collection[str], predict_languages: bool = True) -> Batch:
        """Cut the raw posts into tokens, fill in missing languages, and add the `columns`."""
        batch = self._tagged(posts, columns, predict_languages)
        if NORM in columns and NORM not in batch.columns:
            Normalizer().annotate(batch)
        return batch

    def complete(self, posts: list[Post], columns: Collection[str]) -> Batch:
        """Like `run`, but the tags that posts have are kept."""
        if not any(post.tags or post.pos for post in posts):
            return self.run(posts, columns)
        untagged = [post for post in with_upos(posts) if not any(post.pos or ())]
        labelled(untagged, self.run(untagged, [POS]))
        batch = batch_of(posts, list(LABELS))
        if language_tagger := self.find(LanguageTagger):
            language_tagger.annotate(batch)
        Normalizer().annotate(batch)
        return batch

    def _tagged(self, posts: Posts, columns: Collection[str], predict_languages: bool) -> Batch:
        batch = batch_of(posts, [LANG])
        batch.wanted = columns
        for tagger in self.taggers:
            if isinstance(tagger, StoredTagger) and (predict_languages or LANG not in tagger.adds):
                tagger.annotate(batch)
        return batch


@dataclass(frozen=True)
class ModelChoice:
    """A model by name, with the settings that the command line and Spark offer."""

    model: str = "default"
    lexicon: Path | None = None
    languages: tuple[str, ...] | None = None
    columns: tuple[str, ...] = output_columns()
    keep_tags: bool = False  # Whether posts that come tagged are left as they are.

    @classmethod
    def of(
        cls,
        model: str | Path,
        lexicon: str | Path | None,
        languages: str | Sequence[str] | None,
        columns: tuple[str, ...] = output_columns(),
    ) -> "ModelChoice":
        """From the settings as users give them. `languages` may be a string such as "hi,bn"."""
        return cls(
            str(model), Path(lexicon) if lexicon else None, language_list(languages), columns
        )

    def load(self) -> Pipeline:
        if self.model == "default":  # This way imports no spaCy, which takes most of a second.
            pos_tagger = bundled(PosTagger)
            pipeline = Pipeline(
                bundled(LanguageTagger).narrowed(self.languages),
                pos_tagger.with_lexicon_file(self.lexicon) if self.lexicon else pos_tagger,
            )
        else:
            from spacy_cmpos.components.pipelines import load_pipeline

            pipeline = pipeline_of(load_pipeline(self.model, self.languages, self.lexicon))
        if CONFIDENCE in self.columns and not pipeline.find(PosTagger):
            raise CmposError("confidence needs a model with cm_hmm_tagger, and this one has none")
        return pipeline


@lru_cache(maxsize=4)
def shared_pipeline(choice: ModelChoice) -> Pipeline:
    """The chosen model, loaded once in each process."""
    return choice.load()


def pipeline_of(nlp: Any) -> Pipeline:
    """A spaCy pipeline's taggers by themselves, unless something in it needs Docs."""
    from spacy_cmpos.runtime.through_docs import DocRunner

    runner = DocRunner(nlp)
    return _DocPipeline(runner) if runner.needs_docs else Pipeline(*runner.taggers)


class _DocPipeline(Pipeline):
    def __init__(self, runner: Any) -> None:
        super().__init__(*runner.taggers)
        self.runner = runner

    @property
    def tag_set(self) -> Sequence[str]:
        return super().tag_set or self.runner.spacy_tags

    def _tagged(self, posts: Posts, columns: Collection[str], predict_languages: bool) -> Batch:
        return self.runner.run(as_posts(posts), columns, predict_languages)
