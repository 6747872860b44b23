import shutil

import pytest

from scripts import label_posts, public_data
from scripts.raw_posts import Collection, lines
from spacy_cmpos import CmposError


@pytest.fixture
def data(root, tmp_path, write, monkeypatch):
    """A project with written Hindi and English, and one collection of two new posts."""
    assets = tmp_path / "assets"
    (assets / "real").mkdir(parents=True)
    shutil.copytree(root / "assets" / "corpus", assets / "corpus")
    for module in (label_posts, public_data):
        monkeypatch.setattr(module, "ASSETS", assets)
        monkeypatch.setattr(module, "COLLECTIONS", {"posts.txt": Collection("hi", lines, 1)})
    write(
        "posts.txt", "yeh  phone accha hai hai\nkal ka match kaisa tha?\nyeh phone accha hai hai\n"
    )
    data = public_data.PublicData(tmp_path)
    data.checksums["posts.txt"] = None
    return data


def test_posts_are_picked_once_corrected_and_stored_as_offsets(data, tmp_path, write):
    page = tmp_path / "page.txt"
    label_posts.pick(data, "hi", 100, page)
    numbers = {row.split()[2][:3]: row.split()[0] for row in page.read_text().splitlines()}
    assert sorted(numbers.values()) == ["1", "2"]

    with pytest.raises(CmposError, match=r"wrong.txt.*1.*hai~3/hi/X"):
        label_posts.apply(data, "hi", page, write("wrong.txt", f"{numbers['yeh']} hai~3/hi/X\n"))
    fixes = write("fixes.txt", f"{numbers['yeh']} hai~2/und/X\n{numbers['kal']} drop\n")
    label_posts.apply(data, "hi", page, fixes)
    [post] = data.real_posts("real/hi.tsv")
    assert post.tokens == ["yeh", "phone", "accha", "hai", "hai"]
    assert (post.langs[-2:], post.tags[-1]) == (["hi", "und"], "X")
    assert "phone" not in (tmp_path / "assets/real/hi.tsv").read_text()
