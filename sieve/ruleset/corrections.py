"""What a ruleset declares about single mentions."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from sieve.data.errors import SieveError
from sieve.ruleset.places import SCOPE_KEYS, Place, Scope

ACTIONS = ("mention", "add", "remove")


class Correction(NamedTuple):
    """One item of `corrections`."""

    action: str
    """The key that names the mention."""
    place: Place
    scope: Scope
    target: Place | None
    apart: tuple[Place, ...]
    partner: Place | None
    """What `merge_with` names."""
    alone: bool
    first: bool
    attributes: dict[str, Any]
    called: str | None

    @classmethod
    def of(cls, written: Mapping[str, Any], attributes: dict[str, Any]) -> "Correction":
        actions = [key for key in ACTIONS if key in written]
        if len(actions) != 1:
            raise SieveError("a correction needs one of `mention`, `add` and `remove`")
        said = [key for key in written if key not in (*ACTIONS, *SCOPE_KEYS, "nth")]
        if "remove" in written and said:
            raise SieveError(f"a mention that is removed takes no `{said[0]}`")
        if "mention" in written and not said:
            raise SieveError(
                "say what holds for the mention: "
                "`is`, `is_not`, `merge_with`, `alone`, `first`, `set` or `called`"
            )
        others = written.get("is_not", [])
        made = cls(
            actions[0],
            Place(written[actions[0]], written.get("nth")),
            Scope.of(written),
            Place.of(written["is"]) if "is" in written else None,
            tuple(map(Place.of, others if isinstance(others, list) else [others])),
            Place.of(written["merge_with"]) if "merge_with" in written else None,
            written.get("alone", False),
            written.get("first", False),
            attributes,
            written.get("called"),
        )
        for key, place in ("is", made.target), ("merge_with", made.partner):
            if place in made.apart:
                raise SieveError(f"{str(place)!r} stands under both `{key}` and `is_not`")
        if made.target and (made.alone or made.first):
            raise SieveError(f"give `is` or `{'alone' if made.alone else 'first'}`, not both")
        return made

    def places(self) -> list[Place]:
        return [self.place, *filter(None, [self.target, self.partner]), *self.apart]
