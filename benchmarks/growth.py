"""Does ten times the input take ten times as long, and is memory bounded?"""

import resource
from collections import deque

from benchmarks.inputs import fresh_texts, seconds
from benchmarks.pipelines import fresh
from scripts.measures import print_headings, print_row
from scripts.public_data import PublicData
from spacy_cmpos import load

ROUNDS, ROUND_POSTS = 10, 20_000


def new_words(start: int, count: int) -> list[str]:
    letters = str.maketrans("0123456789", "kamirtunes")
    return [str(number).translate(letters) for number in range(start, start + count)]


def resident_megabytes() -> int:
    with open("/proc/self/statm") as status:  # noqa: PTH123
        return int(status.read().split()[1]) * resource.getpagesize() // 2**20


def run(data: PublicData) -> None:
    nlp, texts = load(), fresh_texts(data)
    everything = " ".join(texts)
    inputs = {
        "12,000 posts": lambda tenths: texts[: 1200 * tenths],
        "One Doc of a million characters": lambda tenths: [everything[: 100_000 * tenths]],
        "One token of 100,000 letters": lambda tenths: ["ab" * 5000 * tenths],
        "100,000 unknown words": lambda tenths: [" ".join(new_words(0, 10_000 * tenths))],
        "100,000 of `!`": lambda tenths: ["!" * 10_000 * tenths],
        "100,000 of one emoji": lambda tenths: ["😂" * 10_000 * tenths],
    }
    print_headings("Input", "Milliseconds", "× the time of a tenth of it")
    for name, make in inputs.items():
        small, large = (
            seconds(lambda copy, part=part: deque(copy.pipe(part), 0), lambda: fresh(nlp), 3)
            for part in (make(1), make(10))
        )
        print_row(name, f"{1000 * large:.1f}", f"{large / small:.1f}")

    def in_a_zone(sentences):
        with nlp.memory_zone():
            deque(nlp.pipe(map(" ".join, sentences)), 0)

    print_headings("New words only", "MB gained from 1M words to 2M")
    for name, tag in (
        ("`tag()`", nlp.get_pipe("cm_hmm_tagger").tag),
        ("`memory_zone()`", in_a_zone),
    ):
        resident = []
        for number in range(ROUNDS):
            words = new_words(number * ROUND_POSTS * 10, ROUND_POSTS * 10)
            tag([words[start : start + 10] for start in range(0, len(words), 10)])
            resident.append(resident_megabytes())
        print_row(name, resident[-1] - resident[ROUNDS // 2 - 1])
