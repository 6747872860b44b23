"""Go once through each way in: spaCy, `tag_texts` and the command line."""

import json
import subprocess
from pathlib import Path

import spacy

import spacy_cmpos

TEXT, TAGS = "Jio ka network bekaar hai", ["PROPN", "ADP", "NOUN", "ADJ", "AUX"]

spacy_cmpos.load().to_disk("saved")
assert [token.tag_ for token in spacy.load("saved")(TEXT)] == TAGS
assert spacy_cmpos.tag_texts([TEXT] * 200)["tag"] == TAGS * 200

Path("posts.txt").write_text(TEXT, "utf-8")
subprocess.run(["cmpos", "tag", "posts.txt", "-o", "tagged.xlsx"], check=True)
subprocess.run(["cmpos", "summary", "tagged.xlsx", "--report", "summary.html"], check=True)
summary = json.loads(subprocess.check_output(["cmpos", "summary", "tagged.xlsx", "--json"]))
assert summary["top"]["adjectives"][0]["norm"] == "bekaar"
