"""Find a ruleset, follow its `extends`, and turn the merged files into typed specs."""

import os
from copy import deepcopy
from dataclasses import dataclass
from pathlib import Path

from sieve.data.errors import SieveError, unknown
from sieve.extension.functions import Call
from sieve.extension.registry import Registry
from sieve.io import limits
from sieve.io.files import is_among
from sieve.ruleset import paths
from sieve.ruleset import source as yaml_source
from sieve.ruleset.extending import Draft, Written, merge, typed_pass
from sieve.ruleset.knowledge import Knowledge
from sieve.ruleset.shapes import typed
from sieve.ruleset.source import Yaml
from sieve.ruleset.specs import ConfidenceSpec, LinkSpec, MentionsSpec, PassSpec, Veto


@dataclass(frozen=True)
class Ruleset:
    """A checked ruleset, with all that it inherits."""

    name: str
    mentions: MentionsSpec
    confidence: ConfidenceSpec
    constraints: tuple[Call, ...]
    passes: tuple[tuple[str, PassSpec], ...]
    """Each with its kind."""
    rules: tuple[LinkSpec, ...]
    """Every link pass that was ever declared, dropped or not: the feature `rules`."""
    vetoes: tuple[Veto, ...]
    knowledge: Knowledge
    sources: tuple[Yaml, ...]
    """The files that were merged; the ruleset's own is last."""
    shipped: frozenset[str]
    """The paths that installed rulesets name."""
    places: tuple[paths.Place, ...]
    written: Draft

    @classmethod
    def of(cls, draft: Draft, registry: Registry) -> "Ruleset":
        put_in = draft.knowledge.conditions.put_in
        return cls(
            draft.name,
            typed(MentionsSpec, put_in(draft.mentions)),
            typed(ConfidenceSpec, draft.confidence),
            tuple(map(Call.of, draft.constraints)),
            tuple(typed_pass(written, registry) for written in put_in(draft.passes)),
            tuple(typed(LinkSpec, written) for written in put_in(draft.rules)),
            tuple(typed(Veto, put_in(each.written)) for each in draft.knowledge.forbidden.values()),
            draft.knowledge,
            tuple(draft.sources),
            frozenset(draft.shipped),
            tuple(paths.places(vars(draft), registry)),
            draft,
        )

    def files(self) -> list[Path]:
        """Every file that the ruleset is read from."""
        named = [file for place in self.places for file in place.mark.files(place.path)]
        return [source.path for source in self.sources] + self.knowledge.files + named

    def error(self, name: str, cause: str) -> SieveError:
        """An error at the line that has the last word on a pass."""
        for source in reversed(self.sources):
            for index, written in enumerate(source.data.get("passes", ())):
                if written["name"] == name:
                    return source.error(("passes", index), cause)
        return SieveError(cause)

    def extended(self, changes: Written, registry: Registry) -> "Ruleset":
        """A copy, as a file with these changes would extend it."""
        draft = deepcopy(self.written, {id(self.written.sources): self.written.sources})
        merge(draft, Yaml(Path(self.name), changes, {}), registry, bool(self.sources))
        return Ruleset.of(draft, registry)


def locate(name: str | os.PathLike[str], registry: Registry, folder: Path = Path()) -> Path:
    """The file of a shipped name, or of a path from `folder`."""
    if isinstance(name, str) and name in registry.rulesets:
        return registry.rulesets[name]
    path = folder / Path(name).expanduser()
    if os.path.isfile(path):
        return path
    if path.suffix or len(Path(name).parts) > 1:
        raise SieveError(f"no ruleset file {path}")
    raise SieveError(unknown("ruleset", str(name), registry.rulesets))


def read(name: str | os.PathLike[str], registry: Registry) -> Ruleset:
    """Load a shipped ruleset or a file."""
    return load(yaml_source.read(locate(name, registry)), str(name), registry)


def load(own: Yaml, name: str, registry: Registry) -> Ruleset:
    """The ruleset of a file that has been parsed, and need not be on disk."""
    chain = [own]
    while isinstance(chain[-1].data, dict) and isinstance(chain[-1].data.get("extends"), str):
        child = chain[-1]
        try:
            parent = locate(child.data["extends"], registry, child.path.parent)
        except SieveError as error:
            raise child.error(("extends",), str(error)) from None
        if is_among(parent, (earlier.path for earlier in chain)):
            cycle = " extends ".join(path.name for path in [*(s.path for s in chain), parent])
            raise child.error(("extends",), f"a cycle: {cycle}")
        if len(chain) > limits.RULESET_DEPTH:
            raise child.error(("extends",), f"more than {limits.RULESET_DEPTH} files deep")
        chain.append(yaml_source.read(parent))
    draft = Draft(name, sources=chain[::-1])
    for source in draft.sources:
        merge(draft, source, registry, source is not draft.sources[0])
    return Ruleset.of(draft, registry)
