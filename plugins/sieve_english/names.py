"""People's names and their variants, and short forms of other names."""

from collections import Counter
from collections.abc import Hashable
from functools import cache, lru_cache
from itertools import pairwise
from typing import Any, NamedTuple

from sieve.plugin import Cluster, Functions, Mention, Mentions, Span, same_key, sharing
from sieve_english import lexicon
from sieve_english.syntax import dependents, name_after_jobs

_STANDING = {
    "mr": "mr",
    "mister": "mr",
    "mrs": "mrs",
    "miss": "miss",
    "lady": "lady",
    "lord": "lord",
}
_JOINERS = lexicon.NAME_PARTICLES | {"-", "."}
TITLES = lexicon.TITLES | lexicon.words(
    """comrade marquis marchioness viscount viscountess dowager fraulein fräulein signorina señorita
    missus mistah granny auntie grandma grandpa constable superintendent commander corporal"""
)
BEFORE_SURNAME = lexicon.words(
    """colonel col major general gen admiral lieutenant lt sergeant sgt inspector senator sen judge
    professor prof commander corporal superintendent constable governor gov captain capt doctor
    dr"""
)
_EPITHETS = lexicon.EPITHETS | lexicon.words("dearest darling sweet my")
_CROWD = 30
"""With more bearers of one name than this, a short form of it is ambiguous without a look."""


class Name(NamedTuple):
    """A person's name, in lower case."""

    titles: tuple[str, ...]
    words: tuple[str, ...]

    def __str__(self) -> str:
        return " ".join(self.titles + self.words)


def _name_head(mention: Mention) -> int | None:
    """The head if it is a name, else a name in apposition to it: "her brother *Tom*"."""
    if (token := name_after_jobs(mention)) is not None:
        return token
    if mention.kind != "nominal":
        capital = mention.document.words[mention.head][:1].isupper()
        return mention.head if capital or mention.head_word in lexicon.NAME_PARTICLES else None
    tags, later = mention.document.tags, range(mention.head + 1, mention.end)
    if not later or mention.head_tag != "NN":
        return None
    attached = dependents(mention.document, mention.head, ("appos", "flat", "dep"))
    return next((token for token in attached if token in later and tags[token] == "NNP"), None)


def _may_be_shortened(word: str) -> bool:
    """Whether a full stop after it can stand within a name."""
    return len(word) < 4 or "." in word or word.lower() in TITLES


def name_tokens(mention: Mention) -> Span:
    """The run of capitalised words that is a person's name."""
    words, tags = mention.document.words, mention.document.tags
    head = _name_head(mention) or mention.head

    def named(token: int) -> bool:
        word = words[token]
        if word == ".":
            return _may_be_shortened(words[token - 1])
        capital = word[:1].isupper() and (tags[token][:3] == "NNP" or token > head)
        return capital or word in _JOINERS or (word.istitle() and word.lower() in TITLES)

    start, end = head, head + 1
    first = name_after_jobs(mention) or mention.start
    while start > first and named(start - 1):
        start -= 1
    while end < mention.end and named(end):
        end += 1
    stops = (
        n
        for n in range(start, end - 1)
        if words[n][-1] == "." and not _may_be_shortened(words[n][:-1])
    )
    end = next(stops, end - 1) + 1
    while end - 1 > head and words[end - 1] in _JOINERS:
        end -= 1
    return start, end


def name(mention: Mention) -> Name | None:
    """One person's titles and names; None for any other mention."""
    if mention.paradigm or mention.likely_type != "person" or _name_head(mention) is None:
        return None
    if mention.coordination or mention.head_tag == "NNPS":
        return None
    start, end = name_tokens(mention)
    return parse_name(tuple(mention.document.words[start:end]))


@lru_cache(maxsize=10_000)
def parse_name(tokens: tuple[str, ...]) -> Name | None:
    """Titles and names, without particles. "Al" is a given name, except before a hyphen."""
    words = [
        word.lower().rstrip(".")
        for word, after in pairwise((*tokens, ""))
        if word.lower() not in _JOINERS or (word == "Al" and after != "-")
    ]
    words = words[1:] if len(words) > 1 and words[0] in _EPITHETS else words
    last = max((n for n, word in enumerate(words[:-1]) if word in TITLES), default=-1)
    titles = tuple(word for word in words[: last + 1] if word in TITLES)
    rest = tuple(word for word in words[last + 1 :] if word)
    return Name(titles, rest) if rest and (titles or rest[0] not in TITLES) else None


@cache
def _nicknamer() -> Any:
    from nicknames import NickNamer

    return NickNamer()


@lru_cache(maxsize=10_000)
def formal(word: str) -> frozenset[str]:
    return frozenset(_nicknamer().canonicals_of(word))


def _same_given(first: str, second: str) -> bool:
    initial = min(len(first), len(second)) == 1 and first[0] == second[0]
    return first == second or initial or first in formal(second) or second in formal(first)


def _titles_clash(first: Name, second: Name) -> bool:
    ours, theirs = ({_STANDING[t] for t in n.titles if t in _STANDING} for n in (first, second))
    return bool(ours and theirs and ours.isdisjoint(theirs))


@lru_cache(maxsize=100_000)
def variants(first: Name, second: Name) -> bool:
    """Whether the shorter name can be a form of the longer."""
    short, long = sorted((first, second), key=lambda name: len(name.words))
    if _titles_clash(short, long):
        return False
    if len(short.words) == 1:
        if len(long.words) > 1 and BEFORE_SURNAME.intersection(short.titles) - set(long.titles):
            return short.words[0] in long.words[1:]
        return short.words[0] in long.words or (
            not short.titles and _same_given(short.words[0], long.words[0])
        )
    suffixes = [set(name.words) & lexicon.NAME_SUFFIXES for name in (short, long)]
    given = any(_same_given(short.words[0], word) for word in long.words[:-1])
    return given and set(short.words[1:]) <= set(long.words) and suffixes[0] == suffixes[1]


def _fullest(mentions: Mentions) -> dict[Name, Name | None]:
    """Each name's fullest form in the document; None if it could well be either of two people's."""
    names = Counter(mention.name for mention in mentions if mention.name)
    bearers: dict[str, list[Name]] = {}
    for each in names:
        for word in each.words:
            bearers.setdefault(word, []).append(each)
    found: dict[Name, Name | None] = {}
    for each in names:
        others = min((bearers[word] for word in each.words), key=len)
        size = len(each.words), bool(each.titles)
        fuller = [
            other
            for other in others[:_CROWD]
            if (len(other.words), bool(other.titles)) > size and variants(each, other)
        ]
        best = max(fuller, key=lambda other: (len(other.words) > 1, names[other]), default=each)
        rivals = sum(names[other] for other in fuller if not variants(best, other))
        found[each] = None if len(others) > _CROWD or 4 * rivals > names[best] else best
    for each in sorted(names, key=lambda name: (-len(name.words), not name.titles)):
        if best_known := found[each]:
            found[each] = found[best_known] or best_known
    return found


def full_name(mention: Mention) -> Name | None:
    """The fullest form of a person's name in the document, unless it is ambiguous."""
    return mention.name and (mention.peers.shared(_fullest)[mention.name] or mention.name)


def ambiguous_name(mention: Mention) -> bool:
    """Whether it is a short name that fits two people of the document."""
    return bool(mention.name) and mention.peers.shared(_fullest)[mention.name] is None


@same_key
def same_name(mention: Mention) -> Hashable:
    """The same person's name with the same titles, whatever describes it."""
    return mention.name


def _name_words(mention: Mention) -> frozenset[str]:
    found = mention.name
    return formal(found.words[0]).union(found.words) if found else frozenset()


@sharing(_name_words)
def name_variant(anaphor: Mention, antecedent: Mention) -> bool:
    """Forms of one person's name: "Dr. Elizabeth Hale", "Hale", "E. Hale" and "Liz"."""
    return variants(anaphor.name, antecedent.name)


def _proper_words(mention: Mention) -> list[str]:
    if mention.kind != "proper" or mention.name or mention.coordination:
        return []
    return [word for word in mention.core if word.rstrip(".") not in lexicon.COMPANY_SUFFIXES]


@sharing(lambda mention: _proper_words(mention)[:1])
def short_name(anaphor: Mention, antecedent: Mention) -> bool:
    """A name that is no person's, cut short: "Acme Tools Inc." and "Acme"."""
    short, long = _proper_words(anaphor), _proper_words(antecedent)
    return short == long[: len(short)] and anaphor.core != antecedent.core


@lru_cache(maxsize=100_000)
def clash(first: Name, second: Name) -> bool:
    if variants(first, second):
        return False
    # "Emma" and "Miss Woodhouse" share nothing, yet may be one person.
    single = len(first.words) == len(second.words) == 1
    return not (single and bool(first.titles) != bool(second.titles))


def distinct_names(first: Cluster, second: Cluster) -> bool:
    """People whose names can't be forms of each other stay apart."""
    ours = first.union("full_name")
    theirs = second.union("full_name") if ours else ours
    if shared := ours & theirs:
        fullest = first.first.peers.shared(_fullest)
        if any(len(name.words) > 1 or fullest.get(name) for name in shared):
            return True
        # A surname that two people bear doesn't make them one.
        ours, theirs = ({name for name in each if len(name.words) > 1} for each in (ours, theirs))
    return not any(clash(a, b) for a in ours for b in theirs)


def shared_name_word(first: Cluster, second: Cluster) -> bool:
    """Two named people must have a word of their names in common."""
    ours, theirs = ({w for name in c.union("name") for w in name.words} for c in (first, second))
    return not ours or not theirs or not ours.isdisjoint(theirs)


def _name_counts(mentions: Mentions) -> Counter[object]:
    names = [mention.name for mention in mentions if mention.name]
    return Counter([*names, *(word for name in names for word in name.words)])


def _is_usual_full_name(mention: Mention) -> bool:
    """In a book, a form that occurs once is more likely a slip, or a title page's."""
    counts, words = mention.peers.shared(_name_counts), mention.name.words
    if len(words) < 2 or max(counts[word] for word in words) < _CROWD:
        return len(words) > 1
    return counts[mention.name] > 1 and not mention.text.isupper()


def name_quality(mention: Mention) -> int:
    """How well it names its entity: full names best, then names, descriptions and pronouns."""
    if mention.paradigm or (mention.is_vocative and not mention.alias):
        return 0
    if mention.name or mention.kind == "proper":
        rank = 3 + (_is_usual_full_name(mention) if mention.name else 0)
    else:
        rank = 1 + (mention.definiteness not in ("demonstrative", "verb"))
    return 2 * rank + (mention.last_tag != "POS")


ATTRIBUTES: Functions = [name, full_name, ambiguous_name, name_quality]
MATCHERS: Functions = [same_name, name_variant, short_name]
