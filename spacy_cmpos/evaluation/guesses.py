"""What a system makes of a gold corpus: a model run on it, or a file tagged already."""

import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from spacy_cmpos.corpus.batches import labelled
from spacy_cmpos.corpus.formats.opening import corpus_files
from spacy_cmpos.corpus.gold import distinct_tags, read_gold, with_upos
from spacy_cmpos.corpus.post import LABELS, Post, ReadOptions
from spacy_cmpos.errors import CmposError, located
from spacy_cmpos.resources.tag_maps import MapSetting
from spacy_cmpos.runtime.pipeline import Pipeline
from spacy_cmpos.support.batching import batched, flatten
from spacy_cmpos.taggers.language import LanguageTagger
from spacy_cmpos.taggers.pos import PosTagger
from spacy_cmpos.taggers.rules.tagger import RuleTagger
from spacy_cmpos.text.columns import LANG
from spacy_cmpos.text.languages import DEFAULT_LANGUAGE_MAP

# Where the language tags that a system saw came from. Of a file, that is not known.
GOLD, PREDICTED, ABSENT, IN_FILE = "gold", "predicted", "absent", "file"


@dataclass(frozen=True)
class Guesses:
    """Each list of posts has the gold corpus's tokens, with the system's labels."""

    tagged: dict[str, list[Post]]  # By condition. Empty for a system that gives no tags.
    languages: list[Post] | None
    tag_set: Sequence[str]
    maps_to_upos: bool
    known: Sequence[bool] | None = None  # Whether it met each token in training.
    language_map: Mapping[str, str] = field(default_factory=lambda: DEFAULT_LANGUAGE_MAP)


def run_model(pipeline: Pipeline, gold: Sequence[Post]) -> Guesses:
    pos_tagger, language_tagger = pipeline.find(PosTagger), pipeline.find(LanguageTagger)
    has_languages = any(any(post.labels(LANG)) for post in gold)
    tagged = {}
    for name, possible in ((GOLD, has_languages), (PREDICTED, language_tagger), (ABSENT, True)):
        if possible:
            posts = [Post(post.tokens, post.langs if name == GOLD else None) for post in gold]
            for group in batched(posts, Post.size):
                labelled(group, pipeline.run(group, LABELS, predict_languages=name == PREDICTED))
            tagged[name] = posts
    hmm_tagger = pos_tagger or language_tagger
    return Guesses(
        tagged if any(post.tags or post.pos for post in tagged[ABSENT]) else {},
        tagged.get(PREDICTED),
        pipeline.tag_set or (RuleTagger.labels if pipeline.find(RuleTagger) else ()),
        not pos_tagger or bool(pos_tagger.tag_map),
        pos_tagger.model.knows(flatten(p.tokens for p in gold)).tolist() if pos_tagger else None,
        hmm_tagger.language_map if hmm_tagger else DEFAULT_LANGUAGE_MAP,
    )


def read_guesses(
    path: Path, gold: Sequence[Post], options: ReadOptions, tag_map: MapSetting | None
) -> Guesses:
    """The file must have the gold tokens, in order. How they are grouped into posts is free."""
    files = {file: read_gold(file, options, need=None) for file in corpus_files(path)}
    with_upos(flatten(files.values()), tag_map)
    rows = (
        (file, post, i) for file in files for post in files[file] for i in range(len(post.tokens))
    )
    posts = [_aligned(post, rows, path) for post in gold]
    for file, post, index in rows:
        fault = f"{post.tokens[index]!r} comes after the gold corpus's last token"
        raise CmposError(located(file, post.line_of(index), fault))
    tags = distinct_tags(posts)
    return Guesses(
        {IN_FILE: posts} if tags or any(any(post.pos or ()) for post in posts) else {},
        posts if any(any(post.labels(LANG)) for post in posts) else None,
        sorted(tags),
        any(any(post.pos or ()) for post in posts),
    )


def _aligned(gold: Post, rows: Iterator[tuple[Path, Post, int]], path: Path) -> Post:
    labels = []
    for place, token in enumerate(gold.tokens):
        wanted = f"{token!r}, at line {gold.line_of(place)}"
        if not (row := next(rows, None)):
            raise CmposError(f"{path} ends too soon: the gold corpus goes on with {wanted}")
        file, post, index = row
        if post.tokens[index] != token and _comparable(post.tokens[index]) != _comparable(token):
            fault = f"the token is {post.tokens[index]!r}, where the gold corpus has {wanted}"
            raise CmposError(located(file, post.line_of(index), fault))
        labels.append([post.labels(name)[index] for name in LABELS])
    langs, tags, pos = map(list, zip(*labels, strict=True))
    return replace(gold, langs=langs, tags=tags, pos=pos)


def _comparable(token: str) -> str:
    """CoNLL-U composes characters, and writes an empty token as "_"."""
    return unicodedata.normalize("NFC", token.strip()) or "_"
