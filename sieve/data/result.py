"""Results: plain data that pickles and turns into JSON."""

import json
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from operator import index
from typing import Any, Literal, NamedTuple

from sieve.data.document import Span
from sieve.data.errors import SieveError
from sieve.data.speech import Chapter, Quotation

VERSION = 1


class Excerpt(NamedTuple):
    """A stretch of the input, in code points; the end is exclusive."""

    start: int
    end: int
    text: str


class Phrase(NamedTuple):
    """A mention, and the link that put it into its cluster."""

    start: int
    end: int
    text: str
    antecedent: int | None = None
    """An index into the cluster's mentions; None for the first of them."""
    rule: str | None = None
    """The pass that made the link."""
    reasons: tuple[str, ...] = ()
    """What holds for the link and sets it apart: matchers by name, then phrases."""
    margin: float | None = None
    """How far a ranked link's score lies above that of the best other entity, or of none."""
    head: Span | None = None
    kind: str | None = None
    type: str | None = None
    confidence: float | None = None
    """The probability that it refers to what the representative does; None in old results."""
    decided_by: Literal["rule", "model", "declaration"] | None = None
    """What settled the link; None for a cluster's first mention, and in old results."""
    rival: Span | None = None
    """Where the runner-up for its antecedent stands, if there was one."""
    why: str | None = None
    """The reasons in words, for people."""


@dataclass
class Entity:
    """A cluster: the mentions of one thing, in text order."""

    mentions: list[Phrase]
    representative: int = 0
    """The index of the mention that names it best."""
    name: str = ""
    """Its best name, or failing that the representative's text."""
    type: str | None = None
    aliases: list[str] = field(default_factory=list)
    """Its other names, in text order."""

    def __post_init__(self) -> None:
        self.name = self.name or self.mentions[self.representative].text

    @property
    def is_named(self) -> bool:
        """False if it is only ever described."""
        best = self.mentions[self.representative]
        return bool(self.aliases) or best.kind == "proper" or self.name != best.text

    @classmethod
    def named(
        cls, mentions: list[Phrase], representative: int, names: Sequence[str | None]
    ) -> "Entity":
        """The entity of these mentions, given the name that each of them holds, if any."""
        name, *aliases = dict.fromkeys(filter(None, [names[representative], *names])) or [""]
        types = [m.type for m in mentions if m.type and m.kind != "pronoun"]
        types = types or [m.type for m in mentions if m.type]
        type = max(dict.fromkeys(types), key=types.count, default=None)
        return cls(mentions, representative, name, type, aliases)


class Named(NamedTuple):
    """What merging across documents needs to know of a named entity, beyond its cluster."""

    cluster: int | None = None
    """An index into the clusters. A lone name that is in none has a `span`, `name` and `type`."""
    gender: str | None = None
    descriptions: tuple[str, ...] = ()
    """What the text says that it is, in lower case."""
    declared: tuple[str, ...] = ()
    """The phrases of the ruleset's `entities` and `never_merge` that stand for it."""
    span: Span | None = None
    name: str | None = None
    type: str | None = None


@dataclass
class Split:
    """A plural mention that stands for several earlier ones together."""

    mention: Excerpt
    members: list[Excerpt]
    rule: str


@dataclass
class Result:
    """The coreference of one document."""

    id: Any
    """A string, or whatever JSON value a file gave."""
    clusters: list[Entity]
    split_antecedents: list[Split] = field(default_factory=list)
    quotations: list[Quotation] = field(default_factory=list)
    chapters: list[Chapter] = field(default_factory=list)
    named: list[Named] | None = None
    """The entities that have a name, lone mentions too; None in old results."""
    keywords: list[str] = field(default_factory=list)
    """What the text is about."""

    def spans(self) -> list[list[Span]]:
        """The character offsets of each cluster's mentions."""
        return [[(m.start, m.end) for m in cluster.mentions] for cluster in self.clusters]

    def links(self) -> list[tuple[Phrase, Phrase]]:
        """Each mention that has an antecedent, with that antecedent."""
        return [
            (mention, cluster.mentions[mention.antecedent])
            for cluster in self.clusters
            for mention in cluster.mentions
            if mention.antecedent is not None
        ]

    def to_json(self) -> str:
        """One line of JSON."""
        splits = [
            s.mention._asdict() | {"members": [m._asdict() for m in s.members], "rule": s.rule}
            for s in self.split_antecedents
        ]
        data = {"version": VERSION, "id": self.id, "clusters": self.clusters}
        quotations = [quotation._asdict() for quotation in self.quotations]
        chapters = [chapter._asdict() for chapter in self.chapters]
        data |= {"split_antecedents": splits, "quotations": quotations, "chapters": chapters}
        if self.named is not None:
            named = [{k: v for k, v in n._asdict().items() if v or v == 0} for n in self.named]
            data |= {"named": named, "keywords": self.keywords}
        return json.dumps(data, default=_cluster)

    @classmethod
    def from_json(cls, line: str) -> "Result":
        """The result that `to_json` wrote."""
        try:
            data = json.loads(line)
            if data["version"] != VERSION:
                raise SieveError(f"a result of version {data['version']!r}; upgrade Sieve")
            clusters = list(map(_entity, data["clusters"]))
            splits = [
                Split(_excerpt(s), [_excerpt(member) for member in s["members"]], s["rule"])
                for s in data.get("split_antecedents", ())
            ]
            quotations = [
                Quotation(*map(q.get, Quotation._fields)) for q in data.get("quotations", ())
            ]
            chapters = [Chapter(c["start"], c["end"], c["title"]) for c in data.get("chapters", ())]
            named = [_named(each, clusters) for each in data["named"]] if "named" in data else None
            keywords = list(_texts(data.get("keywords", ())))
            return cls(data["id"], clusters, splits, quotations, chapters, named, keywords)
        except (ValueError, KeyError, TypeError, AttributeError, IndexError) as error:
            raise SieveError(f"not a Sieve result: {error!r}") from None


def _cluster(entity: object) -> dict[str, Any]:
    """The JSON encoder asks for one at a time, so a novel's mentions are never all dicts."""
    if not isinstance(entity, Entity):
        raise TypeError(f"Object of type {type(entity).__name__} is not JSON serializable")
    return {
        "name": entity.name,
        "type": entity.type,
        "aliases": entity.aliases,
        "representative": entity.representative,
        "mentions": list(map(_written, entity.mentions)),
    }


def _written(phrase: Phrase) -> dict[str, Any]:
    data = phrase._asdict()
    if phrase.confidence is None:  # An old result gains no empty fields.
        for name in "confidence", "decided_by", "rival", "why":
            if data[name] is None:
                del data[name]
    return data


def _entity(data: dict[str, Any]) -> Entity:
    mentions, representative = list(map(_phrase, data["mentions"])), data["representative"]
    if "name" in data:
        _texts([data["name"], data["type"] or "", *data["aliases"]])
        return Entity(mentions, representative, data["name"], data["type"], list(data["aliases"]))
    names = [mention.text if mention.kind == "proper" else None for mention in mentions]
    return Entity.named(mentions, representative, names)


def _texts(values: Iterable[Any]) -> tuple[str, ...]:
    found = tuple(values)
    if not all(type(value) is str for value in found):
        raise TypeError(f"expected strings, not {found!r}")
    return found


def _named(data: dict[str, Any], clusters: list[Entity]) -> Named:
    cluster, gender = data.get("cluster"), data.get("gender")
    lists = _texts(data.get("descriptions", ())), _texts(data.get("declared", ()))
    _texts([gender or ""])
    if cluster is None:
        start, end = map(index, data["span"])
        _texts([data["name"], data.get("type") or ""])
        return Named(None, gender, *lists, (start, end), data["name"], data.get("type"))
    if index(cluster) not in range(len(clusters)):
        raise ValueError(f"`named` has cluster {cluster!r}, and there is none of that number")
    return Named(cluster, gender, *lists)


def _excerpt(data: dict[str, Any]) -> Excerpt:
    return Excerpt(data["start"], data["end"], data["text"])


def _phrase(data: dict[str, Any]) -> Phrase:
    phrase = Phrase(**{name: data[name] for name in Phrase._fields if name in data})
    if type(phrase.text) is not str or not type(phrase.start) is type(phrase.end) is int:
        raise TypeError(f"a mention needs two offsets and a text, not {phrase[:3]!r}")
    head, rival = (span and (span[0], span[1]) for span in (phrase.head, phrase.rival))
    return phrase._replace(reasons=tuple(phrase.reasons), head=head, rival=rival)
