"""The `sieve` command. A command imports what it needs when it runs, so that help is instant."""

import os
import sys
from io import TextIOWrapper

import typer

from sieve.batch.garbage import collect_seldom
from sieve.cli import (
    authoring,
    improving,
    learning,
    listing,
    measuring,
    networks,
    resolving,
    reviewing,
)
from sieve.cli.names import reporting_names
from sieve.cli.suggesting import suggest
from sieve.data.errors import SieveError

app = typer.Typer(
    help="Find which phrases of an English text refer to the same thing, by rules you can edit.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
for _command in (
    *(resolving.resolve, resolving.rewrite, authoring.explain, authoring.check, authoring.test),
    authoring.show,
    *(authoring.rules, authoring.schema, measuring.evaluate, measuring.score, measuring.errors),
    *(measuring.stats, improving.compare, improving.ablate, improving.sweep, improving.tune),
    suggest,
    *(reviewing.review, listing.entities, listing.quotations),
    *(learning.train, learning.features),
):
    app.command(short_help=_command.__doc__)(reporting_names()(_command))
app.add_typer(networks.app, name="models")


def _version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        print(f"sieve {version('coref-sieve')}")
        raise typer.Exit


@app.callback()
def _options(
    version: bool = typer.Option(False, "--version", callback=_version, help="Show the version."),
) -> None:
    """Holds the options that come before a command."""


def main() -> None:
    """Run the command line. Every fault is one line, unless SIEVE_DEBUG asks for a traceback."""
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # Idle BLAS threads spin, and gain nothing.
    collect_seldom()
    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        app(prog_name="sieve")
    except Exception as error:
        if os.environ.get("SIEVE_DEBUG"):
            raise
        from sieve.reports.terminal import complain

        advice = f"{type(error).__name__}: {error} (SIEVE_DEBUG=1 shows where)"
        complain(error if isinstance(error, SieveError) else advice)
        sys.exit(1)
