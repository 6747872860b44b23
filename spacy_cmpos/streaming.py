"""Tagging a stream of posts of any length, in order, in one process or several."""

import gc
import signal
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from dataclasses import replace
from functools import partial
from itertools import chain, starmap
from operator import attrgetter
from typing import TypeVar

from tqdm import tqdm

from spacy_cmpos.batching import BATCH_TOKENS, batched
from spacy_cmpos.components.annotator import ModelChoice, shared_annotator
from spacy_cmpos.corpus.checks import fingerprint
from spacy_cmpos.corpus.output import Writer
from spacy_cmpos.corpus.post import Post
from spacy_cmpos.errors import CmposError

Result = TypeVar("Result")
_VALUES = attrgetter(*Post.__dataclass_fields__)
BATCH_POSTS = 1000
DOUBT_PADDING = 3  # Imagined sure words, so that one odd word alone is not the most doubtful post.


def tagged(posts: Iterator[Post], choice: ModelChoice, format: str, jobs: int) -> Iterator[bytes]:
    """The pieces of the output file."""
    first = next(posts, None)
    writer = Writer.starting_with(format, first)
    stream = chain([first] if first else [], posts)
    return writer.whole(_map_batches(stream, choice, writer.render, jobs))


def doubtful(
    posts: Iterator[Post], choice: ModelChoice, format: str, jobs: int, count: int
) -> Iterator[bytes]:
    """The same for the `count` most doubtful posts, the worst first and none twice."""
    worst: list[tuple[float, str, Post]] = []
    for found in _map_batches(posts, choice, partial(_rank, count), jobs):
        worst = _least(count, worst + found)
    chosen = [replace(post, blank_lines=(0, 1)) for *_, post in worst]
    writer = Writer.starting_with(format, chosen[0] if chosen else None)
    return writer.whole([writer.render(chosen)])


def _rank(count: int, posts: list[Post]) -> list[tuple[float, str, Post]]:
    """Posts by their expected share of wrong tags, negated."""
    ranked = [
        ((sum(sure) - len(sure)) / (len(sure) + DOUBT_PADDING), fingerprint(post), post)
        for post in posts
        if (sure := post.confidence)
    ]
    return _least(count, ranked)


def _least(count: int, ranked: list[tuple[float, str, Post]]) -> list[tuple[float, str, Post]]:
    distinct: dict[str, tuple[float, str, Post]] = {}
    for item in sorted(ranked, key=lambda item: item[:2]):
        distinct.setdefault(item[1], item)
    return list(distinct.values())[:count]


def _work(choice: ModelChoice, finish: Callable[[list[Post]], Result], posts: list[Post]) -> Result:
    shared_annotator(choice).annotate(posts)
    return finish(posts)


def _map_batches(
    posts: Iterable[Post], choice: ModelChoice, finish: Callable[[list[Post]], Result], jobs: int
) -> Iterator[Result]:
    # A bad model fails here, before any output, and forked workers start with it ready.
    shared_annotator(choice).annotate([Post(text="warm up")])
    gc.freeze()  # Or every full collection would walk through all of spaCy again.
    gc.set_threshold(20 * BATCH_POSTS)  # A batch is freed whole, and has no cycles to look for.
    batches = _with_progress(batched(posts, Post.size, BATCH_TOKENS, BATCH_POSTS))
    work = partial(_work, choice, finish)
    return map(work, batches) if jobs == 1 else _map_in_processes(work, batches, jobs)


def _with_progress(batches: Iterable[list[Post]]) -> Iterator[list[Post]]:
    with tqdm(desc="Tagging", unit=" posts", unit_scale=True, disable=None, delay=1) as progress:
        for batch in batches:
            yield batch
            progress.update(len(batch))


def _leave_signals_to_the_parent() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)


def _on_values(work: Callable[[list[Post]], Result], rows: list[tuple]) -> Result:
    """Posts cross to a worker as tuples, which pickle several times as fast."""
    return work(list(starmap(Post, rows)))


def _map_in_processes(
    work: Callable[[list[Post]], Result], batches: Iterable[list[Post]], jobs: int
) -> Iterator[Result]:
    """Only a few batches are in flight, where `Executor.map` would read the whole input."""
    pending: deque[Future[Result]] = deque()
    with ProcessPoolExecutor(jobs, initializer=_leave_signals_to_the_parent) as pool:
        try:
            for batch in batches:
                pending.append(pool.submit(_on_values, work, list(map(_VALUES, batch))))
                if len(pending) > 3 * jobs:
                    yield pending.popleft().result()
            while pending:
                yield pending.popleft().result()
        except BrokenProcessPool:
            raise CmposError("a worker process was killed; is memory short?") from None
