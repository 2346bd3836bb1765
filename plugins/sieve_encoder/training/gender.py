"""Gender labels and gender swapping. Neither ever looks at an occupation."""

import json
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import pairwise
from pathlib import Path
from random import Random

from sieve_encoder.pairs import core_head
from sieve_encoder.training.examples import Example, Layer
from sieve_english import lexicon

_OTHER = {"male": "female", "female": "male"}
_MONTHS = lexicon.words("April May June August")
_PLURAL = {"is": "are", "was": "were", "has": "have", "'s": "'re", "as": "as"}
_ADVERBS = lexicon.words("always never also often still just sometimes perhaps thus")
_AFTER_OBJECT = lexicon.PREPOSITIONS | lexicon.words(
    """the a an and or but that this so if when because up down out off away again there here
    how what why not too now then all some any once more no was is had has would will be"""
)


def _births(lexicons: Path) -> Iterator[tuple[str, str, int]]:
    for line in (lexicons / "ssa-first-names.tsv").read_text("utf-8").splitlines()[1:]:
        name, *counts = line.split("\t")
        female, male = map(int, counts)
        clear = female + male >= 300 and min(female, male) < (female + male) / 10
        if clear and name.lower() not in lexicon.TITLES:
            yield name, "male" if male > female else "female", female + male


def first_names(lexicons: Path) -> dict[str, str]:
    """The gender of each first name that nine in ten of its bearers share."""
    return {name: gender for name, gender, _ in _births(lexicons)}


class Genders:
    """Word lists, read from the corpora's `lexicons` folder."""

    def __init__(self, lexicons: Path, examples: Iterable[Example]) -> None:
        common = Counter(form for example in examples for form in example.atoms.forms)
        self.names = first_names(lexicons)
        self.pool: dict[str, list[str]] = {"male": [], "female": []}
        for name, gender, births in _births(lexicons):
            if births >= 2000 and common[name.lower()] < 30:
                self.pool[gender] += [name] * round((births / 2000) ** 0.5)
        self.pooled = {name for names in self.pool.values() for name in names}
        senses: dict[str, set[str]] = {}
        listed = (lexicons / "gendered-words" / "gendered_words.json").read_text("utf-8")
        for sense in json.loads(listed):
            senses.setdefault(sense["word"], set()).add(sense["gender"])
        self.nouns = {w: "female" for w, g in senses.items() if g == {"f"} and w.endswith("ess")}
        self.nouns |= {w: "female" for w in senses if w.endswith(("woman", "girl"))}
        self.nouns |= {w: "male" for w, g in senses.items() if g == {"m"} and w.endswith("boy")}
        self.nouns |= dict.fromkeys(lexicon.MALE_WORDS, "male")
        self.nouns |= dict.fromkeys(lexicon.FEMALE_WORDS, "female")
        self.opposites = {"he": "she", "she": "he", "him": "her", "his": "her", "hers": "his"}
        self.opposites |= {"himself": "herself", "herself": "himself"}
        for male, female in reversed(lexicon.GENDER_PAIRS):
            self.opposites[female] = male
            if male in lexicon.MALE_WORDS:
                self.opposites[male] = female

    def label(self, example: Example, layer: Layer) -> list[str | None]:
        """Each mention's gender, `unknown`, or None where the layer can't tell."""
        phrases = [example.atoms.forms[m.start : m.end] for m in layer.mentions]
        of_chain = {}
        for mention, forms in zip(layer.mentions, phrases, strict=True):
            pronoun = lexicon.PRONOUNS.get(" ".join(forms).lower())
            if pronoun and pronoun.gender in _OTHER:
                of_chain[mention.chain] = pronoun.gender
        return [
            self._of(forms, of_chain.get(mention.chain))
            if mention.type == "person"
            else mention.type and "unknown"
            for mention, forms in zip(layer.mentions, phrases, strict=True)
        ]

    def _of(self, forms: list[str], by_pronoun: str | None) -> str:
        lower = [form.lower() for form in forms]
        head = start = core_head(lower)
        if pronoun := lexicon.PRONOUNS.get(lower[head]):
            return pronoun.gender if pronoun.gender in ("male", "female") else "unknown"
        if "and" in lower[:head]:
            return "unknown"
        if lower[head] in self.nouns:
            return self.nouns[lower[head]]
        while start and (forms[start - 1][:1].isupper() or forms[start - 1] in ".-"):
            start -= 1
        if forms[head][:1].isupper() and lower[start] not in lexicon.ARTICLES:
            for form in forms[start : head + 1]:
                if form.lower() in lexicon.TITLES and form.lower() in self.nouns:
                    return self.nouns[form.lower()]
            name = [form for form in forms[start : head + 1] if form.isalpha()]
            name = [form for form in name if form.lower() not in lexicon.TITLES]
            if name and (name[0] in self.names or len(name) > 1):
                return self.names.get(name[0]) or by_pronoun or "unknown"
        return "unknown"

    def swap(self, example: Example, random: Random, flip: bool) -> None:
        """Give people other first names and, with `flip`, the other gender."""
        forms = example.atoms.forms
        typed = [m for layer in example.layers for m in layer.mentions if m.type]
        kept = {forms[m.end - 1] for m in typed if m.type != "person" and m.end - m.start < 3}
        kept |= {forms[n] for n in range(1, len(forms)) if forms[n - 1] == "in"}
        # Every gendered name must go with the pronouns, or the swap would teach to ignore names.
        people = {forms[n] for m in typed if m.type == "person" for n in (m.start, m.end - 1)}
        people |= {form for before, form in pairwise(forms) if before not in '.!?"'}
        people |= {form for form in forms if form in self.pooled}
        people -= kept | _MONTHS
        renamed: dict[str, str] = {}
        for atom, form in enumerate(forms):
            lower = form.lower()
            if form in self.names and form in people:
                gender = _OTHER[self.names[form]] if flip else self.names[form]
                forms[atom] = renamed.setdefault(form, random.choice(self.pool[gender]))
            elif flip and (lower == "her" or lower in self.opposites):
                if (lower in ("miss", "master") and form == lower) or form == "MS":
                    continue
                new = self.opposites.get(lower) or ("his" if _owns(example, atom) else "him")
                forms[atom] = new if form.islower() else new.capitalize()


def use_pronouns(example: Example, old: str, new: str) -> None:
    """Put one pronoun in the place of "he" or "she", in all its forms."""
    forms, before, after = example.atoms.forms, lexicon.PRONOUNS[old], lexicon.PRONOUNS[new]
    changes = dict(zip(before[:5], after[:5], strict=True))
    for atom, form in enumerate(forms):
        if (lower := form.lower()) not in changes:
            continue
        owns = lower == before.determiner and _owns(example, atom)
        word = after.determiner if owns else after.object if lower == "her" else changes[lower]
        forms[atom] = word if form.islower() else word.capitalize()
        if word == "they":
            _make_plural(forms, atom + 1)


def _make_plural(forms: list[str], verb: int) -> None:
    while verb < len(forms) and (forms[verb].endswith("ly") or forms[verb] in _ADVERBS):
        verb += 1
    if verb < len(forms):
        regular = re.sub(r"(?<=[^aeiou])ies$", "y", forms[verb])
        regular = re.sub(r"(?:(?<=[cs]h)|(?<=ss)|(?<=[xo]))es$|(?<=[^s])s$", "", regular)
        forms[verb] = _PLURAL.get(forms[verb], regular)


def _owns(example: Example, atom: int) -> bool:
    if atom in example.words:
        return example.words[atom].tag == "PRP$"
    following = "".join(example.atoms.forms[atom + 1 : atom + 2])
    return following[:1].isalnum() and following not in _AFTER_OBJECT
