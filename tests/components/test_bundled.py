import pytest
import spacy

from spacy_cmpos import CmposError
from spacy_cmpos.corpus.gold import read_gold, with_upos
from spacy_cmpos.corpus.post import ReadOptions
from spacy_cmpos.evaluation.conditions import UPOS_TAGS, evaluate
from spacy_cmpos.runtime.pipeline import ModelChoice
from spacy_cmpos.taggers.bundled import BUNDLED_FILES


@pytest.mark.parametrize(
    ("text", "word", "expected"),
    [
        ("Jio ka network bekaaaar hai😂 #JioDown", "bekaaaar", "hi ADJ"),
        ("mujhe nahi pata", "nahi", "hi PART"),
        ("ami kal office jabo na", "ami", "bn PRON"),
        ("khabar ta khub kharap chilo", "kharap", "bn ADJ"),
        ("padam romba mokka da", "mokka", "ta ADJ"),
        ("nenu repu vastanu", "vastanu", "te VERB"),
        ("படம் நல்லா இருக்கு", "படம்", "ta NOUN"),
        ("I don't like it", "don't", "en AUX"),
        ("dekho example.in pe", "example.in", "univ URL"),
        ("mail karo help@example.com pe", "help@example.com", "univ URL"),
        ("super #தளபதி", "#தளபதி", "univ HASHTAG"),
        ("thanks @JioCare", "@JioCare", "univ MENTION"),
        ("wah 🦩", "🦩", "univ EMOTICON"),
        ("naanu naale manege bartini", "naanu", "kn PRON"),
        ("ನಾನು ಮನೆಗೆ ಹೋದೆ", "ನಾನು", "kn PRON"),
        ("njan innale padam kandu", "kandu", "ml VERB"),
        ("हा चित्रपट खूप छान आहे", "आहे", "mr AUX"),
        ("यह फिल्म बहुत अच्छी है", "है", "hi AUX"),
        ("tame kem cho bhai", "tame", "gu PRON"),
        ("tusi kithe ja rahe ho", "tusi", "pa PRON"),
        ("yeh 你好 kya hai", "你好", "und X"),
        ("mañana vamos a comer con mis abuelos", "abuelos", "und X"),
        ("chai &amp; samosa", "&amp;", "univ CCONJ"),
        ("love you &lt;3", "&lt;3", "univ EMOTICON"),
        ("follow karo @meena.cooks ko", "@meena.cooks", "univ MENTION"),
        ("amazon.in se liya", "amazon.in", "univ URL"),
        ("डॉ. वर्मा आए", "डॉ.", "hi NOUN"),
        ("তুমি কি খাব৷", "৷", "univ PUNCT"),
        ("ⓨⓔⓗ kya hai", "ⓨⓔⓗ", "hi PRON"),
        ("rule § 144", "§", "univ SYM"),
    ],
)
def test_words_in_real_use(nlp, text, word, expected):
    assert {t.text: f"{t._.lang} {t.tag_}" for t in nlp(text)}[word] == expected


@pytest.mark.parametrize("language", ["hi", "bn", "te", "ta"])
@pytest.mark.parametrize(("script", "floor"), [("roman", 0.92), ("native", 0.88)])
def test_agreement_with_held_out_model_labels(root, language, script, floor):
    posts = read_gold(
        root / "assets" / "heldout" / "written" / f"{language}-{script}.txt", ReadOptions()
    )
    result = evaluate(ModelChoice().load(), with_upos(posts), UPOS_TAGS)
    assert result.language_accuracy > 97
    for tokens in result.conditions.values():
        assert sum(token.right for token in tokens) / len(tokens) > floor


def test_the_whole_post_tells_the_language(nlp):
    texts = ["tumi kemon acho , office e ki ?", "nuvvu ela unnavu , office ki ?"]
    assert [nlp(text)[-2]._.lang for text in texts] == ["bn", "te"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("this movie is a total waste yaar bilkul bekaar", "hi"),
        ("Priyanka said that the match starts at noon", "en"),
        ("Это очень хороший фильм", "und"),
        ("😂 !!", None),
    ],
)
def test_the_main_language(nlp, text, expected):
    assert nlp(text)._.main_lang == expected


@pytest.mark.parametrize("text", ["IPL-এ খেলা হবে", "BJP-র নেতা এলেন", "office-এ যাব"])
def test_a_word_with_a_hyphenated_case_marker_is_nominal(nlp, text):
    assert nlp(text)[0].pos_ in ("NOUN", "PROPN")


def test_languages_narrow_the_choice_but_not_a_script():
    nlp = spacy.blank("xx")
    nlp.add_pipe("cm_lang_tagger", config={"languages": ["hi"]})
    assert {token._.lang for token in nlp("ami tomake bhalobashi")} <= {"hi", "en", "ne"}
    assert nlp("படம்")[0]._.lang == "ta"
    with pytest.raises(CmposError, match="languages must be some of"):
        nlp.get_pipe("cm_lang_tagger").tagger.narrowed(["xx"])


def test_the_pieces_of_spacys_own_tokenizer():
    nlp = spacy.blank("en")
    nlp.add_pipe("cm_hmm_tagger")
    assert [t.pos_ for t in nlp("I don't know #JioDown")] == [
        "PRON",
        "AUX",
        "PART",
        "VERB",
        "SYM",
        "SYM",
    ]


def test_the_files_are_small_and_their_label_lists_true(nlp):
    assert sum(path.stat().st_size for path in BUNDLED_FILES.values()) < 18_000_000
    for _, component in nlp.pipeline[:2]:
        assert component.labels == tuple(component.tagger.labels)
