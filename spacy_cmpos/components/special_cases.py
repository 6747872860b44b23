"""Strings that a user has told the tokenizer how to cut."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from spacy.attrs import NAMES

from spacy_cmpos.errors import CmposError

Pieces = list[dict[str, str]]  # Each has an ORTH, and perhaps a NORM.


class SpecialCases(dict[str, Pieces]):
    _pattern: re.Pattern[str] | None = None

    def add(self, string: str, pieces: Sequence[Mapping[Any, str]]) -> None:
        named = [
            {str(NAMES[k] if isinstance(k, int) else k).upper(): p[k] for k in p} for p in pieces
        ]
        if any(
            not piece.get("ORTH", "").strip() or piece.keys() - {"ORTH", "NORM"} for piece in named
        ):
            raise CmposError(
                'a special case is a list such as [{"ORTH": "h&m"}], with NORM if wanted'
            )
        if (
            not string
            or "".join(piece["ORTH"] for piece in named) != string
            or string != string.strip()
        ):
            raise CmposError(f"the ORTH values of a special case must add up to {string!r}")
        self[string], self._pattern = named, None

    def apply(
        self, text: str, tokens: list[str], starts: list[int]
    ) -> tuple[list[str], list[int], dict[int, str]]:
        """Cut again where a case spans whole tokens. Also returns the norms given, by offset."""
        self._pattern = self._pattern or re.compile("|".join(map(re.escape, self)))
        if not self._pattern.search(text):
            return tokens, starts, {}
        ends = {start + len(token) for token, start in zip(tokens, starts, strict=True)}
        longest_first = sorted(self, key=len, reverse=True)
        cut, norms, done = {}, {}, 0
        for token, start in zip(tokens, starts, strict=True):
            if start < done:
                continue
            cases = longest_first if self._pattern.match(text, start) else ()
            case = next(
                (c for c in cases if text.startswith(c, start) and start + len(c) in ends), None
            )
            done = start
            for piece in self[case] if case else [{"ORTH": token}]:
                cut[done] = piece["ORTH"]
                if "NORM" in piece:
                    norms[done] = piece["NORM"]
                done += len(piece["ORTH"])
        return list(cut.values()), list(cut), norms
