"""`review`."""

from pathlib import Path
from typing import Annotated

from typer import Option

from sieve.cli import options as o


def _home(ruleset: str) -> tuple[Path, str]:
    """The file that keeps the corrections, and the ruleset that it extends if it is new."""
    from sieve.cli import shared
    from sieve.data.errors import at
    from sieve.ruleset import loading

    if ruleset in shared.registry().rulesets:
        name = "review" if ruleset == "default" else f"review-{ruleset.replace('/', '-')}"
        return Path(f"{name}.yaml"), ruleset
    path = Path(ruleset).expanduser()
    if not path.exists() and path.suffix.lower() not in (".yaml", ".yml"):
        loading.locate(ruleset, shared.registry())  # It says what may have been meant.
    if not path.parent.is_dir():
        raise at(path, None, "its folder doesn't exist")
    return path, "default"


def review(
    paths: o.Paths,
    ruleset: Annotated[
        str,
        Option(
            "--ruleset",
            "-r",
            help="The YAML file that keeps your corrections, or a shipped ruleset to start from.",
        ),
    ] = "default",
    port: Annotated[
        int | None, Option(min=0, max=65535, help="Listen on this port; 0 takes any free one.")
    ] = None,
    open: Annotated[bool, Option("--open", help="Open the page in your browser.")] = False,
    input_format: o.InputFormat = None,
    text_field: o.TextField = None,
    id_field: o.IdField = None,
    markup: o.Markup = None,
    no_cache: o.NoCache = False,
) -> None:
    """Read, check and correct the results in a local web page."""
    import webbrowser
    from contextlib import suppress
    from importlib.util import find_spec

    from sieve.batch import inputs
    from sieve.cli import shared
    from sieve.data.errors import SieveError, at
    from sieve.io.cache import Cache, cache_folder
    from sieve.io.files import is_among
    from sieve.io.rows import Fields
    from sieve.reports.terminal import complain

    if not (find_spec("starlette") and find_spec("uvicorn")):
        raise SieveError('`sieve review` needs `pip install "coref-sieve[review]"`')
    from sieve.review.desk import Desk
    from sieve.review.serving import serve
    from sieve.review.store import Store

    registry, (path, extends) = shared.registry(), _home(ruleset)
    files = inputs.find(paths, registry, input_format, fields=Fields(text_field, id_field, markup))
    if is_among(path, inputs.paths_read(files, registry)):
        raise at(path, None, "is an input too; choose another --ruleset")
    store = Store(path, extends, registry, None if no_cache else Cache(cache_folder()))
    samples = []
    for sample in inputs.read(files, registry):
        if isinstance(sample, SieveError):
            complain(sample)
        else:
            samples.append(sample)
    if not samples:
        raise SieveError("there is no document to review")

    def announce(address: str) -> None:
        new = f", a new file that extends {extends}" * (not path.exists())
        shared.say(f"Corrections go to {path}{new}. Open this address; Ctrl-C ends.")
        print(address, flush=True)
        if open:
            webbrowser.open(address)

    with suppress(KeyboardInterrupt):
        serve(Desk(samples, store), port, announce)
