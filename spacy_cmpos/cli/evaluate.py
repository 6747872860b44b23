"""`cmpos evaluate`."""

import json
from pathlib import Path
from typing import Annotated, Any

import typer

from spacy_cmpos.cli import common
from spacy_cmpos.display.terminal import print_table
from spacy_cmpos.support.replacing import writing


def evaluate(
    model: Annotated[str, typer.Argument(help="A folder, an installed model, default or rules.")],
    gold: Annotated[Path, typer.Argument(help="A tagged file or folder.")],
    as_json: common.AsJson = False,
    report: Annotated[Path | None, typer.Option(help="Also write this HTML page.")] = None,
    compare: Annotated[
        str | None, typer.Option(help="Another model: is the difference significant?")
    ] = None,
    tag_map: common.TagMap = None,
    format: common.Format = None,
    columns: common.Columns = None,
    encoding: common.Encoding = "utf-8",
    xpos: common.Xpos = False,
    strict: common.Strict = False,
) -> None:
    """Score a model on gold tokens, with language tags gold, predicted and absent."""
    from spacy_cmpos.corpus.formats.opening import corpus_files
    from spacy_cmpos.corpus.formats.writer import encode
    from spacy_cmpos.corpus.gold import read_gold, with_upos
    from spacy_cmpos.evaluation import conditions
    from spacy_cmpos.evaluation.report import html_report
    from spacy_cmpos.runtime.pipeline import ModelChoice

    options = common.read_options(format, columns, encoding, xpos, strict)
    posts = with_upos(read_gold(gold, options), tag_map)
    pipelines = [ModelChoice(name).load() for name in (model, compare) if name is not None]
    scales = (conditions.choose_scale(pipeline, posts) for pipeline in pipelines)
    scale = max(scales, key=conditions.SCALES.index)
    evaluation, *others = (conditions.evaluate(pipeline, posts, scale) for pipeline in pipelines)
    summary = evaluation.summary()
    if others:
        summary["comparison"] = evaluation.compared_with(others[0])
    verdicts = [_verdict(str(compare), *item) for item in summary.get("comparison", {}).items()]
    if report:
        with writing(report, corpus_files(gold)) as stream:
            stream.write(
                encode(html_report(f"{model} on {gold.name}", evaluation, posts, verdicts))
            )
    if as_json:
        print(json.dumps(summary, indent=2))
        return
    print(conditions.SCALE_NOTES[scale], end="\n\n")
    _print_scores(summary)
    for verdict in verdicts:
        print(verdict)


def _verdict(other: str, condition: str, result: dict[str, Any]) -> str:
    return (
        f"With language tags {condition}: {result['difference']:+.2f} points against {other} "
        f"({result['accuracies'][1]:.2f}), which is {'' if result['significant'] else 'not '}"
        f"significant (p = {result['p_value']:.3f})."
    )


def _print_scores(summary: dict[str, Any]) -> None:
    by_condition = summary["conditions"]
    print_table(
        ["Language tags", "Accuracy", "95% interval", "Tokens"],
        (
            [
                name,
                f"{row['accuracy']:.2f}",
                "{:.2f}-{:.2f}".format(*row["interval"]),
                str(row["tokens"]),
            ]
            for name, row in by_condition.items()
        ),
    )
    if summary["language_accuracy"] is not None:
        print(f"Word languages: {summary['language_accuracy']:.2f} right.", end="\n\n")
    for key, heading in (("words", "Words"), ("per_language", "Language"), ("per_tag", "Tag")):
        tables = [scores[key] for scores in by_condition.values()]
        rows = [
            [name, str(row["tokens"]), *(f"{table[name]['accuracy']:.2f}" for table in tables)]
            for name, row in tables[0].items()
        ]
        if rows:
            print_table([heading, "Tokens", *by_condition], rows)
