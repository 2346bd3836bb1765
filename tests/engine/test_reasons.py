import json
import re
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import sieve as api
from conftest import HARBOUR, STORY
from sieve.engine.logic import Compiler
from sieve.extension.functions import Call
from sieve.plugin import Link, Trait, Wording, hookimpl, same_key
from sieve.reports.accounts import Accounts
from sieve.testing import annotated, resolver

PRONOUNS = {"name": "p", "anaphor": {"kind": "pronoun"}, "match": ["pronoun_agreement"]}
TOM, BEN, ADA = "[Tom/NNP]person:male", "[Ben/NNP]person:male", "[Ada/NNP]person:female"
LEFT = "[He/PRP] left/VBD ./."


def last(used, document):
    """The last mention that has a link."""
    return max((mention for mention, _ in used(document).links()), key=lambda m: m.start)


def ruleset(*passes, **rest):
    return resolver({"passes": list(passes), **rest})


def test_a_link_with_no_rival_lists_just_its_matchers():
    he = last(ruleset(PRONOUNS), annotated(f"{TOM} met/VBD {ADA} ./.", LEFT))
    assert (he.decided_by, he.reasons, he.rival) == ("rule", ("pronoun_agreement",), None)
    assert he.why.endswith("; the only earlier masculine singular mention within two sentences")


def test_a_link_says_what_tells_it_from_its_rival():
    document = annotated(f"{TOM} met/VBD {BEN} ./.", LEFT)
    he = last(ruleset(PRONOUNS | {"select": "most_salient"}), document)
    assert he.reasons == (
        "pronoun_agreement",
        "the only earlier masculine singular subject within two sentences",
    )
    assert document.text[slice(*he.rival)] == "Ben"
    he = last(ruleset(PRONOUNS), document)
    assert he.reasons[1:] == ("the nearest earlier masculine singular mention",)
    assert document.text[slice(*he.rival)] == "Tom"


def test_whoever_may_be_masculine_counts_against_only():
    document = annotated("[cook/NN]person sang/VBD ./.", f"{TOM} sang/VBD ./.", LEFT)
    assert last(ruleset(PRONOUNS), document).reasons[1:] == (
        "the only earlier masculine singular mention in this sentence and the one before",
    )


def test_a_nearer_rival_that_a_constraint_bars_is_said_to_be():
    spec = {
        "name": "p",
        "anaphor": {"kind": "pronoun"},
        "constraints": [{"no_conflict": ["gender"]}],
    }
    he = last(ruleset(spec), annotated(f"{TOM} met/VBD {ADA} ./.", LEFT))
    assert he.reasons == ("nearest", "its rival is barred by no_conflict(gender)")


def test_what_decided_is_kept_apart():
    used = api.load().changed({"entities": [{"names": ["Ada Quill", "the clockmaker"]}]})
    text = 'Ada Quill met Tom. He thanked the clockmaker. "I am late," said Tom.'
    found = {mention.text: mention for mention, _ in used(text).links()}
    deciders = [found[words].decided_by for words in ("the clockmaker", "I")]
    assert deciders == ["declaration", "rule"]
    assert "the speaker is the subject of the speech tag" in found["I"].why
    ranked = [mention for mention, _ in used(STORY.read_text()).links() if mention.margin]
    assert ranked and {mention.decided_by for mention in ranked} == {"model"}


def test_a_hand_set_weight_is_a_reason_for_the_link_that_it_favours():
    weight = {"name": "objects", "antecedent": {"head_word": "ben"}, "add": 50}
    used = api.load().changed({"passes": [{"name": "ranked", "rank": {"weights": [weight]}}]})
    (he,) = (
        m
        for m, _ in used("Tom met Ben and Carl at the mill. He was tired.").links()
        if m.text == "He"
    )
    assert he.reasons[0] == "weight objects" and he.decided_by == "model"


@same_key
def same_initial(mention):
    """Both start with one letter, as Mr. Kay and Kit do. Case counts: it is a key."""
    return mention.text[0]


def ends(state, this):
    """Links the last mention to the first."""
    first, rival, *_, own = state.mentions
    state.link(own.index, Link(first, this.name, ("it is last",), None, rival, "model"))


@hookimpl
def sieve_matchers():
    return [same_initial]


@hookimpl
def sieve_pass_kinds():
    return [ends]


@hookimpl
def sieve_wordings():
    short = Trait("short word", lambda mention: len(mention.text) < 4)
    return [Wording(traits=lambda anaphor, antecedent: [short, Trait("lie", lambda _: False)])]


def test_a_plugins_rules_kinds_and_traits_give_reasons():
    used = api.load("exact-match", plugins={"mine": sys.modules[__name__]})
    document = annotated("[cat/NN] [crow/NN] [cow/NN] [cattle/NN]")
    spec = {"name": "p", "anaphor": {"head_word": "cow"}, "match": ["same_initial"]}
    cow = last(used.changed({"passes": [spec | {"select": "first"}]}), document)
    assert cow.reasons == ("same_initial", "the only earlier short word within two sentences")
    assert cow.why.startswith("both start with one letter, as Mr. Kay and Kit do; the only")
    cattle = last(used.changed({"passes": [{"name": "p", "ends": {}}]}), document)
    assert (cattle.why, cattle.decided_by, cattle.rival) == ("it is last", "model", (4, 8))


CLAUSES = st.tuples(
    st.sampled_from(
        "Tom,Ada Quill,The cook,He,She,They,It,The old mill,The men,I,Paris".split(",")
    ),
    st.sampled_from(["saw", "thanked", "left", "said that she liked", "told you about"]),
    st.sampled_from("Ben,Ada,him,her,it,them,his dog,the mill,a city,the cook,himself".split(",")),
    st.sampled_from([".", ".", ".\n\n", ", and"]),
).map(lambda parts: " ".join(parts[:3]) + parts[3])
SCOPES = {
    "in the sentence": 0,
    "in this sentence and the one before": 1,
    "within two sentences": 2,
    "within three sentences": 3,
}


def counts_as(words, mention):
    """Whether a reader could take a mention for one of a class."""
    if "subject" in words and mention.role != "subject":
        return False
    if words == "plural mention":
        return mention.plural or mention.coordination or mention.paradigm == "you"
    if found := re.search("“(.*)”", words):
        return found[1].lower() in ({mention.paradigm} if "form" in words else mention.pronouns)
    if found := re.match("(noun phrase for|name of) an? (.*)", words):
        fitting = mention.kind == "proper" if "name" in found[1] else mention.kind != "pronoun"
        return fitting and found[2] in {mention.likely_type, *(mention.type or ())}
    return {"masculine": "he", "feminine": "she"}[words.split()[0]] in mention.pronouns


def check(used, state, anaphor, reason, rival):
    """Test a reason afresh, from its words."""
    link = state.links[anaphor.index]
    antecedent, before = link.antecedent, state.mentions[: anaphor.index]
    if found := re.fullmatch(f"the only earlier (.*) ({'|'.join(SCOPES)})", reason):
        near = [m for m in before if anaphor.sentence - m.sentence <= SCOPES[found[2]]]
        assert [m for m in near if counts_as(found[1], m)] == [antecedent]
    elif found := re.fullmatch("(the entity of )?the nearest earlier (.*)", reason):
        nearest = [m for m in before if counts_as(found[2], m)][-1]
        assert nearest.cluster is anaphor.cluster if found[1] else nearest is antecedent
    elif found := re.fullmatch("an? (.*), unlike its rival", reason):
        assert counts_as(found[1], antecedent) and not counts_as(found[1], rival)
    elif reason == "nearer than its rival":
        assert rival.start < antecedent.start < anaphor.start
    elif found := re.fullmatch("its rival is barred by (.*)|(.*) keeps its cluster .*", reason):
        (this,) = (each for each in used.passes if each.name == link.rule)
        allows = dict(state.constraints + this.constraints)[found[1] or found[2]]
        assert not allows(
            type(rival.cluster)(anaphor) if found[1] else anaphor.cluster, rival.cluster
        )
    elif (found := re.fullmatch(r"(\w+)(?:\((\w+)\))?", reason)) and found[
        1
    ] in used.registry.rules["matcher"]:
        matcher = Compiler(used.registry).matcher(Call.of({found[1]: found[2]}))
        assert not matcher.failure(anaphor, antecedent)
    else:
        selected = reason.partition("(")[0] in used.registry.rules["selector"]
        assert selected or reason in link.reasons
    if gender := re.search("masculine|feminine", reason):
        assert {"masculine": "she", "feminine": "he"}[gender[0]] not in antecedent.pronouns


@pytest.mark.parametrize("name", ["default", "rules", "perceptron"])
def test_every_reason_is_true(name):
    used, seen = api.load(name), set()

    @settings(max_examples=25)
    @given(st.lists(CLAUSES, min_size=3, max_size=10).map(" ".join))
    def holds(text):
        state = used.run(text)
        reasons = used.reasons(state)
        for anaphor in (state.mentions[index] for index in state.links):
            grounds = reasons.of(anaphor)
            assert grounds.names and grounds.why
            assert not grounds.rival or grounds.rival.cluster is not anaphor.cluster
            for name, words in grounds.reasons:
                check(used, state, anaphor, name or words, grounds.rival)
                seen.add(" ".join(words.split()[:2]))

    holds()
    assert {"the only", "the nearest"} <= seen


def test_an_account_needs_no_second_run_and_agrees_with_the_result():
    used = api.load()
    state = used.run(STORY.read_text())
    phrases = {(m.start, m.end): m for m, _ in used.result(state).links()}
    accounts, compared = Accounts(used, state), 0
    for mention in state.mentions:
        account = accounts.of(mention)
        clusters = [mention.cluster, *(rival.mention.cluster for rival in account.rivals)]
        assert len(set(clusters)) == len(clusters) <= 6
        if account.margin is not None and (phrase := phrases.get(mention.span)):
            assert (account.why, account.confidence) == (phrase.why, phrase.confidence)
            assert account.rivals[0].mention.span == phrase.rival
            scores = [rival.score for rival in account.rivals[1:]]
            assert scores == sorted(scores, reverse=True)
            compared += 1
    assert compared


def test_reasons_change_no_link_and_can_be_left_out():
    used = api.load()
    state = used.run(STORY.read_text())
    bare, full = used.result(state, reasons=False), used.result(state)
    assert bare.spans() == full.spans() and not any(m.why for m, _ in bare.links())
    assert api.Result.from_json(full.to_json()) == full


def test_the_commands_show_words_rivals_and_shares(sieve, write):
    story = write("a.txt", "Tom met Ben at the mill. He was tired. He sat down.")
    report = " ".join(sieve("resolve", STORY).out.split())
    assert "the model chose:" in report and "(rival:" in report
    explained = sieve("explain", story, "-m", "He", "-r", "rules").out
    assert "Decided by: rule" in explained and re.search("Rival: (Tom @0|Ben @8)", explained)
    assert "(pronoun_agreement)" in explained
    shares = sieve("evaluate", HARBOUR, "--json").json()["reasons"]
    lines = sieve("resolve", HARBOUR, "--format", "json").out.splitlines()
    links = [m for x in lines for c in json.loads(x)["clusters"] for m in c["mentions"][1:]]
    assert shares["links"] == len(links)
    assert shares["decided_by"]["model"] == sum(m["decided_by"] == "model" for m in links) / len(
        links
    )
    assert shares["score_only"] == sum(m["reasons"] == ["pair_score"] for m in links) / len(links)
