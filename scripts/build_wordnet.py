"""Build the shipped WordNet table. Usage: build_wordnet.py WORDNET_DICT_FOLDER"""

import sys
from pathlib import Path

from spacy_cmpos.resources.wordnet import TABLE_FILE, read_wordnet
from spacy_cmpos.support.storage import pack

if __name__ == "__main__":
    TABLE_FILE.write_bytes(pack(read_wordnet(Path(sys.argv[1])).to_state()))
