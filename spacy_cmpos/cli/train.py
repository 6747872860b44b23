"""`cmpos train`."""

from pathlib import Path
from typing import Annotated, Any

import typer

from spacy_cmpos.cli import common
from spacy_cmpos.display.terminal import say
from spacy_cmpos.errors import CmposError
from spacy_cmpos.text.columns import TAG


def train(
    output: Annotated[Path, typer.Option("--output", "-o", help="The model's folder.")],
    corpora: Annotated[list[Path] | None, typer.Argument(help="Tagged files or folders.")] = None,
    sources: Annotated[
        Path | None, typer.Option(help="A YAML or JSON list of corpora, with weights and maps.")
    ] = None,
    emissions: Annotated[str, typer.Option(help="features, or the paper's counts.")] = "features",
    dictionary: Annotated[
        str | None, typer.Option(help="Rows of word, class and perhaps language; or builtin.")
    ] = None,
    wordnet: Annotated[bool, typer.Option("--wordnet", help="Use WordNet's classes.")] = False,
    base: Annotated[str | None, typer.Option(help="A model to adapt, such as default.")] = None,
    lexicon: Annotated[
        Path | None, typer.Option(help="Words whose tags are fixed, saved with the model.")
    ] = None,
    tag_map: common.TagMap = None,
    language_map: Annotated[
        Path | None, typer.Option(help="Rows of a language label and what it stands for.")
    ] = None,
    seed: Annotated[int, typer.Option(min=0, help="For the order of training.")] = 0,
    format: common.Format = None,
    columns: common.Columns = None,
    encoding: common.Encoding = "utf-8",
    xpos: common.Xpos = False,
    strict: common.Strict = False,
) -> None:
    """Train a spaCy pipeline on tagged corpora."""
    from spacy_cmpos.components import pipelines, saving
    from spacy_cmpos.components.trainable import base_taggers
    from spacy_cmpos.corpus.sources import read_source, read_source_list
    from spacy_cmpos.taggers.language import LanguageTagger
    from spacy_cmpos.taggers.pos import PosTagger
    from spacy_cmpos.taggers.training import Recipe, has_labels, train_taggers

    settings: list[Any] = [*(corpora or []), *(read_source_list(sources) if sources else [])]
    if not settings:
        raise CmposError("name a corpus to train on, or a list of them with --sources")
    saving.check_replaceable(output)
    options = common.read_options(format, columns, encoding, xpos, strict)
    read = [read_source(setting, options) for setting in settings]
    recipe = Recipe(emissions, dictionary, wordnet, tag_map, language_map, seed)
    bases = base_taggers(base, PosTagger, LanguageTagger)
    pos_tagger, language_tagger = train_taggers(read, recipe, *bases)
    if lexicon and not pos_tagger:
        raise CmposError("a lexicon fixes parts of speech, and the corpus has none")
    if lexicon and pos_tagger:
        pos_tagger = pos_tagger.with_lexicon_file(lexicon)
    saving.save_pipeline(pipelines.assemble(pos_tagger, language_tagger), output)
    tokens = sum(len(post.tokens) for source in read for post in source.posts)
    learnt = (
        f"{len(pos_tagger.labels)} tags"
        if pos_tagger and has_labels(read, TAG)
        else "word languages only"
    )
    say(f"Trained on {tokens:,} tokens with {learnt}; saved to {output}")
