"""Posts as spaCy Docs, and back."""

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
    if post.fields:
        doc.user_data[FIELDS] = {
            name: without_surrogates(value) if isinstance(value, str) else value
            for name, value in post.fields.items()
        }
    return doc


def doc_to_sentences(doc: Doc, lang_attr: str = LANG) -> list[Post]:
    spans = doc.sents if doc.has_annotation("SENT_START") else [doc[:]]
    return [_span_to_post(span, lang_attr) for span in spans]


def doc_to_post(doc: Doc, lang_attr: str = LANG) -> Post:
    return _span_to_post(doc[:], lang_attr)


def _span_to_post(span: Span, lang_attr: str) -> Post:
    """The span's tokens, less whitespace. Where it has no `tag_`, its `pos_` is the tag."""
    kept = [token for token in span if not token.text.isspace()]

    def values(extension: Extension) -> list | None:
        return or_none(extension.read(kept) or [])

    pos = or_none([token.pos_ for token in kept])
    return Post(
        words=[token.text for token in kept],
        langs=values(Languages(lang_attr)),
        tags=or_none([token.tag_ or None for token in kept]) or pos,
        pos=pos,
        confidence=values(Extension(CONFIDENCE)),
        text=span.text_with_ws,
        starts=[token.idx - span.start_char for token in kept],
        fields=dict(span.doc.user_data.get(FIELDS, {})),
    )
