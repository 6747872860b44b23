"""Tag maps: files whose rows are a tag and what it becomes."""

import re
from collections.abc import Iterable, Mapping
from functools import cache
from pathlib import Path

from spacy_cmpos.errors import CmposError, located
from spacy_cmpos.support.files import DATA, read_rows
from spacy_cmpos.text.tags import UPOS

# Of maps that fit equally well, the first is chosen.
BUILT_IN = ("upos", "social", "icon", "icon-coarse", "penn", "brown")
_BROWN_DECORATION = re.compile(r"(?<=.)(\+.*|\*|-(TL|HL|NC))+$")

MapSetting = Mapping[str, str] | str | Path


def read_map(setting: MapSetting) -> dict[str, str]:
    """A map given as a dict, a built-in map's name or a file."""
    if isinstance(setting, Mapping):
        return dict(setting)
    if setting in BUILT_IN:
        return dict(_built_in(setting))
    return _read_file(Path(setting))


def _read_file(path: Path) -> dict[str, str]:
    mapping: dict[str, str] = {}
    for line, cells in read_rows(path):
        if len(cells) != 2:
            raise CmposError(located(path, line, "expected a label and what it becomes"))
        if mapping.setdefault(*cells) != cells[1]:
            raise CmposError(located(path, line, f"{cells[0]} is already mapped"))
    return mapping


@cache
def _built_in(name: str) -> dict[str, str]:
    mapping = _read_file(DATA / "tagmaps" / f"{name}.tsv")
    return _built_in("upos") | mapping if name == "social" else mapping


def _look_up(tag: str, name: str) -> str | None:
    tag = tag.upper()
    if name == "brown":
        tag = "FW" if tag.startswith("FW-") else _BROWN_DECORATION.sub("", tag)
    return _built_in(name).get(tag)


def knows(tag_set: str, tag: str) -> bool:
    return _look_up(tag, tag_set) is not None


def is_known_tag(tag: str) -> bool:
    return any(knows(name, tag) for name in BUILT_IN)


def tag_set_of(tags: Iterable[str]) -> str | None:
    """The built-in tag set that knows the most of the distinct `tags`, if it knows a third."""
    distinct = set(tags)
    known = {name: sum(knows(name, tag) for tag in distinct) for name in BUILT_IN}
    best = max(known, key=known.__getitem__)
    return best if 3 * known[best] >= len(distinct) > 0 else None


def upos_map(tags: Iterable[str], setting: MapSetting | None = None) -> dict[str, str]:
    """The UPOS of each of `tags` that has one, by the given map or the best built-in one."""
    distinct = set(tags)
    if setting is None or (isinstance(setting, str) and setting in BUILT_IN):
        name = setting or tag_set_of(distinct) or "upos"
        found = {tag: _look_up(tag, name) or _look_up(tag, "upos") for tag in distinct}
        return {tag: upos for tag, upos in sorted(found.items()) if upos}
    mapping = read_map(setting)
    for tag, upos in mapping.items():
        if upos not in UPOS:
            raise CmposError(f"the tag map turns {tag} into {upos}, which is not a UPOS tag")
    return {tag: mapping[tag] for tag in sorted(distinct) if tag in mapping}
