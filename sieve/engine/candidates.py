"""An index over a collection's entities, which gives each only a few candidates."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterator, Sequence
from heapq import nsmallest
from itertools import islice

from sieve.data.profiles import Profile
from sieve.engine.entity_matching import EntityMatcher

_TELLING = 30
"""A keyword that more of a bucket's entities have points to none of them."""


class _Bucket:
    """The entities under one key. Once they are too many to try, their keywords find them."""

    __slots__ = "by_word", "largest", "members"

    def __init__(self) -> None:
        self.members: dict[int, None] = {}
        self.by_word: dict[str, list[int]] | None = None
        self.largest = 0


class Candidates:
    """For one pass. `root` gives the entity that another has joined by now."""

    def __init__(
        self, profiles: Sequence[Profile], root: Callable[[int], int], per_key: int
    ) -> None:
        self._profiles, self._root, self._per_key = profiles, root, per_key

    def __call__(self, live: list[int], match: EntityMatcher) -> Iterator[tuple[int, list[int]]]:
        """Each entity that has candidates, with them.

        A matcher with a `lookup` has them all at once. With another, each entity meets those before
        it, so that a thousand of one name make one candidate.
        """
        seeks, offers = match.lookup or (match.keys, None)
        assert seeks is not None
        sought = [(n, keys) for n in live if (keys := tuple(set(seeks(self._profiles[n]))))]
        waiting = Counter(key for _, keys in sought for key in keys)
        buckets: dict[Hashable, _Bucket] = {}
        for number in live if offers and sought else ():
            for key in filter(waiting.__contains__, offers(self._profiles[number])):  # type: ignore[misc]
                self._add(buckets.get(key) or buckets.setdefault(key, _Bucket()), number)
        for number, keys in sought:
            found: set[int] = set()
            for bucket in filter(None, map(buckets.get, keys)):
                found.update(map(self._root, self._near(bucket, self._root(number))))
            found.discard(self._root(number))
            if found:
                yield number, sorted(found)
            for key in keys:
                waiting[key] -= 1
                if not waiting[key]:
                    buckets.pop(key, None)
                elif not offers:
                    bucket = buckets.get(key) or buckets.setdefault(key, _Bucket())
                    self._add(bucket, self._root(number))

    def _add(self, bucket: _Bucket, number: int) -> None:
        profiles = self._profiles
        if not bucket.members or profiles[number].size > profiles[bucket.largest].size:
            bucket.largest = number
        if number not in bucket.members:
            bucket.members[number] = None
            self._note_words(bucket, number)

    def _note_words(self, bucket: _Bucket, number: int) -> None:
        if bucket.by_word is not None and (topic := self._profiles[number].topic):
            for word in topic.words():
                if len(having := bucket.by_word.setdefault(word, [])) <= _TELLING:
                    having.append(number)

    def _near(self, bucket: _Bucket, number: int) -> list[int]:
        """All, or the largest and those that share the most keywords with this one."""
        if len(bucket.members) <= self._per_key:
            return list(bucket.members)
        if bucket.by_word is None:
            bucket.by_word = {}
            for member in bucket.members:
                self._note_words(bucket, member)
        topic = self._profiles[number].topic
        lists = filter(None, map(bucket.by_word.get, topic.words() if topic else ()))
        votes = Counter([member for each in lists if len(each) <= _TELLING for member in each])
        half = max(votes.values(), default=0) / 2
        best = nsmallest(self._per_key, [(-n, member) for member, n in votes.items() if n >= half])
        # The latest stands in for the rest, so that a crowd of equals is seen to be one.
        return [bucket.largest, *islice(reversed(bucket.members), 1), *(m for _, m in best)]
