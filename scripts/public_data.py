"""Reading the public corpora, checked against project.yml, and keeping test text out of mixes."""

import hashlib
import re
import sys
from collections.abc import Iterable
from itertools import groupby
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZipFile

import srsly

from scripts.raw_posts import COLLECTIONS, lines
from spacy_cmpos.corpus.checks import fingerprint
from spacy_cmpos.corpus.gold import read_gold, with_upos
from spacy_cmpos.corpus.post import Post, ReadOptions

ROOT = Path(__file__).parent.parent
ASSETS = ROOT / "assets"
REAL_FOLDERS = ("real", "dev", "heldout/real")  # Of labels for training, choosing and testing.
# The files call Telugu "TA", as the paper calls it Tamil.
ICON_PAIRS = {"bn": "BN", "hi": "HI", "te": "TA"}
ICON_2016_SITES = ("FB", "TWT", "WA")
LTRC = {
    "bn": "bengali-dev",
    "hi": "hindi-conversational-test",
    "kn": "kannada-dev",
    "ml": "malayalam-dev",
    "mr": "marathi-dev",
    "te": "telugu-train",
}
_FINER_TAG = r"(?<=V_VM)_.*|(?<=^CC)_.*"
SHARED_RUN = 8  # So many words in a row make two posts copies of each other.


def _ignore(problem):
    """The corpora's bad rows are known; `cmpos check` lists them."""


class PublicData:
    def __init__(self, folder: Path):
        self.folder = folder
        self._texts: dict[str, dict[int, str]] = {}
        assets = srsly.read_yaml(ROOT / "project.yml")["assets"]
        self.checksums = {
            a["dest"].removeprefix("assets/public/"): a.get("checksum") for a in assets
        }

    def path(self, name: str) -> Path:
        """`spacy project assets` keeps a bad download and exits with 0, so this checks."""
        path = self.folder / name
        if not path.is_file():
            sys.exit(f"{path} is missing: run `spacy project assets --extra`, or set --vars.data")
        if self.checksums[name] not in (None, hashlib.md5(path.read_bytes()).hexdigest()):
            sys.exit(f"{path} has the wrong checksum: delete it and download it again")
        return path

    def gold(self, name: str, need: str = "tag") -> list[Post]:
        return with_upos(read_gold(self.path(name), ReadOptions(report=_ignore), need))

    def texts(self, name: str) -> dict[int, str]:
        """Each post's text by its line. That of a column file is its tokens, joined by spaces."""
        if name not in self._texts and name in COLLECTIONS:
            numbered = COLLECTIONS[name].read(self.path(name))
            self._texts[name] = {line: text.strip() for line, text in numbered if text.strip()}
        elif name not in self._texts:
            self._texts[name] = {post.line: " ".join(post.tokens) for post in self.gold(name)}
        return self._texts[name]

    def raw(self, name: str) -> list[Post]:
        posts = [Post(text=text, line=line) for line, text in self.texts(name).items()]
        for post in posts:
            post.tokenize()
        return posts

    def ewt(self, part: str) -> list[Post]:
        return self.gold(f"ewt/en_ewt-ud-{part}.conllu")

    def ltrc(self, language: str) -> tuple[list[Post], list[Post]]:
        """Edited prose in the native script, less its last tenth; and that tenth."""
        numbered = lines(self.path(f"ltrc/{LTRC[language]}.txt"))
        rows = (line.strip().split("\t") for _, line in numbered)
        sentences = (list(group) for filled, group in groupby(rows, lambda r: len(r) > 1) if filled)
        posts = [
            # The finer BIS tags, such as V_VM_VF and CC_CCS, are cut back to ICON's.
            Post([row[0] for row in rows], tags=[re.sub(_FINER_TAG, "", row[1]) for row in rows])
            for rows in sentences
        ]
        return _nine_tenths(with_upos(posts, "icon"))

    def icon2015(self, language: str, part: str) -> list[Post]:
        return self.gold(f"icon2015/{ICON_PAIRS[language]}_EN_{part}.txt")

    def icon2015_tests(self) -> list[Post]:
        return [post for language in ICON_PAIRS for post in self.icon2015(language, "TEST")]

    def icon2016(self, language: str, site: str) -> list[Post]:
        return self.gold(f"icon2016/{site}_{language.upper()}_EN_FN.txt")

    def brown(self, prefix: str = "c") -> list[Post]:
        """The Brown corpus's files whose names start with `prefix`."""
        with TemporaryDirectory() as folder, ZipFile(self.path("brown/brown.zip")) as archive:
            names = [name for name in archive.namelist() if name.startswith(f"brown/{prefix}")]
            archive.extractall(folder, [name for name in names if name[-2:].isdigit()])
            return with_upos(read_gold(Path(folder, "brown"), ReadOptions()))

    def hiencs(self) -> tuple[list[Post], list[Post]]:
        """The first nine tenths, and the last tenth, which the bundled model never sees."""
        return _nine_tenths(self.gold("hiencs/train.txt"))

    def real_posts(self, asset: str | Path) -> list[Post]:
        """Real posts with model labels. The project holds only their places and labels."""
        rows = (ASSETS / asset).read_text("utf-8").splitlines() if (ASSETS / asset).exists() else []
        posts = []
        for name, line, labels in (row.split("\t") for row in rows[1:]):
            text = self.texts(name)[int(line)]
            spans, langs, tags = zip(*(item.split("/") for item in labels.split()), strict=True)
            starts, ends = zip(*(map(int, span.split("-")) for span in spans), strict=True)
            words = [text[start:end] for start, end in zip(starts, ends, strict=True)]
            assert "".join(words) == "".join(text.split()), f"{name}:{line} is not as labelled"
            posts.append(Post(words, list(langs), list(tags), None, text, list(starts), int(line)))
            posts[-1].fields = {"file": name}
        return with_upos(posts)

    def real_folder(self, folder: str) -> list[Post]:
        paths = sorted(ASSETS.glob(f"{folder}/*.tsv"))
        return [post for path in paths for post in self.real_posts(path)]


def _nine_tenths(posts: list[Post]) -> tuple[list[Post], list[Post]]:
    cut = len(posts) - len(posts) // 10
    return posts[:cut], posts[cut:]


def own_corpus(path: str) -> list[Post]:
    return with_upos(read_gold(ASSETS / path, ReadOptions()))


def _marks(post: Post) -> set[str]:
    words = [word.casefold() for word in post.tokens if word[:1].isalpha()]
    runs = (words[start : start + SHARED_RUN] for start in range(len(words) - SHARED_RUN + 1))
    return {fingerprint(post), *map(" ".join, runs)}


class Sieve:
    """Drops the posts that repeat a test post, in whole or in part."""

    def __init__(self, tests: Iterable[Post]):
        self.marks = set().union(*map(_marks, tests))

    def add(self, post: Post) -> None:
        self.marks |= _marks(post)

    def __call__(self, posts: Iterable[Post]) -> list[Post]:
        return [post for post in posts if self.marks.isdisjoint(_marks(post))]


def folds(posts: list[Post], count: int = 5) -> Iterable[tuple[list[Post], list[Post]]]:
    """Training and held-out parts. Folds are runs of posts, so a thread stays on one side."""
    for fold in range(count):
        start, end = len(posts) * fold // count, len(posts) * (fold + 1) // count
        yield posts[:start] + posts[end:], posts[start:end]
