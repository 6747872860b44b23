"""Tagging a stream of posts of any length, in order, in one process or several."""

import gc
import multiprocessing
import os
import signal
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from functools import partial
from itertools import starmap
from operator import attrgetter
from typing import TypeVar

from tqdm import tqdm

from spacy_cmpos.corpus.post import Post
from spacy_cmpos.errors import CmposError
from spacy_cmpos.runtime.pipeline import ModelChoice, shared_pipeline
from spacy_cmpos.support.batching import BATCH_TOKENS, batched
from spacy_cmpos.text.batch import Batch

Result = TypeVar("Result")
Finish = Callable[[list[Post], Batch], Result]
_VALUES = attrgetter(*Post.__dataclass_fields__)
BATCH_POSTS = 1000


def map_batches(
    posts: Iterable[Post], choice: ModelChoice, finish: Finish[Result], jobs: int = 1
) -> Iterator[Result]:
    """Tag the posts a batch at a time, and yield what `finish` makes of each batch."""
    # A bad model fails here, before any output, and forked workers start with it ready.
    shared_pipeline(choice).run([Post(text="warm up")], choice.columns)
    gc.freeze()  # Or every full collection would walk through all the imported modules again.
    gc.set_threshold(20 * BATCH_POSTS)  # A batch is freed whole, and has no cycles to look for.
    batches = _numbered(batched(posts, Post.size, BATCH_TOKENS, BATCH_POSTS))
    work = partial(_work, choice, finish)
    return starmap(work, batches) if jobs == 1 else _map_in_processes(work, batches, jobs)


def _work(choice: ModelChoice, finish: Finish[Result], first: int, posts: list[Post]) -> Result:
    pipeline = shared_pipeline(choice)
    batch = (pipeline.complete if choice.keep_tags else pipeline.run)(posts, choice.columns)
    batch.first_post = first
    return finish(posts, batch)


def _numbered(batches: Iterable[list[Post]]) -> Iterator[tuple[int, list[Post]]]:
    """Each batch with the number of its first post. A terminal is shown the progress."""
    done = 0
    with tqdm(desc="Tagging", unit=" posts", unit_scale=True, disable=None, delay=1) as progress:
        for batch in batches:
            yield done, batch
            done += len(batch)
            progress.update(len(batch))


def _start_worker() -> None:
    """A worker leaves Ctrl-C to its parent, and ends when that does, even if it is killed."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    threading.Thread(target=_end_with_the_parent, daemon=True).start()


def _end_with_the_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _on_values(work: Callable[..., Result], first: int, rows: list[tuple]) -> Result:
    """Posts cross to a worker as tuples, which pickle several times as fast."""
    return work(first, list(starmap(Post, rows)))


def _map_in_processes(
    work: Callable[..., Result], batches: Iterable[tuple[int, list[Post]]], jobs: int
) -> Iterator[Result]:
    """Only a few batches are in flight, where `Executor.map` would read the whole input."""
    pending: deque[Future[Result]] = deque()
    with ProcessPoolExecutor(jobs, initializer=_start_worker) as pool:
        try:
            for first, posts in batches:
                pending.append(pool.submit(_on_values, work, first, list(map(_VALUES, posts))))
                if len(pending) > 3 * jobs:
                    yield pending.popleft().result()
            while pending:
                yield pending.popleft().result()
        except BrokenProcessPool:
            raise CmposError("a worker process was killed; is memory short?") from None
