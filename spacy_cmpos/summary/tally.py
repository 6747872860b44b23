"""Counting a stream of tagged posts, whole and by group, in bounded memory."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from spacy_cmpos.corpus.post import LABELS, Post
from spacy_cmpos.errors import CmposError
from spacy_cmpos.summary.terms import Term, terms_of
from spacy_cmpos.support.arrays import Array
from spacy_cmpos.text.batch import Batch
from spacy_cmpos.text.columns import START, TEXT

MAX_GROUPS = 1000
MAX_TERMS = 300_000  # In all groups together. Past this, the rarest are forgotten.
EXAMPLES, EXAMPLE_TOKENS = 2, range(7, 22)  # For each main language.

Example = tuple[str, list[int], list[tuple[Any, ...]]]  # As `display.pages.marked_post` takes it.
# It gives the numbers of a batch's posts that are in each group.
Grouping = Callable[[list[Post], Batch], dict[str, list[int]]]


@dataclass
class Tally:
    """The counts for one group of posts."""

    totals: Counter[str] = field(default_factory=Counter)
    main_languages: Counter[str | None] = field(default_factory=Counter)
    word_languages: Counter[str] = field(default_factory=Counter)
    terms: dict[Term, int] = field(default_factory=dict)
    examples: dict[str, list[Example]] = field(default_factory=dict)

    def add(self, other: "Tally") -> None:
        self.totals.update(other.totals)
        self.main_languages.update(other.main_languages)
        self.word_languages.update(other.word_languages)
        terms, count_of = self.terms, self.terms.get
        for term, count in other.terms.items():
            terms[term] = count_of(term, 0) + count
        for language, examples in other.examples.items():
            self.examples[language] = (self.examples.get(language, []) + examples)[:EXAMPLES]


def tally_batch(grouping: Grouping | None, posts: list[Post], batch: Batch) -> dict[Any, Tally]:
    groups: dict[str | None, list[int]] = {None: list(range(len(posts)))}
    groups.update(grouping(posts, batch).items() if grouping else ())
    _check_group_count(groups)
    mixing, terms, sizes = batch.mixing, terms_of(batch), np.diff(batch.post_bounds)
    main, cmi = mixing.main_languages.toarray(), mixing.cmi
    measures = {"posts": np.ones_like(sizes), "tokens": sizes, "cmi": cmi, "mixed_posts": cmi > 0}
    measures |= {"switch_points": mixing.switch_points, "word_pairs": mixing.word_pairs}
    tallies = {}
    for name, numbers in groups.items():
        chosen = np.zeros(len(posts), bool)
        chosen[numbers] = True
        words = zip(mixing.languages, mixing.counts[chosen].sum(axis=0).tolist(), strict=True)
        tallies[name] = tally = Tally(
            Counter({measure: values[chosen].sum().item() for measure, values in measures.items()}),
            Counter(main[chosen].tolist()),
            +Counter(dict(words)),
        )
        used, counts = np.unique(terms.numbers[chosen[terms.posts]], return_counts=True)
        for number, count in zip(used.tolist(), counts.tolist(), strict=True):
            term = terms.distinct[number]
            tally.terms[term] = tally.terms.get(term, 0) + count
        fitting = chosen & np.isin(sizes, EXAMPLE_TOKENS) & (mixing.words > 3)
        tally.examples = _examples(posts, batch, main, np.flatnonzero(fitting), cmi)
    return tallies


def _examples(
    posts: list[Post], batch: Batch, main: Array, numbers: Array, cmi: Array
) -> dict[str, list[Example]]:
    """The first posts of a readable length in each language, mixed ones before the rest."""
    examples: dict[str, list[Example]] = {}
    for number in numbers[np.argsort(cmi[numbers] == 0, kind="stable")].tolist():
        if len(own := examples.setdefault(main[number], [])) < EXAMPLES:
            span = slice(*batch.post_bounds[number : number + 2])
            starts, *columns = (batch[name] for name in (START, TEXT, *LABELS))
            rows = zip(*(values[codes[span]].tolist() for values, codes in columns), strict=True)
            own.append(
                (posts[number].layout()[0], starts.values[starts.codes[span]].tolist(), list(rows))
            )
    return examples


def _check_group_count(groups: dict[Any, Any]) -> None:
    if len(groups) > MAX_GROUPS + 1:
        raise CmposError(f"there are over {MAX_GROUPS:,} groups; choose a column with fewer values")


class Tallies(dict[str | None, Tally]):
    """Each group's tally, and under None that of all posts."""

    forgotten = False  # Whether rare terms were dropped, so that some counts may be a little low.

    def add(self, others: dict[Any, Tally]) -> None:
        for name, tally in others.items():
            self.setdefault(name, Tally()).add(tally)
        _check_group_count(self)
        if sum(len(tally.terms) for tally in self.values()) > MAX_TERMS:
            self._forget_the_rarest()

    def _forget_the_rarest(self) -> None:
        """The largest groups give way, so that a small one keeps its words."""
        room = MAX_TERMS // 2
        for place, tally in enumerate(sorted(self.values(), key=lambda tally: len(tally.terms))):
            share = room // (len(self) - place)
            if len(tally.terms) > share:
                floor = sorted(tally.terms.values(), reverse=True)[share]
                tally.terms = {term: count for term, count in tally.terms.items() if count > floor}
                self.forgotten = True
            room -= len(tally.terms)
