import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest
import spacy

CORPUS = "ghar/hi/NOUN chalo/hi/VERB\n"


def add_a_ruler(folder):
    nlp = spacy.load(folder)
    nlp.add_pipe("entity_ruler").add_patterns([{"label": "X", "pattern": "ghar"}])
    nlp.to_disk(folder)


@pytest.mark.parametrize(
    "change",
    [
        add_a_ruler,
        lambda folder: (folder / "vocab" / "train.txt").write_text(CORPUS),
        lambda folder: (folder / "config.cfg").write_text("# mine"),
        lambda folder: (folder / "meta.json").chmod(0o444),
    ],
)
def test_training_replaces_only_what_it_wrote(cmpos, write, tmp_path, change):
    def files():
        return {path: path.read_bytes() for path in tmp_path.rglob("*") if path.is_file()}

    cmpos("train", write("train.txt", CORPUS), "-o", "model")
    change(tmp_path / "model")
    before = files()
    assert "model" in cmpos("train", "train.txt", "-o", "model", fails=True)
    assert files() == before


def test_corrections_are_never_overwritten(cmpos, write):
    options = ["tag", write("posts.txt", "kya hai\n"), "--least-confident", 1, "-o", "mine.tsv"]
    cmpos(*options)
    assert "may hold corrections" in cmpos(*options, fails=True)


@pytest.mark.parametrize(
    "command",
    ["tag a.txt -o", "convert a.txt", "summary a.txt --report", "evaluate rules a.txt --report"],
)
def test_a_read_only_file_stays(cmpos, write, command):
    write("a.txt", CORPUS)
    (target := write("kept.html", "mine")).chmod(0o444)
    assert "read-only" in cmpos(*command.split(), target, fails=True)
    assert target.read_text() == "mine"


def wait_for(condition):
    for _ in range(1200):
        if found := condition():
            return found
        time.sleep(0.05)
    pytest.fail("it never happened")


def is_running(process_id):
    status = Path(f"/proc/{process_id}/stat")
    return status.exists() and status.read_text().split()[2] != "Z"


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
@pytest.mark.parametrize("name", ["SIGKILL", "SIGHUP"])
def test_workers_and_drafts_do_not_outlive_a_run(cmpos, write, tmp_path, name):
    command = [sys.executable, "-m", "spacy_cmpos", "tag", "-o", "out.jsonl", "--jobs", "2"]
    with subprocess.Popen(
        command,
        stdin=subprocess.PIPE,
        cwd=tmp_path,
        preexec_fn=lambda: signal.signal(signal.SIGHUP, signal.SIG_DFL),
    ) as process:
        process.stdin.write(b"kya scene hai\n" * 5000)
        process.stdin.flush()
        children = Path(f"/proc/{process.pid}/task/{process.pid}/children")
        workers = wait_for(lambda: len(found := children.read_text().split()) > 1 and found)
        os.kill(process.pid, getattr(signal, name))
        process.wait()
    wait_for(lambda: not any(map(is_running, workers)))
    cmpos("tag", write("posts.txt", "ok\n"), "-o", "out.jsonl")
    assert sorted(path.name for path in tmp_path.iterdir()) == ["out.jsonl", "posts.txt"]
