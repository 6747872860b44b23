"""Each page's examples run in order, in one folder that starts with the files below.

A `text` block straight after an example is its output. `console` blocks need the network or the
public corpora, and are not run.
"""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent.parent
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
BLOCK = re.compile(
    r"^```(sh|python|yaml|tsv)(?: (\S+))?\n(.*?)^```\n(?:\n```text\n(.*?)^```)?", re.S | re.M
)


@pytest.mark.parametrize(
    "page", [p for p in PAGES if BLOCK.search(p.read_text("utf-8"))], ids=lambda p: p.name
)
def test_examples(page, tmp_path, write):
    write("posts.csv", "id,body\n1,Jio ka network bekaar hai\n2,padam semma mass da\n")
    shutil.copy(ROOT / "assets/corpus/hi.txt", tmp_path / "train.txt")
    shutil.copy(ROOT / "assets/heldout/written/hi-roman.txt", tmp_path / "gold.txt")
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    for language, name, code, expected in BLOCK.findall(page.read_text("utf-8")):
        if name:
            write(name, code)
        elif "pyspark" not in code:  # tests/project/test_spark.py runs that one.
            command = ["bash", "-ec", code] if language == "sh" else [sys.executable, "-c", code]
            done = subprocess.run(
                command,
                cwd=tmp_path,
                env=os.environ | {"PATH": path},
                capture_output=True,
                encoding="utf-8",
            )
            assert done.returncode == 0, code + done.stderr
            assert not expected or done.stdout.split() == expected.split()
