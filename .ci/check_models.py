"""Check that the installed model wheels load by name, and tag."""

from importlib.metadata import requires

import spacy

for name in ("xx_cmpos_trained", "xx_cmpos_social"):
    doc = spacy.load(name)("network bekaar hai")
    assert [f"{t._.lang}/{t.pos_}" for t in doc] == ["en/NOUN", "hi/ADJ", "hi/AUX"], name
    (ours,) = (item for item in requires(name) if "cmpos" in item)
    assert ">=" in ours and "<" not in ours, f"{name} requires {ours}"
    print(f"{name} loads by name and tags")
