"""Turn WinoGrande's problems, each a blank and two fillers, into sentences with a pronoun."""

import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from sieve.plugin import Span
from sieve_encoder.training.gender import first_names
from sieve_english.lexicon import PREPOSITIONS, PRONOUNS, words

_DETERMINER = r"(?:\b(?:[Tt]he|[Aa]n?|[Hh]is|[Hh]er|[Mm]y|[Tt]heir|[Oo]ur)\s+)"
_CONJUNCTIONS = words(
    """because since so but and as although though while whereas when that if then yet however
    therefore thus hence unless until after before once now why cause meaning means meant think
    thought knew said believed felt day time result year night week today later"""
)
_VERBS = words("is was has had does did can could would will")


class Problem(NamedTuple):
    """A sentence, its pronoun, and the mentions of the right and of the wrong filler."""

    id: str
    text: str
    pronoun: Span
    right: list[Span]
    wrong: list[Span]


def problems(root: Path, part: str) -> Iterator[Problem]:
    """Those in which both fillers come before the blank, and a pronoun can fill it."""
    genders = first_names(root / "lexicons")
    for number, (before, after, right, wrong) in enumerate(_blanks(root / "winogrande" / part)):
        if right[0].isupper() and right in genders:
            paradigm = "he" if genders[right] == "male" else "she"
        elif article := re.search(rf"{_DETERMINER}$", before):
            plural = re.match(r" (?:are|were|have)", after) or re.search(r"[^siu]s$", right)
            before, paradigm = before[: article.start()], "they" if plural else "it"
        else:
            continue
        found = [_mentions(filler, before) for filler in (right, wrong)]
        if all(found) and set(found[0]).isdisjoint(found[1]):
            word, after = _pronoun(paradigm, before, after)
            pronoun = len(before), len(before + word)
            yield Problem(f"winogrande:{number}", before + word + after, pronoun, *found)


def _blanks(folder: Path) -> Iterator[tuple[str, str, str, str]]:
    """The text before and after each blank, the right filler and the wrong one."""
    for path in folder.glob("*.jsonl"):
        for row in map(json.loads, path.read_text("utf-8").splitlines()):
            before, _, after = row["sentence"].partition("_")
            yield (
                before,
                after,
                row[f"option{row['answer']}"],
                row[f"option{3 - int(row['answer'])}"],
            )
    for path in folder.glob("*.tsv"):
        for line in path.read_text("utf-8").splitlines()[1:]:
            _, filled, after, label, *fillers = line.split("\t")
            wrong, right = sorted(fillers, key=lambda filler: filled.endswith(filler) * len(filler))
            if label == "1" and filled.endswith(right):
                yield filled.removesuffix(right), after, right, wrong


def _mentions(filler: str, text: str) -> list[Span]:
    article = "" if filler[0].isupper() else f"{_DETERMINER}?"
    return [m.span() for m in re.finditer(rf"{article}\b{re.escape(filler)}\b", text, re.I)]


def _pronoun(paradigm: str, before: str, after: str) -> tuple[str, str]:
    """The form that the blank's place calls for, and the text that follows it."""
    forms = PRONOUNS[paradigm]
    previous = re.findall(r"\w+|\S", before)[-1].lower()
    following = "".join(after.split()[:1]).removesuffix("n't")
    if owner := re.match(r" ?['’]s\b", after):
        word, after = forms.determiner, after[owner.end() :]
    elif following in _VERBS or not previous.isalpha() or previous in _CONJUNCTIONS:
        word = forms.subject if following[:1].isalpha() else forms.object
    else:
        subject = following.endswith("ed") and previous not in PREPOSITIONS
        word = forms.subject if subject else forms.object
    return word.capitalize() if previous in ".!?" else word, after
