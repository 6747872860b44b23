"""Time and score this package beside its peers, and print the tables of docs/benchmarks.md."""

import argparse
import os
import warnings
from pathlib import Path

SECTIONS = ("lists", "rules", "pipelines", "command", "start-up", "training", "adapting", "growth")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, nargs="?", default=Path("assets/public"))
    parser.add_argument("--only", nargs="+", choices=SECTIONS, default=SECTIONS)
    parser.add_argument("--plot", action="store_true", help="redraw the plot in docs/")
    arguments = parser.parse_args()
    # Thread pools read these as they load, so the imports come after.
    for library in ("RAYON", "OMP", "OPENBLAS", "BLIS"):
        os.environ[f"{library}_NUM_THREADS"] = "1"
    from benchmarks import adapting, growth, lists, pipelines, processes, rules
    from scripts.public_data import PublicData
    from spacy_cmpos.errors import CmposWarning

    warnings.simplefilter("ignore", CmposWarning)
    data = PublicData(arguments.data)
    sections = {
        "lists": lambda: lists.run(data, arguments.plot),
        "rules": lambda: rules.run(data),
        "pipelines": lambda: pipelines.run(data),
        "command": lambda: pipelines.command_line(data),
        "start-up": processes.start_up,
        "training": lambda: processes.training(data),
        "adapting": lambda: adapting.run(data),
        "growth": lambda: growth.run(data),
    }
    for name in arguments.only:
        sections[name]()


if __name__ == "__main__":
    main()
