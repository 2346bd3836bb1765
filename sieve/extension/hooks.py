"""The hooks. Each is called once, to fill the registry; order comes from YAML alone."""

from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any, Protocol

import pluggy

from sieve.extension.naming import Naming
from sieve.extension.wording import Wording
from sieve.io.formats import Format

hookspec = pluggy.HookspecMarker("sieve")
hookimpl = pluggy.HookimplMarker("sieve")
Functions = Iterable[Callable[..., Any]]


class Hooks(Protocol):
    """A rule is named after its function, and its keyword-only arguments are its parameters."""

    @hookspec
    def sieve_attributes(self) -> Functions:
        """`(mention) -> value`; None means unknown."""

    @hookspec
    def sieve_matchers(self) -> Functions:
        """`(anaphor, antecedent) -> bool`, or as a decorator of `sieve.plugin` says."""

    @hookspec
    def sieve_entity_matchers(self) -> Functions:
        """`(profile, other) -> bool`, or as `same_key`, `sharing` or `compatible` says."""

    @hookspec
    def sieve_pass_kinds(self) -> Functions:
        """`(state, this) -> None`, or subclasses of `Pass`."""

    @hookspec
    def sieve_cues(self) -> Functions:
        """`(utterance) -> pairs of a label and a mention or None`."""

    @hookspec
    def sieve_outliners(self) -> Functions:
        """`(mentions) -> Outline`: the chapters and the direct speech."""

    @hookspec
    def sieve_namings(self) -> Iterable[Naming]:
        """How a language's names are told from their parts."""

    @hookspec
    def sieve_wordings(self) -> Iterable[Wording]:
        """How the reasons of links are put into words."""

    @hookspec
    def sieve_constraints(self) -> Functions:
        """`(cluster, cluster) -> bool`: whether the two may merge."""

    @hookspec
    def sieve_selectors(self) -> Functions:
        """`(anaphor, candidates, previous) -> mention or None`; candidates come nearest first."""

    @hookspec
    def sieve_head_finders(self) -> Functions:
        """`(document, start, end) -> token`."""

    @hookspec
    def sieve_features(self) -> Functions:
        """`(pairs) -> array`: flags, whole numbers (categories; -1 for none) or real values."""

    @hookspec
    def sieve_annotators(self) -> Functions:
        """`(document, scheme, threads) -> document`, with what was missing filled in."""

    @hookspec
    def sieve_rewriters(self) -> Functions:
        """`(clusters, descriptions, document) -> replacements`."""

    @hookspec
    def sieve_formats(self) -> Iterable[Format]:
        """File formats."""

    @hookspec
    def sieve_rulesets(self) -> Iterable[Path]:
        """YAML files; a ruleset is named after its file."""
