"""Suggestions as a ruleset, with their figures and examples in comments."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from textwrap import indent, wrap
from typing import Any

from sieve.reports.terminal import in_context, line, percent
from sieve.ruleset.schema import VERSION
from sieve.ruleset.writing import dump, inline
from sieve.workbench.suggesting.corpus import Corpus
from sieve.workbench.suggesting.findings import Example, Finding, Findings
from sieve.workbench.suggesting.plans import SECTIONS, Suggestion

WIDTH = 100
_UNREADABLE = re.compile("[\ufeff\ufffe\uffff]")
"""What YAML refuses even in a comment, beyond what the terminal does."""
_TITLES = {
    "pass": "A new pass", "narrowing": "Narrows an inherited pass", "forbid": "A veto",
    "constraint": "A constraint", "drop": "Drops an inherited pass",
}  # fmt: skip


def _comment(text: str, margin: str = "") -> str:
    readable = _UNREADABLE.sub(lambda match: ascii(match[0])[1:-1], line(text))
    return f"# {margin}{readable}\n"


def _paragraph(text: str) -> str:
    return "".join(map(_comment, wrap(line(text), WIDTH - 2)))


def _counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"


def summary(findings: Findings | None) -> str:
    """What the whole gains."""
    if not findings:
        return "Measuring was interrupted, so there are no figures."
    before, after = findings.before, findings.after
    spread = "one document gives no interval"
    if findings.interval:
        spread = "95% interval {:+.2f} to {:+.2f}".format(*(100 * end for end in findings.interval))
    return (
        f"On the held-out documents, {findings.metric} goes from {percent(before)} to "
        f"{percent(after)} ({100 * (after - before):+.2f}; {spread})."
    )


def preface(findings: Findings | None, corpus: Corpus, teacher: str | None, ending: str) -> str:
    """The comment that heads the file. `ending` says why the search ended."""
    searched, checked, held = (
        _counted(len(bench.samples), "document")
        for bench in (corpus.searched, corpus.checked, corpus.held_out)
    )
    unused = f" The other {corpus.unused:,} went unused, for size or time." * bool(corpus.unused)
    taught = f" “Right” means that the teacher, {teacher}, agrees." if teacher else ""
    method = (
        f"The suggestions were found in {searched}, and kept if they also gained on a further "
        f"{checked}. The figures come from {held} held out: none of these had a part in finding, "
        f"keeping or placing a suggestion.{unused} A gain is what the whole loses without that "
        f"suggestion, so the gains don't add up.{taught}"
    )
    return _paragraph(f"{summary(findings)} {ending}") + f"#\n{_paragraph(method)}" * bool(findings)


def _chosen(links: Sequence[Example], count: int) -> list[Example]:
    """Good ones with different words, and last a bad one if there is room."""
    distinct: dict[tuple[str, bool], Example] = {}
    for example in links:
        distinct.setdefault(
            (example.text[slice(*example.link.anaphor)].lower(), example.good), example
        )
    good, bad = ([e for e in distinct.values() if e.good == wanted] for wanted in (True, False))
    return [*good[: count - (bool(bad) and count > 1)], *bad][:count]


def _notes(kind: str, finding: Finding, examples: int) -> Iterator[str]:
    links = finding.links
    verb, wanted = ("makes", "right") if kind == "pass" else ("stops", "wrong")
    good = sum(example.good for example in links)
    figures = f"It {verb} no held-out link; the examples are from the checked documents."
    if links:
        figures = (
            f"Precision {good / len(links):.0%}: it {verb} {_counted(len(links), 'link')}, "
            f"{good:,} {wanted}."
        )
    yield _comment(f"{_TITLES[kind]}. Gain {100 * finding.gain:+.2f}. {figures}")
    for text, link, _ in _chosen(links or finding.checked, examples):
        anaphor, antecedent = (in_context(text, span, 18).plain for span in link[:2])
        yield _comment(f"{'right' if link.right else 'wrong'}: {anaphor} → {antecedent}", "  ")


def ruleset(
    parent: str, entries: Iterable[tuple[Suggestion, Any]], findings: Findings | None, examples: int
) -> str:
    """The text of a file that extends `parent`."""
    parts = [dump({"version": VERSION, "extends": parent})]
    for section, group in groupby(entries, lambda entry: SECTIONS[entry[0].kind]):
        parts.append(f"\n{section}:")
        for each, item in group:
            notes = _notes(each.kind, findings.each[each], examples) if findings else ()
            rows = [inline(item)]
            if each.kind not in ("drop", "constraint"):
                rows = [f"{key}: {inline(value)}" for key, value in item.items()]
            parts.append("\n" + indent("".join(notes) + "- " + "\n  ".join(rows) + "\n", "  "))
    return "".join(parts)
