"""A page of posts, coloured by tag and language."""

from collections.abc import Iterable
from typing import BinaryIO

from spacy_cmpos.corpus.formats.writer import PostWriter, encode
from spacy_cmpos.corpus.post import LABELS, Post
from spacy_cmpos.display.pages import marked_post, render_page


class HtmlWriter(PostWriter):
    def render_post(self, post: Post) -> str:
        tokens = zip(post.tokens, *map(post.labels, LABELS), strict=True)
        return marked_post(*post.layout(), tokens) + "\n"

    def write(self, parts: Iterable[bytes], stream: BinaryIO) -> None:
        stream.write(encode(render_page("posts.html")))
        stream.writelines(parts)
