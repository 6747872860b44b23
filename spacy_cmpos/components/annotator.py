"""Running a pipeline over posts, with no Docs where it can be helped."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path
from typing import Any

from spacy.language import Language

from spacy_cmpos.components.base import Component
from spacy_cmpos.components.pipelines import load_pipeline
from spacy_cmpos.components.tokenizer import SocialTokenizer
from spacy_cmpos.corpus.docs import doc_to_post, post_to_doc
from spacy_cmpos.corpus.post import Post
from spacy_cmpos.errors import CmposError
from spacy_cmpos.extensions import CONFIDENCE, LANG, Extension
from spacy_cmpos.tagging import SPACE_POS, SPACE_TAG
from spacy_cmpos.text.tokens import without_surrogates


@dataclass(frozen=True)
class ModelChoice:
    """A pipeline by name, with the settings that the command line and Spark offer."""

    model: str = "default"
    lexicon: Path | None = None
    languages: tuple[str, ...] | None = None
    confidence: bool = False

    def load(self) -> "Annotator":
        annotator = Annotator(load_pipeline(self.model))
        if self.lexicon:
            annotator.require("cm_hmm_tagger", "a lexicon").add_lexicon(self.lexicon)
        if self.confidence:
            annotator.require("cm_hmm_tagger", "confidence").confidence = Extension(CONFIDENCE)
        if self.languages and not annotator.find("cm_lang_tagger"):
            annotator.nlp.add_pipe("cm_lang_tagger", first=True)
        if self.languages:
            component = annotator.find("cm_lang_tagger")
            component.tagger = component.tagger.narrowed(self.languages)
        return annotator


class Annotator:
    def __init__(self, nlp: Language) -> None:
        self.nlp = nlp

    def find(self, factory: str) -> Any:
        """The last component that `factory` made, or None."""
        names = [name for name in self.nlp.pipe_names if self.nlp.pipe_factories[name] == factory]
        return self.nlp.get_pipe(names[-1]) if names else None

    def require(self, factory: str, purpose: str) -> Any:
        if component := self.find(factory):
            return component
        raise CmposError(f"{purpose} needs a model with {factory}, and this one has none")

    def annotate(self, posts: Sequence[Post], predict_languages: bool = True) -> None:
        """Tokenize the posts that are raw, fill in missing languages, and replace the tags."""
        lang_tagger = self.find("cm_lang_tagger")
        skipped = None if predict_languages else lang_tagger
        pipes: list[tuple[str, Any]] = [
            pair for pair in self.nlp.pipeline if pair[1] is not skipped
        ]
        ours = [pipe for _, pipe in pipes if isinstance(pipe, Component)]
        pos_taggers = sum(pipe is not lang_tagger for pipe in ours)
        social = isinstance(self.nlp.tokenizer, SocialTokenizer)
        if not (social and len(ours) == len(pipes) and pos_taggers <= 1):
            self._annotate_docs(posts, ours[0].languages.name if ours else LANG, skipped)
            return
        for post in posts:
            post.tokenize()
        for component in ours:
            component.annotate_posts(posts)

    def _annotate_docs(self, posts: Sequence[Post], lang_attr: str, skipped: Any) -> None:
        with self.nlp.memory_zone():
            inputs = (
                without_surrogates(post.text or "")
                if post.words is None
                else post_to_doc(replace(post, tags=None, pos=None), self.nlp.vocab, lang_attr)
                for post in posts
            )
            docs = self.nlp.pipe(inputs, disable=[skipped.name] if skipped else [])
            for post, doc in zip(posts, docs, strict=True):
                _copy_labels(doc_to_post(doc, lang_attr), post)


@lru_cache(maxsize=4)
def shared_annotator(choice: ModelChoice) -> Annotator:
    """The chosen pipeline, loaded once in each process."""
    return choice.load()


def _copy_labels(tagged: Post, post: Post) -> None:
    """Match words by offset: a Doc has no token for an empty word."""
    if post.words is None:
        post.words, post.starts = tagged.words, tagged.starts
    places = {start: place for place, start in enumerate(tagged.layout()[1])}
    found = [places.get(start) for start in post.layout()[1]]
    blanks = {"langs": "univ", "tags": SPACE_TAG, "pos": SPACE_POS, "confidence": 1.0}
    for name, blank in blanks.items():
        if values := getattr(tagged, name):
            setattr(post, name, [blank if at is None else values[at] for at in found])
