"""What only a new process shows: start-up time, peak memory, and training at scale."""

import os
import subprocess
import sys
import tempfile
import time
from functools import partial
from pathlib import Path

from benchmarks import peers
from benchmarks.inputs import seconds
from benchmarks.lists import train_ours
from scripts.measures import print_headings, print_row, save_corpus
from scripts.public_data import PublicData

# A small launcher, since a child's peak memory starts at its parent's.
_PEAK = """
import resource, subprocess, sys
subprocess.run(sys.argv[1:], check=True, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""
_TIMED = "import spacy, time; t = time.perf_counter(); {}; print(time.perf_counter() - t)"


def cmpos(*arguments) -> list[str]:
    return [sys.executable, "-m", "spacy_cmpos", *map(str, arguments)]


def measure(command: list[str], **environment) -> tuple[float, int]:
    """A command's seconds, and the megabytes of its largest process (on Linux)."""
    start = time.perf_counter()
    kilobytes = int(
        subprocess.check_output(
            [sys.executable, "-c", _PEAK, *command], env=os.environ | environment
        )
    )
    return time.perf_counter() - start, kilobytes // 1024


def after_import_spacy(code: str, **environment) -> float:
    command = [sys.executable, "-c", _TIMED.format(code)]
    return float(subprocess.check_output(command, env=os.environ | environment))


def start_up() -> None:
    command = cmpos("tag", "--text", "kya scene hai")
    first_post = "import spacy_cmpos; spacy_cmpos.load()('kya scene hai')"
    print_headings("One post", "Seconds", "Seconds, the first run ever")
    for name, time_it in (
        ("`cmpos tag --text`, the whole command", lambda **env: measure(command, **env)[0]),
        ("`load()` and a post, after `import spacy`", partial(after_import_spacy, first_post)),
    ):
        with tempfile.TemporaryDirectory() as empty:
            first = time_it(NUMBA_CACHE_DIR=empty)
            print_row(name, min(time_it(NUMBA_CACHE_DIR=empty) for _ in range(7)), first)


def training(data: PublicData) -> None:
    bengali = data.icon2015("bn", "TRAIN")
    train_ours("features", bengali), train_ours("counts", bengali)  # Compile.
    print_headings("Training, once compiled", "Seconds", "Whole `cmpos train`, seconds", "Peak MB")
    print_row(
        "Bengali, CRFsuite", seconds(lambda _: peers.train_crfsuite(bengali), repeats=1), "", ""
    )
    print_row("Bengali, `features`", seconds(lambda _: train_ours("features", bengali)), "", "")
    brown = data.brown()
    with tempfile.TemporaryDirectory() as folder:
        corpus = Path(folder, "brown.txt")
        save_corpus(brown, "slashed", corpus)
        print_row("Brown, NLTK TnT", seconds(lambda _: peers.train_tnt(brown), repeats=2), "", "")
        for emissions, repeats in (("counts", 3), ("features", 1)):
            fitting = seconds(lambda _, e=emissions: train_ours(e, brown), repeats=repeats)
            whole = measure(
                cmpos("train", corpus, "-o", Path(folder, "model"), "--emissions", emissions)
            )
            print_row(f"Brown, `{emissions}`", fitting, *whole)
