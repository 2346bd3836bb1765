"""Keep what merging needs of many results, in little room and in an order of its own."""

import json
from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple, TypeVar

from sieve.data.collection import Sighting
from sieve.data.profiles import Profile
from sieve.data.result import Entity, Named, Result
from sieve.data.topics import Keywords, Topic, Vocabulary
from sieve.engine.bans import Bans, Mark
from sieve.engine.named import keywords
from sieve.extension.naming import Naming

Value = TypeVar("Value", bound=Hashable)
_UNLISTED = "time"
"""One document's "Friday" is not another's."""
_ACTORS = "person", "organization"
_PROMINENT = 3
"""Mentions from which a document has had its say on who an entity is."""


class Seen(NamedTuple):
    """A sighting, with the evidence that only matchers and declarations need."""

    sighting: Sighting
    descriptions: frozenset[str]
    pronouns: tuple[tuple[str, int], ...]
    declared: tuple[str, ...]
    marks: tuple[Mark, ...]

    def content(self) -> tuple[object, ...]:
        _, names, type, gender, offsets, _ = self.sighting
        return names, type or "", gender or "", offsets, sorted(self.descriptions), *self[2:]


class Sightings:
    """The named entities of the results that have been added."""

    def __init__(self, namings: Sequence[Naming], bans: Bans) -> None:
        self._namings, self._bans = namings, bans
        self._documents: list[tuple[Keywords, list[Seen]]] = []
        self._kept: dict[Hashable, Hashable] = {}
        self.forms = lru_cache(maxsize=50_000)(self._forms)

    def _forms(self, phrase: str, type: str | None) -> tuple[str, ...]:
        found = tuple(form for naming in self._namings for form in naming.forms(phrase, type))
        return found or (" ".join(phrase.split()),)

    def _one(self, value: Value) -> Value:
        """The one copy of a value that many documents have."""
        return self._kept.setdefault(value, value)  # type: ignore[return-value]

    def add(self, result: Result) -> None:
        """An old result has only its clusters to go by."""
        named, words = result.named, result.keywords
        if named is None:
            named = list(self._inferred(result.clusters))
            texts = (mention.text for each in result.clusters for mention in each.mentions)
            words = keywords(", ".join(texts), self._namings)
        seen = [each for own in named if (each := self._seen(own, result))]
        self._documents.append((tuple(map(self._kept.setdefault, words, words)), seen))  # type: ignore[arg-type]

    def _inferred(self, clusters: list[Entity]) -> Iterator[Named]:
        """A name's phrase may describe it too, and a description may end in a person's name."""
        for number, entity in enumerate(clusters):
            texts = [mention.text for mention in entity.mentions if mention.kind != "pronoun"]
            lacking = entity.type == "person" and not (entity.is_named and " " in entity.name)
            held = ((text, self.forms(text, entity.type)[0]) for text in texts if lacking)
            late = (name for text, name in held if " " in name and text.find(name) > len("The "))
            name = next(filter(str.istitle, late), None)
            if name or entity.is_named:
                yield Named(
                    number, None, tuple(" ".join(t.lower().split()) for t in texts), name=name
                )

    def _seen(self, own: Named, result: Result) -> Seen | None:
        one, pronouns = self._one, list[str]()
        if own.cluster is None:
            names, type, offsets = [own.name or ""], own.type, tuple[int, ...](own.span or ())
        else:
            entity: Entity = result.clusters[own.cluster]
            names, type = [own.name or entity.name, *entity.aliases], entity.type
            names += [entity.name] * entity.is_named
            if own.declared and not any(entity.name in m.text for m in entity.mentions):
                names = entity.aliases or names  # What it is `called` is no evidence.
            offsets = tuple(edge for mention in entity.mentions for edge in mention[:2])
            pronouns = sorted(m.text.lower() for m in entity.mentions if m.kind == "pronoun")
        if not own.declared and (type == _UNLISTED or not any(map(str.isalpha, names[0]))):
            return None
        clean = one(tuple(dict.fromkeys([self.forms(name, type)[0] for name in names])))
        sighting = Sighting(result.id, clean, one(type), one(own.gender), offsets)
        counts = one(tuple(Counter(pronouns).items())) if pronouns else ()
        marks = one(self._bans.marks(own, result))
        return Seen(sighting, one(frozenset(own.descriptions)), counts, one(own.declared), marks)

    def ordered(self) -> Iterator[tuple[Seen, Profile, int]]:
        """Each with its profile and its document's number, in an order that the input's has no
        part in: by last name, and of namesakes first those of which most is known."""
        documents, self._documents, self._kept = self._documents, [], {}
        actors = {s.name for _, own in documents for s, *_ in own if s.type in _ACTORS}
        names = (word for name in actors for word in keywords(name, self._namings)[-1:])
        vocabulary = Vocabulary([words for words, _ in documents], names)
        documents.sort(key=lambda each: each[0])
        _order_equals(documents)
        found = [(each, n) for n, (_, seen) in enumerate(documents) for each in seen]
        found.sort(key=lambda item: (-len(item[0].descriptions), not item[0].pronouns))
        found.sort(key=lambda item: item[0].sighting.name.rpartition(" ")[2].casefold())
        topics = [(words,) for words, _ in documents]

        @lru_cache(maxsize=4096)
        def wording(names: tuple[str, ...]) -> tuple[frozenset[str], frozenset[str], Keywords]:
            every, own = frozenset(names), tuple(keywords(", ".join(names), self._namings))
            return every, frozenset(names[:1]) if names[1:] else every, own

        counted = lru_cache(maxsize=4096)(lambda counts: Counter(dict(counts)))
        for seen, number in found:
            _, written, type, gender, offsets, _ = seen.sighting
            (every, best, own), size = wording(written), len(offsets) // 2
            profile = Profile(
                written[0], type, every, seen.descriptions, counted(seen.pronouns), size,
                gender=gender, known_as=best, topic=Topic(topics[number], own, vocabulary),
                prominent_in=tuple((number, word) for word in own) if size >= _PROMINENT else (),
            )  # fmt: skip
            yield seen, profile, number


def _order_equals(documents: list[tuple[Keywords, list[Seen]]]) -> None:
    """Documents with the same keywords go by the rest of their content, and last by their ids."""

    def rest(document: tuple[Keywords, list[Seen]]) -> tuple[object, ...]:
        ids = [json.dumps(seen.sighting.document, default=repr) for seen in document[1][:1]]
        return repr([seen.content() for seen in document[1]]), ids

    start = 0
    for end in range(1, len(documents) + 1):
        if end == len(documents) or documents[end][0] != documents[start][0]:
            if end - start > 1:
                documents[start:end] = sorted(documents[start:end], key=rest)
            start = end
