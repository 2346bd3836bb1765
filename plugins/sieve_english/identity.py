"""What is known of a person, be it from one text or several: names, titles and gender."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from itertools import product

from sieve_english import lexicon
from sieve_english.lexicon import words
from sieve_english.names import Name, formal

_STANDINGS = {
    title: standing
    for standing, titles in {
        "mr": "mr mister mistah monsieur herr signor señor",
        "mrs": """mrs missus madame madam mme frau signora señora lady countess duchess baroness
            marchioness""",
        "miss": "miss mademoiselle mlle fraulein fräulein",
        "lord": "lord sir",
    }.items()
    for title in titles.split()
}
BEFORE_GIVEN = words("sir aunt uncle cousin dame king queen prince princess")
_SHORT_TITLES = {"dr": "doctor", "prof": "professor", "capt": "captain", "col": "colonel"}
_SHORT_TITLES |= {"gen": "general", "lt": "lieutenant", "rev": "reverend", "sgt": "sergeant"}
_DIMINUTIVES = ("ie", "y", "sy", "kins")


def title_gender(titles: Iterable[str]) -> str | None:
    """What the first telling title says."""
    for title in titles:
        if title in lexicon.MALE_WORDS or title in ("master", "count", "marquis"):
            return "male"
        if title in lexicon.FEMALE_WORDS or _STANDINGS.get(title) in ("mrs", "miss"):
            return "female"
    return None


@dataclass
class Identity:
    """A name without words is a title alone: "the Colonel"."""

    names: Counter[Name] = field(default_factory=Counter)
    """How often it is called by each."""
    genders: Counter[str] = field(default_factory=Counter)
    """Votes, from first names and pronouns."""

    @cached_property
    def gender(self) -> str | None:
        """By the titles, or else by a clear majority of the votes."""
        titled: Counter[str] = Counter()
        for name, count in self.names.items():
            if found := title_gender(name.titles):
                titled[found] += count
        male, female = ((titled or self.genders)[each] for each in ("male", "female"))
        if max(male, female) < max(2 * min(male, female), 1):
            return None
        return "male" if male > female else "female"

    @cached_property
    def full_names(self) -> list[Name]:
        return [name for name in self.names if len(name.words) > 1]

    @cached_property
    def short_names(self) -> list[Name]:
        return [name for name in self.names if len(name.words) == 1]

    @cached_property
    def standings(self) -> set[str]:
        """Mr, Mrs, Miss or Lord, in whatever language. A rare one is taken for a slip."""
        found: Counter[str] = Counter()
        for name, count in self.names.items():
            found.update({_STANDINGS[t]: count for t in name.titles if t in _STANDINGS})
        common = 0.04 * self.names.total()
        return {s for s, n in found.items() if 10 * n > found.total() and (n > 5 or n > common)}

    @cached_property
    def offices(self) -> set[str]:
        """Its other titles, spelt out."""
        titles = (title for name in self.names for title in name.titles)
        return {_SHORT_TITLES.get(title, title) for title in titles if title not in _STANDINGS}

    @cached_property
    def given_names(self) -> set[str]:
        """First words of full names, and single names that aren't its surname."""
        single = (
            n for n in self.short_names if not n.titles or n.titles[-1] in BEFORE_GIVEN | {"lord"}
        )
        return {n.words[0] for n in self.full_names} | {n.words[0] for n in single} - self.surnames

    @cached_property
    def surnames(self) -> set[str]:
        return {name.words[-1] for name in self.full_names}

    def gender_fits(self, other: "Identity") -> bool:
        return {self.gender, other.gender} != {"male", "female"}

    def titles_fit(self, other: "Identity") -> bool:
        ours, theirs = self.standings, other.standings
        return not (ours and theirs and ours.isdisjoint(theirs))

    def shares_short_name(self, other: "Identity") -> bool:
        return any(a.words == b.words for a, b in product(self.short_names, other.short_names))


def longer_forms(word: str) -> set[str]:
    """The first names of which this may be a pet form."""
    stems = {word.removesuffix(end) for end in _DIMINUTIVES if word.endswith(end)}
    stems |= {stem[:-1] for stem in stems if stem[-1:] == stem[-2:-1]}
    spellings = {word, *(word.removesuffix(end) + "ie" for end in "yi" if word.endswith(end))}
    return {stem for stem in stems if len(stem) > 2}.union(*map(formal, spellings))
