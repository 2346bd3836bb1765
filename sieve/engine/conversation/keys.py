"""The keys under which a mention is remembered, and by which a later one calls it back."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence

from sieve.data.mentions import Mention, as_set
from sieve.engine.conversation.memory import FLEETING, NAMED, UNANSWERED
from sieve.engine.evidence import is_third_person
from sieve.engine.linking import LinkPass
from sieve.engine.matchers import Matcher, SameKey, Sharing
from sieve.engine.passes import Pass
from sieve.engine.ranking import RankPass

UNCHAINED = 0.04
"""A description that the annotator finds less likely to be in any chain has only rules' keys."""


class Keys:
    """Those of the ruleset's own indexed matchers, and a mention's name and head."""

    def __init__(self, passes: Sequence[Pass]) -> None:
        ruled = [p.match for p in passes if isinstance(p, LinkPass) and p.window.sentences is None]
        ranked = [matcher for p in passes if isinstance(p, RankPass) for matcher in p.reach]
        self._ruled = dict(item for matcher in ruled for item in _indexed(matcher))
        self._all = self._ruled | dict(item for matcher in ranked for item in _indexed(matcher))

    def shared(self, mention: Mention) -> list[str]:
        """Those by which it both calls back and is called back."""
        found = []
        if claim := getattr(mention, "claim", None):
            found.append(f"declared {claim.phrases[0]}")
        if alias := getattr(mention, "alias", None):
            found.append(f"{NAMED}{alias.lower()}")
        likely = alias or _is_pronoun(mention) or mention.label("chained", 1.0) >= UNCHAINED
        if _is_pronoun(mention) and (is_third_person(mention) or getattr(mention, "quoted", False)):
            return found
        if likely and not _is_pronoun(mention):
            found += words(alias or mention.document.words[mention.head])
        for name, keys in (self._all if likely else self._ruled).items():
            found += sorted(f"{name} {text}" for text in map(_spelt, keys(mention)) if text)
        return found


def words(name: str) -> list[str]:
    """The keys of mentions that are named with one of these words."""
    return [f"word {word}" for word in name.lower().split()]


def pronouns(mention: Mention, asking: bool) -> list[str]:
    """A third-person pronoun asks for the last names and pronouns that it can stand for."""
    if not (is_third_person(mention) or (not asking and getattr(mention, "alias", None))):
        return []
    return sorted(f"{FLEETING}{each}" for each in as_set(getattr(mention, "pronouns", None)) or ())


def topics(mention: Mention, speaker: str, asking: bool) -> list[str]:
    """A pronoun also asks for what each speaker's last turns opened with, if it fits."""
    if is_third_person(mention) if asking else getattr(mention, "person", "third") == "third":
        fitting = as_set(getattr(mention, "pronouns", None)) or ()
        return sorted(f"{FLEETING}{each} of {speaker}" for each in fitting)
    return []


def unanswered(mention: Mention) -> list[str]:
    """The key of a "you" or a form of address that stands for no known party."""
    addresses = (
        getattr(mention, "person", None) == "second" or getattr(mention, "role", None) == "vocative"
    )
    return [UNANSWERED] if addresses and not getattr(mention, "participant", None) else []


def _is_pronoun(mention: Mention) -> bool:
    return getattr(mention, "kind", None) == "pronoun"


def _indexed(matcher: Matcher) -> Iterator[tuple[str, Callable[[Mention], Iterable[Hashable]]]]:
    if isinstance(matcher, SameKey):
        yield matcher.name, lambda mention: [matcher.function(mention)]
    elif isinstance(matcher, Sharing):
        yield matcher.name, matcher._keys_of
    elif matcher.indexed:
        for part in getattr(matcher, "parts", ()):
            yield from _indexed(part)


def _spelt(key: object) -> str | None:
    """A key as text; None if it is none, or an object that means nothing in another window."""
    if isinstance(key, str):
        return key
    if isinstance(key, tuple | frozenset):
        parts = ["" if part is None else _spelt(part) for part in key]
        if None in parts:
            return None
        texts = [part or "" for part in parts]
        return f"({' '.join(texts if isinstance(key, tuple) else sorted(texts))})"
    return str(key) if isinstance(key, int | float) else None
