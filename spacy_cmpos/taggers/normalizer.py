"""Each token's normal form: the usual lower-case Latin spelling of that word form."""

from functools import cache, lru_cache

from spacy_cmpos.kernels.keys import index_keys
from spacy_cmpos.support.arrays import read_array
from spacy_cmpos.support.files import DATA
from spacy_cmpos.support.storage import unpacking
from spacy_cmpos.taggers.base import Tagger
from spacy_cmpos.text.batch import Batch
from spacy_cmpos.text.columns import LANG, NORM, POS
from spacy_cmpos.text.interning import distinct_spans
from spacy_cmpos.text.languages import ENGLISH, LANGUAGES, NAME, UNKNOWN, map_label
from spacy_cmpos.text.normal_forms import ANY_TAG, NO_LANGUAGE, NOT_A_WORD, FormTable, normal_forms
from spacy_cmpos.text.tags import UPOS
from spacy_cmpos.text.words import words_of

TABLE_FILE = DATA / "normal_forms.bin"
# The numbers that go into the table's keys.
LANGUAGE_NUMBERS: dict[str | None, int] = {
    code: int.from_bytes(code.encode(), "big") for code in LANGUAGES
}
TAG_NUMBERS = {tag: number for number, tag in enumerate(sorted(UPOS), 1)}
_NAMES = LANGUAGE_NUMBERS[NAME], TAG_NUMBERS["PROPN"]
_ARRAYS = {"checks": "<u4", "forms": "<i4", "bounds": "<i4", "letters": "u1"}


@cache
def form_table() -> FormTable:
    with unpacking(TABLE_FILE.read_bytes(), TABLE_FILE) as state:
        arrays = (read_array(state[name], kind) for name, kind in _ARRAYS.items())
        return FormTable(index_keys(read_array(state["keys"], "<u4")), *arrays)


@lru_cache(1000)
def _language_number(label: str | None) -> int:
    """A word with no language counts as English, as it does for the rule tagger."""
    language = map_label(label) or ENGLISH
    return NOT_A_WORD if language == UNKNOWN else LANGUAGE_NUMBERS.get(language, NO_LANGUAGE)


def _tag_number(pos: str) -> int:
    return TAG_NUMBERS.get(pos, ANY_TAG)


class Normalizer(Tagger):
    """It reads the batch's languages and parts of speech. It learns nothing, and saves nothing."""

    adds = (NORM,)

    def annotate(self, batch: Batch) -> None:
        words = words_of(batch, whole_posts=True)
        tags = batch[POS].look_up(_tag_number)[words.positions]
        languages = batch[LANG].look_up(_language_number)[words.positions]
        forms = normal_forms(words, form_table(), languages, tags, _NAMES)
        batch.columns[NORM] = distinct_spans(
            batch.spans.replaced(words.positions, forms), str.lower
        )
