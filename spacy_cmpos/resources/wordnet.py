"""WordNet as a table from each word form to its classes and how common each is."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from spacy_cmpos.errors import CmposError, located
from spacy_cmpos.support.files import DATA, read_lines
from spacy_cmpos.support.storage import State, require, unpacking

TABLE_FILE = DATA / "wordnet.bin"
PARTS = ("noun", "verb", "adj", "adv")
NOUN, VERB, ADJECTIVE, ADVERB = range(4)
SENSE_TYPES = {"1": NOUN, "2": VERB, "3": ADJECTIVE, "4": ADVERB, "5": ADJECTIVE}
BASE_FORM, S_FORM, PAST_FORM, ING_FORM, DEGREE_FORM = range(5)
COMMON, ALSO_A_NAME, ONLY_A_NAME = range(3)


class Senses(NamedTuple):
    """A class's weight is its number of senses plus their count in WordNet's tagged texts."""

    noun: int
    verb: int
    adjective: int
    adverb: int
    headword: int  # A bit for each class under which the form itself is listed.
    inflection: int
    name: int


@dataclass(frozen=True, eq=False)
class WordNet:
    rows: dict[str, int]  # Each form's place in `senses`, which many forms share.
    senses: list[Senses]

    def get(self, word: str) -> Senses | None:
        row = self.rows.get(word)
        return None if row is None else self.senses[row]

    def descriptions(self) -> dict[str, tuple[str, str]]:
        """Each form's main class and all its classes, as feature values."""
        described = list(map(_describe, self.senses))
        return {word: described[row] for word, row in self.rows.items()}

    def to_state(self) -> State:
        rows = np.array(list(self.rows.values()), "<u4").tobytes()
        return {"words": "\n".join(self.rows), "rows": rows, "senses": self.senses}

    @classmethod
    def from_state(cls, state: State) -> "WordNet":
        rows = np.frombuffer(state["rows"], "<u4")
        senses = [Senses(*map(int, row)) for row in state["senses"]]
        require(rows.max(initial=0) < len(senses), "a word points to no senses")
        require(all(min(row) >= 0 and any(row[:4]) for row in senses), "a word has no class")
        return cls(dict(zip(state["words"].split("\n"), rows.tolist(), strict=True)), senses)


def _describe(senses: Senses) -> tuple[str, str]:
    weights = senses[:4]
    main = weights.index(max(weights))
    shares = [0 if not weight else 1 + int(2.99 * weight / sum(weights)) for weight in weights]
    name = senses.name == ONLY_A_NAME and main == NOUN
    inflection = senses.inflection if main == VERB else 0
    return (
        f"{main} {inflection} {name} {shares[main] == 3}",
        f"{shares} {senses.inflection} {senses.name}",
    )


@cache
def built_in_wordnet() -> WordNet:
    with unpacking(TABLE_FILE.read_bytes(), TABLE_FILE) as state:
        return WordNet.from_state(state)


def read_wordnet(folder: Path) -> WordNet:
    """Build the table from a WordNet `dict` folder."""
    if not (folder / "index.noun").is_file():
        raise CmposError(f"{folder} is not a WordNet dict folder: it has no index.noun")
    counts: Counter[tuple[str, int]] = Counter()
    for key, _, count, *_ in _records(folder / "cntlist.rev", 3):
        lemma, _, sense = key.partition("%")
        counts[lemma, SENSE_TYPES[sense[0]]] += int(count)
    table: dict[str, list[int]] = defaultdict(lambda: [0] * len(Senses._fields))
    for part, name in enumerate(PARTS):
        irregular = defaultdict(list)
        for form, *lemmas in _records(folder / f"{name}.exc", 2):
            for lemma in lemmas:
                irregular[lemma].append(form)
        for lemma, _, sense_count, *_ in _records(folder / f"index.{name}", 3):
            if "_" in lemma:
                continue
            weight = int(sense_count) + counts[lemma, part]
            table[lemma][part] += weight
            table[lemma][4] |= 1 << part
            for form, inflection, share in _inflections(lemma, part, irregular[lemma]):
                table[form][part] += max(1, round(weight * share))
                table[form][5] = inflection
    for lemma, name_status in _names(folder / "data.noun").items():
        if lemma in table:
            table[lemma][6] = name_status
    senses = sorted({Senses(*row) for row in table.values()})
    rows = {row: place for place, row in enumerate(senses)}
    return WordNet({word: rows[Senses(*table[word])] for word in sorted(table)}, senses)


def _records(path: Path, fields: int) -> Iterator[list[str]]:
    for number, line in enumerate(read_lines(path), 1):
        if line.strip() and not line.startswith(" "):  # The licence is indented.
            record = line.split()
            if len(record) < fields:
                raise CmposError(located(path, number, f"expected at least {fields} fields"))
            yield record


def _inflections(lemma: str, part: int, irregular: list[str]) -> Iterator[tuple[str, int, float]]:
    """WordNet's rules of detachment run backwards, with each form's share of the lemma's use."""
    stem = lemma.removesuffix("e")
    for form in irregular:
        if part == VERB:
            ending = ING_FORM if form.endswith("ing") else S_FORM if form[-1] == "s" else PAST_FORM
        else:
            ending = S_FORM if part == NOUN else DEGREE_FORM
        if form != lemma and "_" not in form:
            yield form, ending, 0.5
    if len(lemma) < 2 or not lemma.isalpha():
        return
    if part in (NOUN, VERB):
        if lemma.endswith(("s", "x", "z", "ch", "sh")) or (part == VERB and lemma[-1] == "o"):
            plural = lemma + "es"
        elif lemma[-1] == "y" and lemma[-2] not in "aeiou":
            plural = lemma[:-1] + "ies"
        else:
            plural = lemma.removesuffix("man") + "men" if lemma.endswith("man") else lemma + "s"
        yield plural, S_FORM, 0.4 if part == NOUN else 0.1
    if part == VERB:
        yield stem + "ed", PAST_FORM, 0 if irregular else 0.5  # "seed" is not the past of "see".
        doubled = any(form.endswith("ing") for form in irregular)
        if not doubled:
            yield (lemma if lemma.endswith("ee") or lemma == "be" else stem) + "ing", ING_FORM, 0.3
    if part == ADJECTIVE and len(lemma) <= 7 and not irregular:
        yield stem + "er", DEGREE_FORM, 0.05
        yield stem + "est", DEGREE_FORM, 0.05


def _names(path: Path) -> dict[str, int]:
    """The nouns that WordNet capitalises in some or all of their senses."""
    cases = defaultdict(set)
    for _, _, _, size, *rest in _records(path, 6):
        for word in rest[: 2 * int(size, 16) : 2]:
            cases[word.lower()].add(word[0].isupper())
    return {
        word: ALSO_A_NAME if False in seen else ONLY_A_NAME
        for word, seen in cases.items()
        if True in seen
    }
