"""A model as the command line, Spark and evaluation run it: posts go in, and columns come out."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any, TypeVar

from spacy_cmpos.corpus.batches import batch_of
from spacy_cmpos.corpus.post import Post
from spacy_cmpos.errors import CmposError
from spacy_cmpos.taggers.base import Tagger
from spacy_cmpos.taggers.bundled import bundled
from spacy_cmpos.taggers.language import LanguageTagger
from spacy_cmpos.taggers.pos import PosTagger
from spacy_cmpos.text.batch import Batch
from spacy_cmpos.text.columns import CONFIDENCE, LANG, output_columns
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

    def run(
        self, posts: Sequence[Post], columns: Collection[str], predict_languages: bool = True
    ) -> Batch:
        """Cut the raw posts into tokens, fill in missing languages, and add the `columns`."""
        batch = batch_of(posts, [LANG])
        batch.wanted = columns
        for tagger in self.taggers:
            if predict_languages or LANG not in tagger.adds:
                tagger.annotate(batch)
        return batch


@dataclass(frozen=True)
class ModelChoice:
    """A model by name, with the settings that the command line and Spark offer."""

    model: str = "default"
    lexicon: Path | None = None
    languages: tuple[str, ...] | None = None
    columns: tuple[str, ...] = output_columns()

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

    def run(
        self, posts: Sequence[Post], columns: Collection[str], predict_languages: bool = True
    ) -> Batch:
        return self.runner.run(posts, columns, predict_languages)
