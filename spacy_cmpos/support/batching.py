"""Cutting streams into batches."""

from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

Item = TypeVar("Item")

CHARACTERS_A_TOKEN = 5  # Roughly, for sizing text that is not yet cut.
BATCH_TOKENS = 16_000  # Enough to hide the cost of a call, and small enough for the CPU's cache.


def batched(
    items: Iterable[Item],
    size: Callable[[Item], int],
    limit: int = BATCH_TOKENS,
    max_items: int = BATCH_TOKENS,
) -> Iterator[list[Item]]:
    """Group items until their sizes reach `limit`, or their number `max_items`."""
    batch: list[Item] = []
    total = 0
    for item in items:
        batch.append(item)
        total += size(item)
        if total >= limit or len(batch) == max_items:
            yield batch
            batch, total = [], 0
    if batch:
        yield batch


def flatten(rows: Iterable[Iterable[Item]]) -> list[Item]:
    flat: list[Item] = []
    for row in rows:
        flat += row
    return flat
