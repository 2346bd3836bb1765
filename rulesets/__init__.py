"""The shipped rulesets, as a plugin."""

from pathlib import Path

from sieve.plugin import hookimpl


@hookimpl
def sieve_rulesets() -> list[Path]:
    return sorted(Path(__file__).parent.rglob("*.yaml"))
