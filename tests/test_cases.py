"""The faults that users report, from `cases/` beside the corpora."""

import json
import re
from functools import cache

import pytest

import sieve as api

load = cache(api.load)
NO_TITLE = re.compile(r"\. |\band $|[A-Z]\w* and ")


def cases(corpora, name):
    path = corpora.parent / "cases" / name
    if not path.exists():
        pytest.skip(f"needs cases/{name} beside the corpora")
    return list(map(json.loads, path.read_text("utf-8").splitlines()))


def entity(text, owners, phrase, nth):
    """By the exact span, or else the smallest that adds a title, an apposition or a clause."""
    start, end = list(re.finditer(rf"(?<!\w){re.escape(phrase)}(?!\w)", text))[nth].span()
    described = [(a, b) for a, b in owners if a == start and b > end and text[end] in ",."]
    titled = [
        (a, b)
        for a, b in owners
        if a < start and b == end and phrase.istitle()
        if not NO_TITLE.search(re.sub(r"\b(Mrs?|Ms|Dr)\.", "", text[a:start]))
    ]
    fitting = [(start, end)] if (start, end) in owners else described + titled
    return owners[min(fitting, key=lambda span: span[1] - span[0])] if fitting else (start, end)


def passes(case, **rewriting):
    used, text = load(case.get("ruleset", "default")), case["text"]
    document = api.Document("", text, markup="markdown" if re.search("`|^#", text) else None)
    found = used(document, singletons=True).spans()
    owners = {span: number for number, spans in enumerate(found) for span in spans}
    for key, wanted in ("same", True), ("different", False):
        for first, second in case.get(key, ()):
            if (entity(text, owners, *first) == entity(text, owners, *second)) != wanted:
                return False
    return "rewritten" not in case or used.rewrite(document, **rewriting).text == case["rewritten"]


def test_the_faults_that_users_report(corpora):
    assert not [case["id"] for case in cases(corpora, "user-cases.jsonl") if not passes(case)]


def test_most_of_the_harder_faults(corpora):
    every = cases(corpora, "open-cases.jsonl")
    every = [case for case in every if case.get("ruleset", "default") in load().registry.rulesets]
    failed = [case["id"] for case in every if not passes(case, min_confidence=0)]
    assert len(every) - len(failed) >= 24, failed
