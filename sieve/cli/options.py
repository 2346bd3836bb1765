"""The arguments and options that several commands share."""

import os
from pathlib import Path
from typing import Annotated

from typer import Argument, BadParameter, Option


def is_folder(output: str | None) -> bool:
    """Whether it is one, or is to be one as a slash says."""
    return bool(output and (output.endswith(("/", os.sep)) or os.path.isdir(output)))


def output_file(output: str) -> Path:
    """A `Path` would drop the slash, and a file would get the name meant for a folder."""
    if is_folder(output) and not os.path.isdir(output):
        raise BadParameter(f"{output} is a folder; name a file")
    return Path(output)


Paths = Annotated[list[str], Argument(help="Files, folders or globs; - reads standard input.")]
Ruleset = Annotated[
    str, Option("--ruleset", "-r", help="A shipped ruleset's name, or a YAML file.")
]
Rulesets = Annotated[
    list[str], Option("--ruleset", "-r", help="A name or a YAML file; give it again for each.")
]
Model = Annotated[
    Path | None, Option(help="A trained model, in place of the last ranked pass's own.")
]
InputFormat = Annotated[str | None, Option(help="Read this format, whatever the files' names say.")]
TextField = Annotated[
    str | None, Option(help="The column or JSON field that holds the text; `text` by default.")
]
IdField = Annotated[
    str | None, Option(help="The column or JSON field that holds the id; `id` by default.")
]
Markup = Annotated[
    str | None, Option(help="What the texts in rows are written in: text, markdown or html.")
]
Raw = Annotated[
    bool, Option("--raw", help="Give the resolver only the text: no gold words or syntax.")
]
GoldMentions = Annotated[
    bool, Option("--gold-mentions", help="Give the resolver the gold mentions' spans.")
]
MaxMentions = Annotated[
    int | None, Option(min=1, help="Use only each document's first N gold mentions.")
]
Singletons = Annotated[bool, Option("--singletons", help="Keep entities that have one mention.")]
Match = Annotated[str, Option(help="Match mentions by `exact` span, or by `head`.")]
Json = Annotated[bool, Option("--json", help="Print JSON.")]
NoCache = Annotated[bool, Option("--no-cache", help="Neither read nor store annotations.")]
Cache = Annotated[
    bool, Option("--cache", help="Store annotations even if there are many documents.")
]
Watch = Annotated[
    bool, Option("--watch", help="Run again whenever the ruleset or an input is saved.")
]
Output = Annotated[
    Path | None,
    Option("--output", "-o", parser=output_file, metavar="FILE", help="Write to this file."),
]
Jobs = Annotated[int, Option("--jobs", "-j", min=1, max=512, help="Processes to use.")]
Scheduler = Annotated[
    str | None, Option(help="Run on this Dask scheduler; --output is then a folder.")
]
Metric = Annotated[str, Option(help="The score to go by, such as conll, antecedent or pairwise.")]
Seed = Annotated[int, Option(min=0, help="The same seed gives the same result.")]
Examples = Annotated[int, Option(min=0, help="Examples to show of each kind.")]
Pass = Annotated[str | None, Option("--pass", help="Which ranked pass; the last by default.")]
