"""The list of corpora to train on, as `--sources` and `[initialize]` both give it."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import srsly

from spacy_cmpos.corpus.gold import distinct_tags, read_gold
from spacy_cmpos.corpus.post import Post, ReadOptions
from spacy_cmpos.errors import CmposError
from spacy_cmpos.resources.lexicon import Entry, read_dictionary
from spacy_cmpos.resources.tag_maps import BUILT_IN, read_map, upos_map
from spacy_cmpos.support.files import read_lines

MAX_WEIGHT = 100
_READING_KEYS = {"format": str, "columns": str, "encoding": str, "xpos": bool}
_KEYS: dict[str, Any] = {
    "path": str | Path,
    "weight": int | float,
    "auxiliary": bool,
    "tag_map": str | Path | Mapping,
    **_READING_KEYS,
}

SourceSetting = str | Path | Mapping[str, Any]


@dataclass(frozen=True)
class Source:
    posts: list[Post]
    weight: float = 1.0
    auxiliary: bool = False
    word_list: bool = False


def read_source(setting: SourceSetting, options: ReadOptions, need: str | None = None) -> Source:
    """Read a corpus given as a path, or as a dict with a path and settings of its own."""
    spec = _checked(setting)
    path = Path(spec["path"])
    word_list = spec.get("format") == "lexicon"
    if word_list:
        posts = lexicon_posts(read_dictionary(path))
    else:
        own = {key: spec[key] for key in _READING_KEYS if key in spec}
        posts = read_gold(path, replace(options, **own), need)
    if "tag_map" in spec:
        posts = retagged(posts, spec["tag_map"])
    return Source(posts, spec.get("weight", 1.0), spec.get("auxiliary", False), word_list)


def lexicon_posts(entries: list[Entry]) -> list[Post]:
    return [Post([word], [language], [tags[0]]) for word, tags, language in entries]


def retagged(posts: list[Post], tag_map: Any) -> list[Post]:
    """A built-in map leads to UPOS. Any other changes the tags that it lists, and "_" drops one."""
    mapping: Mapping[Any, str | None]
    if tag_map in BUILT_IN:
        tags = distinct_tags(posts)
        mapping = dict.fromkeys(tags) | upos_map(tags, tag_map)
    else:
        mapping = {old: None if new == "_" else new for old, new in read_map(tag_map).items()}
    return [
        replace(post, tags=post.tags and [mapping.get(tag, tag) for tag in post.tags], pos=None)
        for post in posts
    ]


def _checked(setting: Any) -> Mapping[str, Any]:
    spec = setting if isinstance(setting, Mapping) else {"path": setting}
    for key, value in {"path": None, **spec}.items():
        if key not in _KEYS:
            raise CmposError(f"a source has no setting {key!r}; it takes {', '.join(_KEYS)}")
        if not isinstance(value, _KEYS[key]):
            raise CmposError(f"a source's {key} cannot be {value!r}")
    weight = spec.get("weight", 1)
    if not 0 < weight <= MAX_WEIGHT:
        raise CmposError(f"{spec['path']}: its weight must be above 0 and at most {MAX_WEIGHT}")
    return spec


def read_source_list(path: Path) -> list[SourceSetting]:
    """A YAML or JSON list of sources, whose paths are relative to the file."""
    text = "".join(read_lines(path))
    try:
        settings = srsly.yaml_loads(text)
        if not isinstance(settings, list) or not settings:
            raise CmposError("expected a list of sources")
        specs = [dict(_checked(setting)) for setting in settings]
    except ValueError as error:
        raise CmposError(f"{path}: {' '.join(str(error).split())}") from None
    for spec in specs:
        spec["path"] = path.parent / spec["path"]
        if isinstance(spec.get("tag_map"), str) and spec["tag_map"] not in BUILT_IN:
            spec["tag_map"] = path.parent / spec["tag_map"]
    return list(specs)
