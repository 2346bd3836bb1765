import pytest

import sieve as api
from conftest import STORY
from sieve.engine import reuse
from sieve.plugin import hookimpl, same_key

CHANGES = [
    {"corrections": [{"mention": "[He] had found", "is": "Ada Quill"}]},
    {"corrections": [{"mention": "[She] opened", "alone": True}]},
    {"corrections": [{"remove": "[One morning]"}]},
    {"entities": [{"names": ["Tom"], "pronouns": "she"}]},
    {"passes": [{"name": "ranked", "window": {"mentions": 3}}]},
]


def rerun(used, document, earlier):
    state = used.begin(document)
    reuse.inherit(state.mentions, earlier.mentions, used.registry)
    known = [
        name
        for name in ("core", "possessor")
        if any(m.peers.knows(m, name) for m in state.mentions[-1:])
    ]
    for each in used.passes:
        each.apply(state)
    return state, known


@pytest.mark.parametrize(
    "change, reused", [*zip(CHANGES, [True, True, False, False, True], strict=True)]
)
def test_a_run_after_a_change_and_after_undoing_it_equals_a_fresh_one(change, reused):
    plain, text = api.load(), STORY.read_text()
    changed, document = plain.changed(change), plain.annotate(text)
    first = plain.run(document)
    assert first.mentions[-1].core and first.mentions[-1].possessor
    second, known = rerun(changed, document, first)
    assert known == ["core"] * reused
    assert changed.result(second) == changed(text)
    third = plain.run(second.mentions.document, earlier=second)
    assert plain.result(third) == plain.result(first) == plain(text)


def test_a_later_run_makes_no_index_again():
    asked = []

    @same_key
    def same_length(mention):
        """As many words."""
        asked.append(mention.index)
        return mention.end - mention.start

    class Plugin:
        @hookimpl
        def sieve_matchers(self):
            return [same_length]

    base = api.load("all-singletons", plugins={"mine": Plugin()})
    change = {"passes": [{"name": "lengths", "match": "same_length"}]}
    first = base.changed(change).run(STORY.read_text())
    second = base.changed(change).run(first.mentions.document, earlier=first)
    assert len(asked) == len(first.mentions) and second.links.keys() == first.links.keys() != set()
