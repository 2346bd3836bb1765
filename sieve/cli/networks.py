"""`models`: list encoders, fetch one ahead of time, and remove one."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Context, Option, Typer

if TYPE_CHECKING:
    from sieve.extension.networks import Networks

app = Typer(help="List the encoders; fetch or remove one.", rich_markup_mode=None)
Name = Annotated[str, Argument(help="An encoder's name or folder.")]
Json = Annotated[bool, Option("--json", help="Print JSON.")]


def _stores() -> list["Networks"]:
    from sieve.cli import shared

    annotators = shared.registry().rules["annotator"].values()
    return [rule.marks["networks"] for rule in annotators if "networks" in rule.marks]


def _store(name: str) -> "Networks":
    """The one that lists the name. A folder goes to the first, which is Sieve's own."""
    stores = _stores()
    return next((s for s in stores if any(x.name == name for x in s.listed())), stores[0])


def _megabytes(size: int) -> str:
    return f"{size / 1e6:,.0f} MB"


@app.callback(invoke_without_command=True)
def _bare(context: Context, json: Json = False) -> None:
    if not context.invoked_subcommand:
        listed(json)


@app.command("list")
def listed(json: Json = False) -> None:
    """Show each encoder, and whether it is ready for use offline."""
    from sieve.cli import shared
    from sieve.reports.terminal import table

    found = [listing for store in _stores() for listing in store.listed()]
    if json:
        shared.show_json([each._asdict() | {"folder": str(each.folder)} for each in found])
        return
    rows = [(x.name, x.base, x.state, _megabytes(x.size) if x.size else "") for x in found]
    shared.show([table(["encoder", "built on", "state", ">size"], rows)])


@app.command()
def fetch(
    name: Name,
    base: Annotated[
        Path | None,
        Option("--from", help="A folder with the base model's files, in place of a download."),
    ] = None,
) -> None:
    """Download and build an encoder now, so that later runs need no network."""
    from sieve.cli import shared

    found = _store(name).fetch(name, base)
    shared.say(f"{found.name} is ready: {_megabytes(found.size)} in {found.folder}")


@app.command()
def remove(name: Name) -> None:
    """Delete what `fetch` built. The download stays in the hub's cache, which others share."""
    from sieve.cli import shared

    freed = _store(name).remove(name)
    shared.say(f"Removed {name}: {_megabytes(freed)}" if freed else f"{name} was not fetched")
