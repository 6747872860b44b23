"""The `cmpos` command. A subcommand imports spaCy and numba only if it needs them, as it runs."""

import logging
import signal
import sys
import warnings
from typing import Any

import typer

from spacy_cmpos.cli import check, config, convert, evaluate, summary, tag, train
from spacy_cmpos.display.terminal import say
from spacy_cmpos.errors import CmposError

app = typer.Typer(
    help="Tag parts of speech and word languages in code-mixed Indian social-media text.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)
for command in (
    tag.tag,
    summary.summary,
    train.train,
    evaluate.evaluate,
    check.check,
    convert.convert,
    config.config,
):
    app.command()(command)


def _show_warning(message: Warning | str, *_: Any) -> None:
    say(f"warning: {message}")


class _NoteHandler(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        say(f"note: {record.getMessage()}")


def main() -> None:
    warnings.showwarning = _show_warning  # type: ignore[assignment]
    sys.stdout.reconfigure(errors="backslashreplace")  # type: ignore[union-attr]
    # Unwinding removes a half-written output.
    for stop in (signal.SIGTERM, getattr(signal, "SIGHUP", signal.SIGTERM)):
        if signal.getsignal(stop) != signal.SIG_IGN:  # As it is under nohup.
            signal.signal(stop, lambda number, _: sys.exit(128 + number))
    notes = logging.getLogger("spacy_cmpos")
    notes.handlers, notes.propagate = [_NoteHandler()], False
    notes.setLevel(logging.INFO)
    try:
        app(prog_name="cmpos")
    except CmposError as error:
        say(f"error: {error}")
        sys.exit(1)
    except OSError as error:
        say(f"error: {error.filename or 'cannot read or write'}: {error.strerror or error}")
        sys.exit(1)
