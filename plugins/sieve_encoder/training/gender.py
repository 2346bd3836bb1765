"""Gender labels and gender swapping. Neither ever looks at an occupation."""

import json
from collections import Counter
from collections.abc import Iterable
from itertools import pairwise
from pathlib import Path
from random import Random

from sieve_encoder.pairs import core_head
from sieve_encoder.training.examples import Example, Layer
from sieve_english import lexicon

_OTHER = {"male": "female", "female": "male"}
_MONTHS = lexicon.words("April May June August")
_AFTER_OBJECT = lexicon.PREPOSITIONS | lexicon.words(
    """the a an and or but that this so if when because up down out off away again there here
    how what why not too now then all some any once more no was is had has would will be"""
)


class Genders:
    """Word lists, read from the corpora's `lexicons` folder."""

    def __init__(self, lexicons: Path, examples: Iterable[Example]) -> None:
        common = Counter(form for example in examples for form in example.atoms.forms)
        self.names: dict[str, str] = {}
        self.pool: dict[str, list[str]] = {"male": [], "female": []}
        for line in (lexicons / "ssa-first-names.tsv").read_text("utf-8").splitlines()[1:]:
            name, female, male = line.split("\t")
            total = int(female) + int(male)
            clear = total >= 300 and min(int(female), int(male)) < total / 10
            if clear and name.lower() not in lexicon.TITLES:
                self.names[name] = gender = "male" if int(male) > int(female) else "female"
                if total >= 2000 and common[name.lower()] < 30:
                    self.pool[gender] += [name] * round((total / 2000) ** 0.5)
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

    def use_neopronouns(self, example: Example, random: Random) -> None:
        """Put a neopronoun in the place of "she", in all its forms."""
        new = lexicon.PRONOUNS[random.choice(sorted(lexicon.NEOPRONOUNS))]
        changes = {"she": new.subject, "hers": new.possessive, "herself": new.reflexive}
        for atom, form in enumerate(example.atoms.forms):
            changes["her"] = new.determiner if _owns(example, atom) else new.object
            if word := changes.get(form.lower()):
                example.atoms.forms[atom] = word if form.islower() else word.capitalize()


def _owns(example: Example, atom: int) -> bool:
    if atom in example.words:
        return example.words[atom].tag == "PRP$"
    following = "".join(example.atoms.forms[atom + 1 : atom + 2])
    return following[:1].isalnum() and following not in _AFTER_OBJECT
