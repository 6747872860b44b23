import io
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import settings

import spacy_cmpos
from spacy_cmpos.corpus.formats.opening import open_posts
from spacy_cmpos.corpus.formats.output import write_corpus
from spacy_cmpos.corpus.formats.table import FORMATS
from spacy_cmpos.corpus.gold import read_gold
from spacy_cmpos.corpus.post import ReadOptions
from spacy_cmpos.corpus.sources import Source
from spacy_cmpos.taggers.training import Recipe, train_taggers

# For `scripts`. It goes last, so that the installed package is still the one that is tested.
sys.path.append(str(Path(__file__).parent.parent))

settings.register_profile(
    "seeded", derandomize=True, deadline=None, max_examples=150, database=None
)
settings.load_profile("seeded")

ROOT = Path(__file__).parent.parent


@pytest.fixture(scope="session")
def root():
    return ROOT


@pytest.fixture(scope="session")
def public_data():
    for folder in (ROOT.parent / "shared" / "data", ROOT / "assets" / "public"):
        if (folder / "icon2015").is_dir():
            return folder
    pytest.skip("needs the public corpora: run `spacy project assets --extra`")


@pytest.fixture(scope="session")
def hindi_file():
    return ROOT / "assets" / "corpus" / "hi.txt"


@pytest.fixture(scope="session")
def hindi(hindi_file):
    return read_gold(hindi_file, ReadOptions())


@pytest.fixture(scope="session")
def held_out():
    return read_gold(ROOT / "assets" / "heldout" / "written" / "hi-roman.txt", ReadOptions())


@pytest.fixture(scope="session", params=["counts", "features"])
def taggers(request, hindi):
    """A POS tagger and a language tagger, trained on the project's Hindi posts."""
    return train_taggers([Source(hindi)], Recipe(request.param))


@pytest.fixture
def nlp():
    return spacy_cmpos.load()


@pytest.fixture
def write(tmp_path):
    def write_file(name, content):
        path = tmp_path / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return write_file


@pytest.fixture
def python(tmp_path):
    """Run a new interpreter in the test's folder, and return what it printed."""

    def run(*arguments, cwd=tmp_path, **options):
        command = [sys.executable, *map(str, arguments)]
        done = subprocess.run(command, cwd=cwd, capture_output=True, encoding="utf-8", **options)
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    return run


@pytest.fixture
def cmpos(tmp_path, monkeypatch, capfd):
    """Run the command in this process. Returns its output, or with `fails` its one error."""
    from spacy_cmpos.cli import main

    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("signal.signal", lambda *_: None)

    def run(*arguments, fails=False):
        monkeypatch.setattr(sys, "argv", ["cmpos", *map(str, arguments)])
        with pytest.raises(SystemExit) as stop:
            main()
        out, run.stderr = capfd.readouterr()
        assert stop.value.code == int(fails), run.stderr
        return run.stderr if fails else out

    return run


@pytest.fixture(scope="session")
def written():
    """The bytes of some labelled posts in a format."""

    def write_posts(format, posts):
        stream = io.BytesIO()
        write_corpus(FORMATS[format], posts, stream)
        return stream.getvalue()

    return write_posts


@pytest.fixture(scope="session")
def read():
    """The fields of each record of a file."""

    def read_records(path, **options):
        return [post.fields for post in open_posts(path, ReadOptions(**options)).posts]

    return read_records
