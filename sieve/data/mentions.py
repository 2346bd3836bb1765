"""Mentions, whose attributes are computed once and only when asked for."""

from collections.abc import Callable, Collection, Container, Mapping
from functools import cached_property, lru_cache
from types import MappingProxyType
from typing import TYPE_CHECKING, Any, TypeVar

from sieve.data.document import Annotated, Span

if TYPE_CHECKING:
    from sieve.data.clusters import Cluster

Value = TypeVar("Value")
UNKNOWN: Any = object()
"""In `Mentions.values`, what has not been worked out."""


class Mention:
    """A span of tokens. Every plugin attribute can be read as `mention.name`."""

    __slots__ = (
        "__dict__", "_values", "document", "end", "head", "index", "peers", "sentence", "start",
    )  # fmt: skip

    RESERVED = frozenset(
        """peers document index start end head sentence declared entity lists span text label
        cluster called pinned declare""".split()
    )
    RELATIONS: Container[str] = ()
    """The attributes whose value is another mention."""
    _ATTRIBUTES: Collection[str] = ()
    _barred: frozenset[int] | None = None
    """The indexes of the mentions that a speakers pass keeps it from."""
    declared: Mapping[str, Any] = MappingProxyType({})
    """The attributes that the ruleset sets for this mention."""
    entity: int | None = None
    """The number of the declared entity that this mention names."""
    lists: frozenset[str] = frozenset()
    """The names of the ruleset's word lists that hold this mention."""
    called: tuple[int, str] | None = None
    """A display name for its entity, after the rank by which it beats others."""
    pinned: bool = False
    """Whether a correction says what it refers to."""

    def __init__(self, peers: "Mentions", index: int, start: int, end: int, head: int) -> None:
        self.peers = peers
        self.document = peers.document
        self._values = peers.values
        self.index = index
        self.start = start
        self.end = end
        self.head = head
        self.sentence = peers.document.sentence_of[start]

    if TYPE_CHECKING:

        def __getattr__(self, name: str) -> Any: ...

        def __setattr__(self, name: str, value: Any) -> None: ...

    def __repr__(self) -> str:
        return f"<{self.index}: {self.text}>"

    @property
    def span(self) -> Span:
        """Character offsets."""
        return self.document.character_span((self.start, self.end))

    @property
    def text(self) -> str:
        start, end = self.span
        return self.document.text[start:end]

    @property
    def cluster(self) -> "Cluster":
        """The mentions linked with this one so far: for selectors, since attributes are kept."""
        return self.peers.clusters[self.index]

    def declare(self, attributes: Mapping[str, Any]) -> None:
        """Put these in place of what would be worked out."""
        self.declared = {**self.declared, **attributes}
        for name, value in attributes.items():
            setattr(self, name, value)

    def label(self, name: str, default: Any = None) -> Any:
        """What the annotator predicted for this mention."""
        column = self.document.labels.get(name)
        value = None if column is None else column[self.index]
        return default if value is None else value


def _sets(_: "Mentions") -> dict[frozenset[Any], frozenset[Any]]:
    return {}


def _lazy(name: str, function: Callable[[Mention], Any]) -> property:
    """An attribute. Its values lie in a column, since a dict for each mention is thrice that."""

    def get(mention: Mention) -> Any:
        value = mention._values[name][mention.index]
        if value is not UNKNOWN:
            return value
        value = function(mention)
        if type(value) is set:  # Clusters then need no copy, and equal ones can be one object.
            value = frozenset(value)
            value = mention.peers.shared(_sets).setdefault(value, value)
        if (column := mention._values[name]) is mention.peers.blank:
            column = mention.peers.column(name)
        column[mention.index] = value
        return value

    def put(mention: Mention, value: Any) -> None:
        mention.peers.column(name)[mention.index] = value

    return property(get, put)


def mention_class(
    attributes: Mapping[str, Callable[[Mention], Any]], relations: Container[str] = ()
) -> type[Mention]:
    """A kind of mention that has these attributes."""
    lazy = {name: _lazy(name, function) for name, function in attributes.items()}
    return type("Mention", (Mention,), {**lazy, "RELATIONS": relations, "_ATTRIBUTES": [*lazy]})


class Mentions(list[Mention]):
    """The mentions of one document, sorted by start and end."""

    def __init__(
        self,
        document: Annotated,
        make: type[Mention],
        head: Callable[[Annotated, int, int], int],
    ) -> None:
        self.document = document
        self.clusters: list[Cluster] = []
        self.blank = [UNKNOWN] * len(document.spans)
        self.values = dict.fromkeys(make._ATTRIBUTES, self.blank)
        """For each attribute, what has been worked out or declared. Unused ones share `blank`."""
        self._shared: dict[object, Any] = {}
        super().__init__(
            make(self, index, start, end, head(document, start, end))
            for index, (start, end) in enumerate(document.spans)
        )

    def shared(self, function: Callable[["Mentions"], Value]) -> Value:
        """`function(self)`, computed once: for work that serves every mention of a document."""
        if (found := self._shared.get(function, UNKNOWN)) is UNKNOWN:
            found = self._shared[function] = function(self)
        return found

    def column(self, attribute: str) -> list[Any]:
        """An attribute's `values`, to write in."""
        if self.values[attribute] is self.blank:
            self.values[attribute] = self.blank.copy()
        return self.values[attribute]

    def forget(self) -> None:
        """Free every attribute's values, and all that is `shared`."""
        self._shared.clear()
        self.values.update(dict.fromkeys(self.values, self.blank))

    def knows(self, mention: Mention, attribute: str) -> bool:
        """Whether the attribute has been worked out or declared for it."""
        return self.values[attribute][mention.index] is not UNKNOWN

    @cached_property
    def by_head(self) -> dict[int, Mention]:
        """For each token that heads a mention, the widest such mention."""
        widest_last = sorted(self, key=lambda mention: mention.end - mention.start)
        return {mention.head: mention for mention in widest_last}


def as_set(value: Any) -> frozenset[Any] | None:
    """An attribute's value as the set of what it may be; None if it is unknown."""
    if value is None or type(value) is frozenset:
        return value
    if type(value) is str:
        return _alone(value)
    return frozenset(value if isinstance(value, set) else (value,))


@lru_cache(maxsize=1000)
def _alone(value: str) -> frozenset[str]:
    return frozenset((value,))


def shown(value: Any) -> str:
    """An attribute's value as stable text."""
    if isinstance(value, frozenset | set):
        return "|".join(sorted(map(shown, value)))
    if isinstance(value, bool):
        return str(value).lower()
    return "unknown" if value is None else str(value)
