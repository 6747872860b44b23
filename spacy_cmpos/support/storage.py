"""The stored form of a component: versioned, compressed msgpack. Never pickle."""

import zlib
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any

import srsly

from spacy_cmpos.errors import CmposError

# A change to hashing, spelling, the character table or a feature's meaning needs a new version.
FORMAT_VERSION = 2
MAX_MODEL_BYTES = 1_000_000_000

State = dict[str, Any]
Migration = Callable[[State], None]


class NewerFormatError(CmposError):
    pass


def pack(state: State) -> bytes:
    payload = zlib.compress(srsly.msgpack_dumps(state))
    return srsly.msgpack_dumps({"format": FORMAT_VERSION, "payload": payload})


@contextmanager
def unpacking(
    data: bytes, origin: object, migrations: Mapping[int, Migration] | None = None
) -> Iterator[State]:
    """Yield the stored state, brought up to date. Whatever goes wrong is reported as damage.

    `migrations[n]` turns a state of format n into one of format n + 1, in place. A format that has
    no entry changed nothing for this kind of state.
    """
    try:
        envelope = srsly.msgpack_loads(data)
        if envelope["format"] > FORMAT_VERSION:
            raise NewerFormatError(
                f"{origin} has model format {envelope['format']}, and this release reads up to "
                f"{FORMAT_VERSION}; upgrade spacy-cmpos"
            )
        require(envelope["format"] >= 1, "unknown format")
        inflater = zlib.decompressobj()
        payload = inflater.decompress(envelope["payload"], MAX_MODEL_BYTES)
        require(inflater.eof, f"cut short, or over the limit of {MAX_MODEL_BYTES:,} bytes")
        state = srsly.msgpack_loads(payload)
        for version in range(envelope["format"], FORMAT_VERSION):
            if migrations and version in migrations:
                migrations[version](state)
        yield state
    except NewerFormatError:
        raise
    except Exception as error:
        raise CmposError(f"{origin} is damaged ({error}); restore it or train it again") from error


def require(condition: object, fault: str) -> None:
    """Check a stored value. Kernels check no bounds, so every index is checked on loading."""
    if not condition:
        raise ValueError(fault)


def strings(values: Any) -> list[str]:
    require(not isinstance(values, str), "expected a list")
    require(all(isinstance(value, str) for value in values), "expected strings")
    return list(values)


def string_map(mapping: Any) -> dict[str, str]:
    return dict(zip(strings(mapping.keys()), strings(mapping.values()), strict=True))
