import json
import random
import zlib
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

import pytest
import spacy
import srsly

from spacy_cmpos import CmposError
from spacy_cmpos.corpus.sources import Source
from spacy_cmpos.runtime.pipeline import Pipeline
from spacy_cmpos.support import storage
from spacy_cmpos.taggers.training import Recipe, train_taggers

STORED = Path(__file__).parent.parent / "stored_models"


@pytest.fixture(scope="module", params=[("counts", 0), ("features", 0), ("features", 1)])
def tagger(request, hindi, tmp_path_factory):
    emissions, which = request.param
    dictionary = tmp_path_factory.mktemp("lists") / "words.tsv"
    dictionary.write_text("kya\tPNON\nhai\tVERB\thi\n")
    return train_taggers([Source(hindi[:30])], Recipe(emissions, dictionary))[which]


def test_any_cut_or_flipped_byte_is_refused(tagger):
    data, chance = tagger.to_bytes(), random.Random(0)
    for place in [*range(30), *chance.sample(range(len(data)), 50)]:
        flipped = data[:place] + bytes([data[place] ^ 0x10]) + data[place + 1 :]
        for damaged in (data[:place], flipped):
            with pytest.raises(CmposError, match=r"damaged|upgrade"):
                tagger.from_bytes(damaged)


def leaves(state):
    for key, value in state.items():
        yield from leaves(value) if isinstance(value, dict) and value else [(state, key)]


def test_altered_arrays_are_refused_or_harmless(tagger, hindi):
    """These files have sound checksums, so only validation stands before the kernels."""
    state, chance, refused = tagger.to_state(), random.Random(0), 0
    for holder, key in list(leaves(state)):
        sound = holder[key]
        changes = [None, 7, [], sound[:-1] if isinstance(sound, Sequence) else "x"]
        if isinstance(sound, bytes):
            changes += [b"", sound[:-8], sound * 2, b"\x7f" * len(sound), b"\xff" * len(sound)]
            changes += [chance.randbytes(len(sound)), sound[:8] + chance.randbytes(len(sound) - 8)]
        for holder[key] in changes:
            refused += 1
            with suppress(CmposError):
                altered = tagger.from_bytes(storage.pack(state))
                refused -= 1
                batch = Pipeline(altered).run(hindi[40:41], ["confidence"])
                assert len(batch[altered.adds[0]].tolist()) == len(hindi[40].tokens)
        holder[key] = sound
    assert refused > 80


def test_a_newer_format_asks_for_an_upgrade(tagger):
    with pytest.raises(CmposError, match=r"format 99.*upgrade"):
        tagger.from_bytes(srsly.msgpack_dumps({"format": 99}))


def test_a_model_past_the_size_limit_is_refused(tagger, monkeypatch):
    monkeypatch.setattr(storage, "MAX_MODEL_BYTES", 100)
    with pytest.raises(CmposError, match="over the limit"):
        tagger.from_bytes(tagger.to_bytes())


def test_no_training_word_is_stored(tagger, hindi):
    payload = zlib.decompress(srsly.msgpack_loads(tagger.to_bytes())["payload"])
    words = {word for post in hindi[:30] for word in post.tokens if len(word) > 5}
    assert words
    assert not [word for word in words if word.encode() in payload]


@pytest.mark.parametrize("version", range(1, storage.FORMAT_VERSION + 1))
@pytest.mark.parametrize("kind", ["counts", "features", "rules"])
def test_models_of_every_format_version_still_give_their_tags(version, kind):
    folder = STORED / f"format-{version}"
    nlp = spacy.load(folder / kind)
    for text, expected in json.loads((folder / "expected.json").read_text("utf-8"))[kind].items():
        assert " ".join(f"{t._.lang}/{t.tag_}/{t.pos_}" for t in nlp(text)) == expected


def test_a_format_1_model_of_a_script_that_is_now_romanised_still_gives_its_tags():
    folder = STORED / "format-1"
    nlp = spacy.load(folder / "kannada")
    for text, expected in json.loads((folder / "kannada.json").read_text("utf-8")).items():
        assert " ".join(f"{t._.lang}/{t.tag_}/{t.pos_}" for t in nlp(text)) == expected
