"""`cmpos evaluate`."""

import json
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any

import typer

from spacy_cmpos.cli import common
from spacy_cmpos.corpus.formats.opening import corpus_files
from spacy_cmpos.corpus.formats.writer import encode
from spacy_cmpos.corpus.gold import read_gold, with_upos
from spacy_cmpos.display.terminal import print_table
from spacy_cmpos.support.replacing import writing


def evaluate(
    model: Annotated[
        str, typer.Argument(help="A model's folder or name, default, rules, or a tagged file.")
    ],
    gold: Annotated[Path, typer.Argument(help="A labelled file or folder.")],
    as_json: common.AsJson = False,
    report: common.Report = None,
    compare: Annotated[
        str | None, typer.Option(help="Another model or file: is the difference significant?")
    ] = None,
    tag_map: common.TagMap = None,
    format: common.Format = None,
    columns: common.Columns = None,
    encoding: common.Encoding = "utf-8",
    xpos: common.Xpos = False,
    strict: common.Strict = False,
) -> None:
    """Score a model on gold tokens, or a file that any system has tagged."""
    from spacy_cmpos.evaluation import conditions
    from spacy_cmpos.evaluation.guesses import read_guesses, run_model
    from spacy_cmpos.evaluation.report import html_report
    from spacy_cmpos.runtime.pipeline import ModelChoice

    options = common.read_options(format, columns, encoding, xpos, strict)
    posts = with_upos(read_gold(gold, options, need=None), tag_map)
    names, files, systems = [model, *filter(None, [compare])], corpus_files(gold), []
    for name in names:
        if _is_tagged_file(name):
            # A layout that was named for the gold file may serve for a file of the same kind.
            alike = Path(name).suffix == gold.suffix
            own = options if alike else replace(options, format=None, columns=None)
            systems.append(read_guesses(Path(name), posts, own, tag_map))
            files += corpus_files(Path(name))
        else:
            systems.append(run_model(ModelChoice(name).load(), posts))
    scales = (conditions.choose_scale(system, posts) for system in systems)
    scale = max(scales, key=conditions.SCALES.index)
    evaluation, *others = (conditions.evaluate(system, posts, scale) for system in systems)
    summary = evaluation.summary()
    if others:
        summary["comparison"] = evaluation.compared_with(others[0])
    verdicts = [_verdict(str(compare), *item) for item in summary.get("comparison", {}).items()]
    if report:
        with writing(report, files) as stream:
            page = html_report(f"{model} on {gold.name}", evaluation, posts, verdicts)
            stream.write(encode(page))
    if as_json:
        print(json.dumps(summary, indent=2))
        return
    if summary["conditions"]:
        print(conditions.SCALE_NOTES[scale], end="\n\n")
        _print_tag_scores(summary["conditions"])
    if summary["languages"]:
        _print_language_scores(summary)
    for verdict in verdicts:
        print(verdict)


def _is_tagged_file(name: str) -> bool:
    path = Path(name)
    is_model = name in ("default", "rules") or any(
        (path / f).exists() for f in ("config.cfg", "meta.json")
    )
    return path.exists() and not is_model


def _verdict(other: str, condition: str, result: dict[str, Any]) -> str:
    subjects = {"languages": "Word languages", "file": "Tags"}
    return (
        f"{subjects.get(condition, f'With language tags {condition}')}: "
        f"{result['difference']:+.2f} points against {other} ({result['accuracies'][1]:.2f}), "
        f"which is {'' if result['significant'] else 'not '}significant "
        f"(p = {result['p_value']:.3f})."
    )


def _print_tag_scores(by_condition: dict[str, Any]) -> None:
    cells = "{accuracy:.2f} {interval[0]:.2f}-{interval[1]:.2f} {tokens}"
    print_table(
        ["Language tags", "Accuracy", "95% interval", "Tokens"],
        ([name, *cells.format(**row).split()] for name, row in by_condition.items()),
    )
    for key, heading in (("words", "Words"), ("per_language", "Language"), ("per_tag", "Tag")):
        tables = [scores[key] for scores in by_condition.values()]
        rows = [
            [name, str(row["tokens"]), *(f"{table[name]['accuracy']:.2f}" for table in tables)]
            for name, row in tables[0].items()
        ]
        if rows:
            print_table([heading, "Tokens", *by_condition], rows)


def _print_language_scores(summary: dict[str, Any]) -> None:
    print(f"Word languages: {summary['language_accuracy']:.2f} right.", end="\n\n")
    cells = "{tokens} {precision:.2f} {recall:.2f} {f1:.2f}"
    print_table(
        ["Language", "Tokens", "Precision", "Recall", "F1"],
        ([name, *cells.format(**row).split()] for name, row in summary["languages"].items()),
    )
