import pytest

import sieve
from conftest import STORY
from sieve.ruleset.filters import Filter


@pytest.fixture(scope="module")
def mentions():
    return sieve.load("rules").begin(STORY.read_text("utf-8") * 8).mentions


@pytest.mark.parametrize(
    "written",
    [
        {"kind": "pronoun", "gender": "male"},
        {"not": {"kind": "pronoun"}, "length": {"at_least": 2}},
        {"any": [{"role": "subject"}, {"possessor": True}]},
    ],
)
def test_many_mentions_are_filtered_as_few_are(mentions, written):
    wanted = Filter(written)
    expected = [mention.index for mention in mentions if wanted.accepts(mention)]
    assert len(mentions) > 100 and expected
    assert wanted.rows(mentions).tolist() == expected
