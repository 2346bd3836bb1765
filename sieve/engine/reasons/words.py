"""Put the names of conditions into words."""

import re
from functools import cache

from sieve.engine.state import Reason
from sieve.extension.registry import Registry

_KINDS = "matcher", "entity matcher", "cue", "selector"
_FORMS = {
    "anaphor": "the anaphor has {}",
    "antecedent": "the antecedent has {}",
    "within": "the two stand within {}",
}
"""Words for the matchers that are a part of the ruleset's language."""
_CALL = re.compile(r"(\w+)(?:\((.*)\))?")
_CLAUSE_END = re.compile(r":\s+[\"“`]|(?<!\b[A-Z])(?<!\bMr)(?<!\bMrs)(?<!\bDr)\.(?:\s+[A-Z]|$)")


class Words:
    """A rule's words are a plugin's wording, or failing that the start of its docstring."""

    def __init__(self, registry: Registry) -> None:
        self._registry = registry
        self.worded = _FORMS | {n: w for each in registry.wordings for n, w in each.rules.items()}
        self.reason = cache(self._reason)

    def _reason(self, label: str) -> Reason:
        return Reason(label, self._words(label))

    def _words(self, label: str) -> str:
        if label in self.worded:
            return self.worded[label]
        if not (call := _CALL.fullmatch(label)):
            return label
        name, given = call.groups()
        if name == "not" and given:
            return f"it is not so that {self._words(given)}"
        if given and "{}" in self.worded.get(name, ""):
            return self.worded[name].replace("{}", given.replace("_", " "))
        if name in self.worded or not (words := self._described(name)):
            return self.worded.get(name, label)
        return f"{words} ({given})" if given else words

    def _described(self, name: str) -> str:
        rules = filter(None, (self._registry.rules[kind].get(name) for kind in _KINDS))
        clause = _CLAUSE_END.split(next((rule.description for rule in rules), ""), maxsplit=1)[0]
        return clause if clause[1:2].isupper() else clause[:1].lower() + clause[1:]
