"""Fill the frames of `everyday.txt` with people. A role gets either gender equally often."""

import re
from collections.abc import Iterator
from pathlib import Path
from random import Random

from sieve.plugin import Document
from sieve.plugin import Example as Marked
from sieve_encoder.training.examples import Builder, Example
from sieve_english.lexicon import PRONOUNS

FILLINGS = 60
_ROLES = """teacher pilot baker dentist plumber student neighbour coach tenant painter doctor nurse
    engineer librarian farmer judge chef cleaner banker florist soldier dancer builder editor
    scientist secretary officer barber vet cashier architect courier manager singer electrician
    lawyer typist guide porter pharmacist professor babysitter driver therapist customer""".split()
_NAMES = {
    "he": "James Omar Peter Luis Kenji Samuel Ivan Marco David Ahmed George Felix".split(),
    "she": "Mary Fatima Susan Elena Yuki Hannah Olga Sofia Laura Amina Grace Ingrid".split(),
}
_SURNAMES = "Okafor Lindgren Patel Moreau Tanaka Novak Reyes Walsh Haddad Becker".split()
_FORMS = {"he": "subject", "him": "object", "his": "determiner", "himself": "reflexive"}


def _fill(frame: str, random: Random) -> str:
    while (
        chosen := re.sub(r"\{([^{}]*)\}", lambda m: random.choice(m[1].split("|")), frame)
    ) != frame:
        frame = chosen
    first = random.choice(["he", "she"])
    pronouns = {"A": first, "B": first if random.random() < 0.6 else random.choice(["he", "she"])}
    roles, surnames = random.sample(_ROLES, 2), random.sample(_SURNAMES, 2)
    places, style = random.sample(range(12), 2), random.random()
    people = {}
    for slot, role, surname, place in zip("AB", roles, surnames, places, strict=True):
        name = _NAMES[pronouns[slot]][place]
        named = random.choice([name, name, name, f"{name} {surname}", f"Dr. {surname}"])
        people[slot] = f"the {role}" if style + random.uniform(-0.15, 0.15) < 0.55 else named

    def person(match: re.Match[str]) -> str:
        slot, form = match.groups()
        text = getattr(PRONOUNS[pronouns[slot]], _FORMS[form]) if form else people[slot]
        return f"[{text}]{'AB'.index(slot) + 1}"

    # "A" before a noun is the article, and is always the first word of its choice.
    article = r"(?! (?:new|customer|student|caller|summary)\b)"
    filled = re.sub(rf"\b([AB])(?::(\w+))?\b{article}", person, frame)
    return re.sub(r"(^|(?<!Dr)\. )(\[*)([a-z])", lambda m: m[1] + m[2] + m[3].upper(), filled)


def read(root: Path, part: str) -> Iterator[Example]:
    """The same examples every time."""
    lines = (Path(__file__).parent / "everyday.txt").read_text("utf-8").splitlines()
    random = Random(0)
    choices = dict(line.split(" = ") for line in lines if line.startswith("<"))
    frames = []
    for line in (line for line in lines if line and line[0] not in "#<"):
        spelt_out = re.sub(r"<\w+>", lambda name: f"{{{choices[name[0]]}}}", line)
        frames += [spelt_out] * (FILLINGS if spelt_out == line else 8 * FILLINGS)
    for frame in frames:
        marked = Marked.parse(_fill(frame, random))
        names = sorted(set(marked.entities.values()))
        chains = [[span for span, entity in marked.entities.items() if entity == n] for n in names]
        people = {span: "person" for span, entity in marked.entities.items() if entity in "12"}
        yield (
            Builder(Document("everyday", marked.text))
            .add("ontonotes", "linked", chains, people)
            .example
        )
