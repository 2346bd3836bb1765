"""What the commands have in common: loading, printing, progress and watching."""

import json
import logging
import sys
import time
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Any

from sieve.batch import inputs
from sieve.cli.names import reporting_names
from sieve.data.errors import SieveError, unknown
from sieve.extension.registry import Registry, installed
from sieve.io.cache import Cache, cache_folder
from sieve.reports.terminal import complain, console, line
from sieve.resolver import Resolver
from sieve.ruleset import loading
from sieve.scoring.evaluation import Bench
from sieve.scoring.setting import Setting, require_labels

POLL = 0.2


def say(message: object) -> None:
    """Tell the user something that is no part of the result."""
    print(line(message), file=sys.stderr)


class _Complaints(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        complain(record.getMessage())


_COMPLAINTS = _Complaints()


def registry() -> Registry:
    """The installed plugins. From now on, logged warnings such as a broken plugin's are shown."""
    logging.getLogger().addHandler(_COMPLAINTS)
    return installed()


def resolver(
    name: str,
    no_cache: bool = False,
    model: Path | None = None,
    trained: bool = True,
    annotating: bool = True,
) -> Resolver:
    """The ruleset, with another model if one is given; its models are checked if `trained`.

    If it is for `annotating`, what the annotator needs is fetched now, before any worker starts.
    """
    made = Resolver(
        loading.read(name, registry()), registry(), None if no_cache else Cache(cache_folder())
    )
    if model:
        from sieve.training.fitting import ranked_pass

        made = made.changed(
            {"passes": [{"name": ranked_pass(made).name, "rank": {"model": str(model.absolute())}}]}
        )
    if trained:
        made.check_models()
    if annotating:
        made.annotator.prepare()
    return made


def choice(what: str, given: str, valid: Iterable[str]) -> str:
    """`given`, if it is valid."""
    valid = list(valid)
    if given not in valid:
        raise SieveError(unknown(what, given, valid))
    return given


def track(items: Sequence[Any], description: str) -> Iterable[Any]:
    """Iterate with a progress bar, if standard error is a terminal."""
    if not sys.stderr.isatty():
        return items
    from rich.progress import track as bar

    return bar(items, description, console=console(stderr=True), transient=True)


def bench(
    paths: Sequence[str], setting: Setting, format: str | None = None, labelled: bool = True
) -> Bench:
    """The documents behind these paths, which must have gold labels if `labelled`."""
    samples = inputs.samples(inputs.find(paths, registry(), format, gold=True), registry())
    if labelled:
        require_labels(samples, ", ".join(paths))
    return Bench(samples, setting, track)


def show(parts: Iterable[Any]) -> None:
    """Print a report's parts with a blank line between them."""
    screen = console()
    for number, part in enumerate(parts):
        if number:
            screen.print()
        screen.print(part)


def look(output: Path | None, width: int) -> dict[str, Any]:
    """The console's options for a report that goes to the screen, or to a file at this width."""
    if output:
        return {"width": width, "color_system": None}
    screen = console()
    return {
        "width": screen.width,
        "color_system": screen.color_system,
        "force_terminal": screen.is_terminal,
    }


def show_json(data: object) -> None:
    print(json.dumps(data))


def repeat(
    run: Callable[[], int | None], watch: bool, ruleset: str, paths: Sequence[str] = ()
) -> None:
    """Run once and exit with its status; or with `watch`, again after each save until Ctrl-C."""
    run = reporting_names()(run)
    if not watch:
        sys.exit(run() or 0)
    if "-" in paths:
        raise SieveError("--watch can't read standard input twice")
    files = {loading.locate(ruleset, registry())}

    def stamps() -> list[object]:
        return [path.stat().st_mtime_ns if path.exists() else None for path in sorted(files)]

    while True:
        console().clear()
        before = None
        try:
            files.update(inputs.paths_read(inputs.find(paths, registry(), quiet=True), registry()))
            files.update(loading.read(ruleset, registry()).files())
            before = stamps()
            run()
        except SieveError as error:
            complain(error)
        sys.stdout.flush()
        before = before or stamps()
        say("Watching for changes; Ctrl-C ends.")
        while stamps() == before:
            time.sleep(POLL)
        time.sleep(POLL)  # Let the editor finish writing.
