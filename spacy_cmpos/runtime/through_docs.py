"""Running a spaCy pipeline that has a tokenizer or components of its own, and so needs Docs."""

from collections.abc import Collection, Sequence

from spacy.language import Language
from spacy.tokens import Doc

from spacy_cmpos.components.base import Component
from spacy_cmpos.components.one_pass import sharing_a_batch
from spacy_cmpos.corpus.batches import batch_of
from spacy_cmpos.corpus.docs import matching_tokens, to_docs
from spacy_cmpos.corpus.post import Post
from spacy_cmpos.documents.doc_batch import DocBatch, extensions_for
from spacy_cmpos.text.batch import Batch
from spacy_cmpos.text.columns import COLUMNS, LANG, NORM, START
from spacy_cmpos.text.tokens import without_surrogates


class DocRunner:
    def __init__(self, nlp: Language) -> None:
        self.nlp = nlp
        self.ours = [pipe for _, pipe in nlp.pipeline if isinstance(pipe, Component)]
        self.taggers = [component.tagger for component in self.ours]
        self.lang_attr = self.ours[0].lang_attr if self.ours else LANG

    @property
    def needs_docs(self) -> bool:
        """Taggers by themselves never overwrite the languages that they are given."""
        overwrites = any(LANG in pipe.writes and pipe.overwrite for pipe in self.ours)
        return overwrites or sharing_a_batch(self.nlp) is None

    @property
    def spacy_tags(self) -> Sequence[str]:
        """The labels of spaCy's own tagger, if the pipeline has one."""
        names = [name for name in self.nlp.pipe_names if self.nlp.pipe_factories[name] == "tagger"]
        return self.nlp.pipe_labels[names[-1]] if names else ()

    def run(
        self, posts: Sequence[Post], columns: Collection[str], predict_languages: bool
    ) -> Batch:
        if not posts:
            return batch_of(posts)
        names = [name for name in COLUMNS if name in columns and COLUMNS[name].in_docs]
        if not any(NORM in component.writes for component in self.ours):
            names = [name for name in names if name != NORM]  # spaCy's own is just lower case.
        for component in self.ours:
            component.also_write(names)
        skipped = [pipe.name for pipe in self.ours if LANG in pipe.writes and not predict_languages]
        with self.nlp.memory_zone():
            docs = list(self.nlp.pipe(map(self._input, posts), disable=skipped))
            tagged = DocBatch(docs, extensions_for([LANG, *names], lang=self.lang_attr), names)
            for post, doc in zip(posts, docs, strict=True):
                if post.is_raw:
                    kept = [token for token in doc if not token.is_space]
                    post.tokens, post.starts = [t.text for t in kept], [t.idx for t in kept]
        batch = batch_of(posts)
        places = matching_tokens(batch, batch[START].toarray(), tagged.batch, tagged.starts())
        for name, column in tagged.batch.columns.items():
            batch.columns[name] = column.at(places, COLUMNS[name].blank)
        return batch

    def _input(self, post: Post) -> str | Doc:
        if post.is_raw:
            return without_surrogates(post.text or "")
        return to_docs([post], batch_of([post], [LANG]), self.nlp.vocab, self.lang_attr)[0]
