"""Posts as spaCy Docs, and back."""

from collections.abc import Iterable, Iterator

from spacy.tokens import Doc, Span
from spacy.vocab import Vocab

from spacy_cmpos.corpus.post import Post, or_none
from spacy_cmpos.extensions import CONFIDENCE, LANG, Extension, Languages
from spacy_cmpos.text.tokens import with_whitespace, without_surrogates

FIELDS = "cmpos_fields"


def post_to_doc(post: Post, vocab: Vocab, lang_attr: str = LANG) -> Doc:
    """A Doc of the post's text. It has tokens for extra whitespace, and none for empty words."""
    text, starts = post.layout()
    kept = [index for index, word in enumerate(post.tokens) if word]
    offsets = [starts[index] for index in kept]
    words = [without_surrogates(post.tokens[index]) for index in kept]
    doc = Doc(vocab, *with_whitespace(text, words, offsets))
    languages = Languages(lang_attr)
    index_at = dict(zip(offsets, kept, strict=True))
    for token in doc if post.tags or post.pos or post.langs else ():
        if (index := index_at.get(token.idx)) is not None:
            token.tag_ = (post.tags and post.tags[index]) or ""
            token.pos_ = (post.pos and post.pos[index]) or ""
            if post.langs:
                token._.set(languages.name, post.langs[index])
    if post.confidence and len(kept) == len(post.tokens):
        Extension(CONFIDENCE).write(doc, offsets, post.confidence)
    if post.fields:
        doc.user_data[FIELDS] = {
            name: without_surrogates(value) if isinstance(value, str) else value
            for name, value in post.fields.items()
        }
    return doc


def doc_to_post(doc: Doc, lang_attr: str = LANG) -> Post:
    (post,) = _to_posts(doc, [doc[:]], lang_attr)
    return post


def doc_to_sentences(doc: Doc, lang_attr: str = LANG) -> list[Post]:
    has_sentences = len(doc) and doc.has_annotation("SENT_START")
    return list(_to_posts(doc, doc.sents if has_sentences else [doc[:]], lang_attr))


def _to_posts(doc: Doc, spans: Iterable[Span], lang_attr: str) -> Iterator[Post]:
    """Each span's tokens, less whitespace. Where it has no `tag_`, its `pos_` is the tag."""
    langs, confidence = Languages(lang_attr).read_all(doc), Extension(CONFIDENCE).read_all(doc)
    for span in spans:
        kept = [token for token in span if not token.text.isspace()]
        pos = or_none([token.pos_ for token in kept])
        yield Post(
            words=[token.text for token in kept],
            langs=langs and or_none([langs[token.i] for token in kept]),
            tags=or_none([token.tag_ or None for token in kept]) or pos,
            pos=pos,
            confidence=confidence and or_none([confidence[token.i] for token in kept]),
            text=span.text_with_ws,
            starts=[token.idx - span.start_char for token in kept],
            fields=dict(doc.user_data.get(FIELDS, {})),
        )
