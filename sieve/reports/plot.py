"""Precision against recall, as a picture."""

from collections.abc import Sequence
from pathlib import Path

from sieve.data.errors import SieveError, at
from sieve.io.files import atomic
from sieve.workbench.sweep import Point


def check(path: Path) -> None:
    """Refuse now, not after the sweep, a picture that can't be made."""
    if path.suffix.lower() not in (".png", ".svg"):
        raise at(path, None, "a plot's name must end in .png or .svg")
    try:
        import matplotlib  # noqa: F401
    except ImportError:
        raise SieveError("--plot needs matplotlib: install Sieve with its `plot` extra") from None


def write(points: Sequence[Point], parameter: str, metric: str, path: Path) -> None:
    """A line for each ruleset, its points labelled with the parameter's values."""
    from matplotlib import rc_context
    from matplotlib.figure import Figure

    with rc_context({"text.parse_math": False, "svg.fonttype": "none"}):
        figure = Figure(figsize=(7, 5), layout="constrained")
        axes = figure.subplots()
        for ruleset in dict.fromkeys(point.ruleset for point in points):
            own = [point for point in points if point.ruleset == ruleset]
            axes.plot(
                [p.recall for p in own], [p.precision for p in own], marker="o", label=ruleset
            )
            for point in own:
                place = point.recall, point.precision
                axes.annotate(
                    str(point.value), place, xytext=(4, 4), textcoords="offset points", size=8
                )
        axes.set(xlabel=f"{metric} recall", ylabel=f"{metric} precision", title=parameter)
        axes.grid(alpha=0.3)
        axes.legend()
        with atomic(path) as stream:
            figure.savefig(stream, format=path.suffix.lower()[1:], dpi=150)
