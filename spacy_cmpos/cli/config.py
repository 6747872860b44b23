"""`cmpos config`."""

from pathlib import Path
from typing import Annotated

import typer

from spacy_cmpos.corpus.formats.writer import encode
from spacy_cmpos.display.pages import render_page
from spacy_cmpos.errors import CmposError
from spacy_cmpos.support.replacing import writing


def config(
    output: Annotated[Path | None, typer.Argument(help="Standard output if not given.")] = None,
    paper: Annotated[bool, typer.Option("--paper", help="For the paper's model.")] = False,
    languages_only: Annotated[
        bool, typer.Option("--languages-only", help="For a corpus with no parts of speech.")
    ] = False,
    base: Annotated[str | None, typer.Option(help="A model to adapt, such as default.")] = None,
) -> None:
    """Write a config for `spacy train`."""
    from spacy_cmpos.components.pipelines import FINISHING, blank_pipeline

    if paper and (languages_only or base):
        raise CmposError("the paper's model has no language tagger, and cannot be adapted")
    if output and output.is_file():
        raise CmposError(
            f"{output} exists and may hold your changes; name a new file, or delete it"
        )
    trained = ["cm_lang_tagger"] * (not paper) + ["cm_hmm_tagger"] * (not languages_only)
    nlp = blank_pipeline()
    for name in trained if paper or languages_only else [*trained, *FINISHING]:
        nlp.add_pipe(name, config={"emissions": "counts"} if paper else {})
    title = "A language tagger" + " and a part-of-speech tagger" * (not languages_only)
    text = render_page(
        "config.cfg",
        title="The paper's model." if paper else f"{title}, with feature emissions.",
        options=" --paper" * paper
        + " --languages-only" * languages_only
        + f" --base {base}" * bool(base),
        pipeline=nlp.pipe_names,
        components=nlp.config["components"],
        trained=trained,
        paper=paper,
        base=base,
    )
    with writing(output) as stream:
        stream.write(encode(text))
