"""The taggers to compare with. Each `train_*` returns a function from sentences to tags."""

import random
import tempfile
from pathlib import Path

import pycrfsuite
import spacy
from nltk.tag import TnT
from rustling.hmm import HiddenMarkovModel
from spacy.tokens import Doc
from spacy.training import Example
from spacy.util import minibatch

from spacy_cmpos.corpus.gold import distinct_tags


def _pairs(post):
    return [(word, tag) for word, tag in zip(post.tokens, post.tags, strict=True) if word and tag]


def train_rustling(posts):
    # Its default smoothing is far too heavy. This value was best in cross-validation.
    model = HiddenMarkovModel(n_states=len(distinct_tags(posts)), gamma=0.001)
    words, tags = zip(
        *(zip(*pairs, strict=True) for pairs in map(_pairs, posts) if pairs), strict=True
    )
    model.fit(list(map(list, words)), list(map(list, tags)))
    labels = sorted({tag for row in tags for tag in row})

    def tag(sentences, langs=None):
        return [[labels[state] for state in row] for row in model.predict(sentences)]

    tag.timed = model.predict  # It returns numbers, and is not charged for naming them.
    return tag


def train_tnt(posts):
    model = TnT()
    model.train(list(map(_pairs, posts)))
    return lambda sentences, langs=None: [[tag for _, tag in model.tag(s)] for s in sentences]


def _shape(word):
    kinds = [
        "X" if c.isupper() else "x" if c.isalpha() else "9" if c.isdigit() else c for c in word
    ]
    return "".join(kind for i, kind in enumerate(kinds) if kinds[i - 1 : i] != [kind])[:6]


def _crf_features(words, langs):
    """Affixes, shape, language, and the words up to two away."""
    lower, langs = [word.lower() for word in words], langs or [None] * len(words)
    for i, word in enumerate(lower):
        features = ["bias", f"w={word}", f"shape={_shape(words[i])}", f"lang={langs[i]}"]
        for size in range(1, 5):
            features += [f"prefix={word[:size]}", f"suffix={word[-size:]}"]
        for offset in (-2, -1, 1, 2):
            inside = 0 <= i + offset < len(words)
            features.append(f"w{offset}={lower[i + offset] if inside else ''}")
            if inside and abs(offset) == 1:
                features.append(f"lang{offset}={langs[i + offset]}")
        yield features


def train_crfsuite(posts):
    trainer = pycrfsuite.Trainer(
        params={"c1": 0.05, "c2": 0.1, "max_iterations": 100}, verbose=False
    )
    for post in posts:
        trainer.append(list(_crf_features(post.tokens, post.langs)), [t or "X" for t in post.tags])
    tagger = pycrfsuite.Tagger()
    with tempfile.TemporaryDirectory() as folder:
        path = str(Path(folder, "model.crfsuite"))
        trainer.train(path)
        tagger.open(path)

    def tag(sentences, langs=None):
        pairs = zip(sentences, langs or [None] * len(sentences), strict=True)
        return [tagger.tag(list(_crf_features(*pair))) for pair in pairs]

    return tag


def spacy_pipeline(posts, epochs):
    """spaCy's tokenizer and its default CNN `tagger`."""
    spacy.util.fix_random_seed(0)
    nlp = spacy.blank("xx")
    nlp.add_pipe("tagger")
    examples = []
    for pairs in filter(None, map(_pairs, posts)):
        words, tags = map(list, zip(*pairs, strict=True))
        examples.append(Example(Doc(nlp.vocab, words), Doc(nlp.vocab, words, tags=tags)))
    optimizer = nlp.initialize(lambda: examples)
    for _ in range(epochs):
        random.shuffle(examples)
        for batch in minibatch(examples, 32):
            nlp.update(batch, sgd=optimizer, drop=0.1)
    return nlp


def train_spacy(posts, epochs=20):
    nlp = spacy_pipeline(posts, epochs)

    def tag(sentences, langs=None):
        docs = nlp.pipe(Doc(nlp.vocab, [word or "_" for word in words]) for words in sentences)
        return [[token.tag_ for token in doc] for doc in docs]

    return tag
