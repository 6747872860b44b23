"""From counts to the figures that a summary shows, in the shape of its JSON."""

from collections import Counter, defaultdict
from typing import Any

from spacy_cmpos.summary.tally import Tallies, Tally
from spacy_cmpos.summary.terms import LISTS
from spacy_cmpos.text.mixing import i_index, m_index

SPELLINGS = 4
NO_LANGUAGE = "none"
SWITCHING = {
    "mixed_share": "Mixed posts, %",
    "cmi_all": "CMI, all posts",
    "cmi_mixed": "CMI, mixed posts",
    "switch_points_per_post": "Switch points a post",
    "m_index": "M-index",
    "i_index": "I-index",
}


def figures(tallies: Tallies, top: int) -> dict[str, Any]:
    groups = sorted(filter(None, tallies), key=lambda name: -tallies[name].totals["posts"])
    return {
        **_of_group(tallies.get(None, Tally()), top),
        "exact_counts": not tallies.forgotten,
        "groups": {name: _of_group(tallies[name], top) for name in groups},
    }


def _ratio(part: float, whole: float, digits: int = 2) -> float:
    return round(part / whole, digits) if whole else 0.0


def _of_group(tally: Tally, top: int) -> dict[str, Any]:
    totals, posts, words = tally.totals, tally.main_languages, tally.word_languages
    languages = sorted(
        {*posts, *words}, key=lambda code: (-posts[code], -words[code or ""], code or "")
    )
    return {
        "posts": totals["posts"],
        "tokens": totals["tokens"],
        "languages": {
            code or NO_LANGUAGE: {
                "posts": posts[code],
                "post_share": _ratio(100 * posts[code], posts.total()),
                "words": words[code or ""],
                "word_share": _ratio(100 * words[code or ""], words.total()),
            }
            for code in languages
        },
        "code_switching": {
            "mixed_share": _ratio(100 * totals["mixed_posts"], totals["posts"]),
            "cmi_all": _ratio(totals["cmi"], totals["posts"]),
            "cmi_mixed": _ratio(totals["cmi"], totals["mixed_posts"]),
            "switch_points_per_post": _ratio(totals["switch_points"], totals["posts"]),
            "m_index": round(m_index(words.values()), 4),
            "i_index": round(i_index(totals["switch_points"], totals["word_pairs"]), 4),
        },
        "top": _top_terms(tally, top),
    }


def _top_terms(tally: Tally, top: int) -> dict[str, list[dict[str, Any]]]:
    counts: dict[str, Counter[str]] = {name: Counter() for name in LISTS}
    for (name, norm, _), count in tally.terms.items():
        counts[name][norm] += count
    best = {name: dict(_ranked(norms)[:top]) for name, norms in counts.items()}
    spellings: dict[tuple[str, str], dict[str, int]] = defaultdict(dict)
    for (name, norm, spelling), count in tally.terms.items():
        if norm in best[name]:
            spellings[name, norm][spelling] = count
    return {
        name: [
            {
                "norm": norm,
                "count": count,
                "spellings": dict(_ranked(spellings[name, norm])[:SPELLINGS]),
            }
            for norm, count in norms.items()
        ]
        for name, norms in best.items()
    }


def _ranked(counts: dict[str, int]) -> list[tuple[str, int]]:
    return sorted(counts.items(), key=lambda pair: (-pair[1], pair[0]))
