"""What a corpus teaches about scripts: which it has, and which languages each one allows."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence

from spacy_cmpos.text.batch import Batch
from spacy_cmpos.text.characters import DIGITS, LATIN, MARKS, script_names
from spacy_cmpos.text.languages import ENGLISH, LANGUAGES, NEUTRAL_LABELS, UNKNOWN
from spacy_cmpos.text.words import SCRIPT, words_of

# The labels that a word in each learnt script may have. An empty list allows them all.
Scripts = dict[str, list[str]]
STRAY_SHARE, ENOUGH_WORDS = 0.0005, 200
MIN_SHARE = 0.05  # A label on fewer of a script's words is a slip.


def labels_by_script(
    tokens: Sequence[str], labels: Sequence[str | None], table: int
) -> dict[str, Counter[str | None]]:
    words, names = words_of(Batch(tokens, [len(tokens)]), table), script_names(table)
    pairs = zip(words.spans[:, SCRIPT].tolist(), words.positions.tolist(), strict=True)
    found: dict[str, Counter[str | None]] = defaultdict(Counter)
    for (script, label), count in Counter((s, labels[place]) for s, place in pairs).items():
        found[names[script]][label] = count
    # A stray word does not teach its script, and nor do words that are labelled foreign.
    enough = min(STRAY_SHARE * len(tokens), ENOUGH_WORDS)
    return {
        script: counts
        for script, counts in found.items()
        if counts.total() - counts[UNKNOWN] - counts["X"] > enough
    }


def pos_scripts(seen: Iterable[str], base: Sequence[str] | None) -> list[str] | None:
    """Indian scripts are romanised, so a tagger can read them even if its corpus has none."""
    indian = filter(None, (language.script for language in LANGUAGES.values()))
    return None if base is None else sorted({LATIN, *indian, *seen, *base})


def language_scripts(
    seen: Mapping[str, Counter[str | None]], known: Sequence[str], base: Scripts
) -> Scripts:
    """`seen` is from `labels_by_script`, and `known` has the model's labels. `base` is added to."""
    scripts: Scripts = {}
    for code, language in LANGUAGES.items():
        if language.script and code in known:
            scripts.setdefault(language.script, []).append(code)
    for script, counts in seen.items():
        if script in scripts:
            common = (
                label for label, count in counts.items() if count > MIN_SHARE * counts.total()
            )
            neutral = {None, ENGLISH, *NEUTRAL_LABELS, *scripts[script]}
            scripts[script] += [str(label) for label in common if label not in neutral]
        elif 2 * counts[None] < counts.total() or script not in (DIGITS, MARKS):
            scripts[script] = []
    scripts.setdefault(LATIN, [])  # Other scripts are romanised, so Latin is never quite new.
    for script, labels in base.items():
        scripts[script] = labels and list(dict.fromkeys([*labels, *scripts.get(script, [])]))
    return scripts
