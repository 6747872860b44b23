import ast
import re
from graphlib import TopologicalSorter

import pytest


@pytest.fixture(scope="module")
def imports(root):
    """The package's modules that each one imports, in functions too."""
    paths = {
        ".".join(path.relative_to(root).with_suffix("").parts).removesuffix(".__init__"): path
        for path in root.glob("spacy_cmpos/**/*.py")
    }

    def imported(path):
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            for alias in node.names if isinstance(node, ast.ImportFrom) else ():
                inner = f"{node.module}.{alias.name}"
                yield inner if inner in paths else node.module

    return {module: set(imported(path)) & paths.keys() for module, path in paths.items()}


def test_no_import_circle(imports):
    assert len(list(TopologicalSorter(imports).static_order())) == len(imports)


def test_a_folder_imports_only_from_those_above_it_on_the_architecture_page(root, imports):
    page = (root / "docs" / "architecture.md").read_text("utf-8")
    layout = page[: page.index("\n## ", page.index("| `errors.py`"))]
    rooms = re.findall(r"^\| `(\w+)(?:/|\.py)` ", layout, re.M)
    for module, others in imports.items():
        if "." in module:
            rank = rooms.index(module.split(".")[1])
            assert all(rooms.index(other.split(".")[1]) <= rank for other in others), module


def test_the_bundled_model_runs_without_spacy(python, write):
    code = """
import sys
from spacy_cmpos.cli import main
sys.modules["spacy"] = None
sys.argv = ["cmpos", "tag", "posts.txt", "--output-format", "slashed"]
main()
"""
    write("posts.txt", "network bekaar hai\n")
    assert python("-c", code) == "network/en/NOUN bekaar/hi/ADJ hai/hi/AUX\n"
