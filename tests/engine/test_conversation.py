"""Turns that come one at a time: ids, rewrites, memory, and saving."""

import json
import subprocess
import sys
from itertools import cycle, islice

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import sieve as api
from conftest import FIXTURES
from sieve import SieveError
from sieve.engine.conversation import saving
from sieve.plugin import hookimpl, same_key

CURIE = [
    ("user", "Tell me about Marie Curie."),
    ("assistant", "Marie Curie was a physicist who won two Nobel Prizes."),
    ("user", "Where was she born?"),
]
SMALL_TALK = [
    ("Ann", "The weather was cold last week, and the roads were closed."),
    ("Bo", "I know. The buses stopped, and the shops sold no bread."),
    ("Ann", "A farmer brought milk on a tractor. He asked for no money."),
    ("Bo", "That was kind. Did you walk to the office?"),
]


@pytest.fixture(scope="module")
def resolver():
    return api.load()


def fed(conversation, turns):
    return [conversation.add(*turn) for turn in turns]


def chat(count):
    return list(islice(cycle(SMALL_TALK), count))


def id_of(turn, text):
    return next(mention.entity for mention in turn.mentions if mention.text == text)


def test_a_rewrite_stands_alone_and_ids_hold(resolver):
    conversation = resolver.conversation()
    first, second, third = fed(conversation, CURIE)
    assert third.rewritten.text == "Where was Marie Curie born?"
    assert id_of(first, "Marie Curie") == id_of(second, "Marie Curie") == id_of(third, "she")
    assert id_of(first, "me") != id_of(third, "she")
    assert first.mentions[0].name == "user"
    (she,) = third.mentions
    assert (she.start, she.end, she.name, she.type) == (10, 13, "Marie Curie", "person")
    assert she.confidence == third.rewritten.replacements[0].confidence < 1
    assert (she.entity, "Marie Curie", "person", 3) in conversation.entities
    assert (third.number, conversation.turns) == (2, 3)


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ({"style": "annotate"}, "Where was she [Marie Curie] born?"),
        ({"min_confidence": 1}, "Where was she born?"),
    ],
)
def test_the_options_of_rewriting(resolver, options, expected):
    assert fed(resolver.conversation(**options), CURIE)[-1].rewritten.text == expected


@pytest.mark.parametrize("ruleset", ["rules", "literary", "perceptron"])
def test_other_rulesets(ruleset):
    conversation = api.load(ruleset).conversation(min_confidence=0)
    assert fed(conversation, CURIE)[-1].rewritten.text == "Where was Marie Curie born?"


def test_a_name_is_found_long_after_and_memory_stays_level(resolver):
    conversation = resolver.conversation(min_confidence=0)
    named = conversation.add("Ann", "Dr. Elizabeth Hale joined Norwood Steel.")
    fed(conversation, chat(24))
    early = len(conversation.to_json())
    fed(conversation, chat(60))
    assert len(conversation.to_json()) < 1.5 * early
    late = conversation.add("Bo", "Hale said that she had left Norwood Steel.")
    assert id_of(late, "Hale") == id_of(named, "Dr. Elizabeth Hale")
    assert id_of(late, "Norwood Steel") == id_of(named, "Norwood Steel")
    assert "that Dr. Elizabeth Hale had left" in late.rewritten.text


def test_a_speaker_is_known_after_a_long_silence(resolver):
    conversation = resolver.conversation()
    early = conversation.add("Cy", "I must go now.")
    fed(conversation, chat(12))
    assert id_of(conversation.add("cy ", "I am back."), "I") == id_of(early, "I")


@pytest.mark.parametrize(
    ("first", "second"), [("speaker_0", "speaker_1"), ("S1", "S2"), ("Agent", "Caller")]
)
@pytest.mark.parametrize("pause", [0, 12])
def test_a_name_used_in_address_is_the_other_partys(resolver, first, second, pause):
    conversation = resolver.conversation(speakers=True)
    hello = conversation.add(first, "Good morning, Dana. I have the results.")
    fed(conversation, [(first, SMALL_TALK[0][1])] * pause)
    reply = conversation.add(second, "I want to see the results.")
    assert id_of(reply, "I") == id_of(hello, "Dana") != id_of(hello, "I")
    assert reply.rewritten.text == "Dana wants to see the results."
    assert conversation.add(first, "Are you ready?").rewritten.text == "Is Dana ready?"


def test_among_three_only_a_sure_you_is_replaced(resolver):
    conversation = resolver.conversation(speakers=True)
    fed(conversation, [("Ann", "I cook."), ("Bo", "I clean."), ("Cy", "I shop.")])
    assert conversation.add("Ann", "Do you drive?").rewritten.text == "Do you drive?"
    assert conversation.add("Ann", "Do you drive?", "Bo").rewritten.text == "Does Bo drive?"


def test_of_two_entities_that_are_one_the_earlier_id_goes_on(resolver):
    conversation = resolver.conversation()
    turns = [
        ("S1", "Priya phoned about a bill."),
        ("S2", "I am on the line."),
        ("S1", "Hi, Priya."),
    ]
    told, spoke, greeted = fed(conversation, turns)
    kept, lost = id_of(told, "Priya"), id_of(spoke, "I")
    assert greeted.merged == {lost: kept} and id_of(greeted, "Priya") == kept
    assert lost not in [entity.id for entity in conversation.entities]
    resumed = resolver.resume(conversation.to_json())
    assert resumed.current(lost) == kept == id_of(resumed.add("S2", "I can wait."), "I")


def test_declarations_hold_at_any_distance(resolver):
    declared = {
        "entities": [{"names": ["Robert Finch", "Sparrow"], "called": "Bob Finch"}],
        "never_merge": [["Jane Hale", "Hale"]],
    }
    conversation = resolver.changed(declared).conversation()
    early = conversation.add("Ann", "Robert Finch wrote to Jane Hale.")
    fed(conversation, chat(12))
    late = conversation.add("Bo", "Sparrow has met Hale.")
    assert id_of(late, "Sparrow") == id_of(early, "Robert Finch")
    assert id_of(late, "Hale") != id_of(early, "Jane Hale")
    assert late.mentions[0].name == "Bob Finch"


def test_a_declaration_that_counts_in_a_whole_text_is_refused(resolver):
    item = {"mention": "[she] left", "nth": 2, "alone": True}
    with pytest.raises(SieveError, match="keep it to its documents with `in`"):
        resolver.changed({"corrections": [item]}).conversation()
    scoped = resolver.changed({"corrections": [item | {"in": "emma"}]})
    assert fed(scoped.conversation(), CURIE)[-1].rewritten.text == "Where was Marie Curie born?"


def test_a_plugins_index_reaches_back():
    @same_key
    def same_craft(mention):
        """Both are words for a ship."""
        return mention.head_word in ("ship", "vessel") or None

    class Plugin:
        @hookimpl
        def sieve_matchers(self):
            return [same_craft]

    resolver = api.load(plugins={"craft": Plugin()})
    own = {"name": "craft", "before": "ranked", "match": ["same_craft"]}
    conversation = resolver.changed({"passes": [own]}).conversation()
    early = conversation.add("Ann", "A ship came in.")
    fed(conversation, chat(12))
    (late,) = conversation.add("Bo", "The vessel sank.").mentions
    assert (late.entity, late.rule) == (id_of(early, "A ship"), "craft")


def test_markup_and_code_come_back_as_they_were(resolver):
    conversation = resolver.conversation(markup="markdown", min_confidence=0)
    conversation.add("Ann", "**Marie Curie** won a prize.")
    text = "  Where was *she* born?\n\n```\nshe = 1\n```\n"
    turn = conversation.add("Bo", text)
    assert turn.rewritten.text == text.replace("*she*", "*Marie Curie*")
    assert [text[m.start : m.end] for m in turn.mentions] == ["she"]
    fed(conversation, [("Ann", "`load_all` fails."), ("Bo", " ")])
    assert conversation.add("Bo", "Why does it fail?").rewritten.text == "Why does `load_all` fail?"


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ((" ", "Hello."), "speaker must be a name"),
        ((None, "Hello."), "speaker must be a name"),
        (("Ann", b"Hello."), "text must be a string, not bytes"),
        (("Ann", "Hello.", ""), "addressee must be a name"),
        (("Ann", "a " * 2_500_001), "longer than the limit"),
    ],
    ids=range(5),
)
def test_a_refused_turn_changes_nothing(resolver, arguments, cause):
    conversation = resolver.conversation()
    fed(conversation, CURIE)
    before = conversation.to_json()
    with pytest.raises(SieveError, match=cause):
        conversation.add(*arguments)
    assert conversation.to_json() == before


@pytest.mark.parametrize(
    ("options", "cause"),
    [({"style": "placeholders"}, "whole text"), ({"markup": "tex"}, "unknown markup")],
)
def test_refused_options(resolver, options, cause):
    with pytest.raises(SieveError, match=cause):
        resolver.conversation(**options)


WORDS = "I you she it my Ada Tom the dog saw said , . ? \" ' ( `x` é 😀 \n \n\n Hi: \u200b".split(
    " "
)
TURNS = st.tuples(
    st.sampled_from("ABC"), st.lists(st.sampled_from(WORDS), max_size=14).map(" ".join)
)


@settings(max_examples=15)
@given(st.lists(TURNS, max_size=6))
def test_any_turns_go_on_alike_when_saved_at_every_step(resolver, turns):
    conversation, saved = resolver.conversation(speakers=True), None
    for speaker, text in turns:
        saved = resolver.resume((saved or conversation).to_json())
        turn = conversation.add(speaker, text)
        assert saved.add(speaker, text) == turn
        assert all(text[m.start : m.end] == m.text for m in turn.mentions)


def test_another_process_goes_on_alike(resolver, tmp_path):
    conversation = resolver.conversation(speakers=True)
    fed(conversation, [*CURIE, *chat(10)])
    conversation.save(tmp_path / "chat.json")
    rest = [("Ann", "Curie said that she liked my idea."), *chat(4)]
    program = (
        "import sieve, sys; c = sieve.load().resume(sys.argv[1]);"
        f"print(ascii([c.add(*turn) for turn in {rest!r}])); print(c.to_json())"
    )
    out = subprocess.check_output(
        [sys.executable, "-c", program, tmp_path / "chat.json"], text=True
    )
    assert out.splitlines() == [ascii(fed(conversation, rest)), conversation.to_json()]


@pytest.fixture(scope="module")
def saved(resolver):
    conversation = resolver.conversation()
    fed(conversation, CURIE[:2])
    return conversation.to_json()


def test_a_file_of_version_1_opens(resolver):
    conversation = resolver.resume(FIXTURES / "conversation-1.json")
    (she,) = conversation.add(*CURIE[2]).mentions
    assert (she.entity, she.name, conversation.turns) == (1, "Marie Curie", 3)


def altered(saved, **changes):
    data = json.loads(saved)
    data["conversation"] |= changes
    return json.dumps(data | {"checksum": saving._checksum(data["conversation"])})


def test_it_may_be_laid_out_anew_or_come_from_other_weights(resolver, saved):
    for text in (
        json.dumps(json.loads(saved), indent=2, sort_keys=True),
        altered(saved, weights="0"),
    ):
        (she,) = resolver.resume(text.encode()).add(*CURIE[2]).mentions
        assert she.name == "Marie Curie"


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda text: text[:-40], "damaged, or not a conversation"),
        (lambda text: "", "damaged, or not a conversation"),
        (lambda text: text.replace("Curie", "Curio"), "doesn't fit its checksum"),
        (lambda text: text.replace('"version":1', '"version":2'), "version 2; upgrade Sieve"),
        (lambda text: '{"version": 1, "clusters": []}', "not a conversation"),
        (lambda text: altered(text, recent=[99]), "damaged"),
        (lambda text: altered(text, annotator="nltk"), "made with the annotator 'nltk'"),
    ],
)
def test_a_spoilt_file_is_named_with_the_cause(resolver, saved, write, spoil, cause):
    with pytest.raises(SieveError, match=f"chat.json: .*{cause}"):
        resolver.resume(write("chat.json", spoil(saved)))


def test_another_ruleset_a_missing_file_and_a_list_are_refused(resolver, saved, tmp_path):
    with pytest.raises(SieveError, match="ruleset 'default', not 'rules'"):
        api.load("rules").resume(saved)
    with pytest.raises(SieveError, match="gone.json: No such file"):
        resolver.resume(str(tmp_path / "gone.json"))
    with pytest.raises(SieveError, match="found list"):
        resolver.resume([saved])


def test_follow_up_questions_stand_alone_after_a_long_answer(resolver):
    conversation = resolver.conversation()
    conversation.add("user", "Tell me about the Louvre.")
    conversation.add("assistant", "The Louvre is a museum. " + "Visitors come by train. " * 15)
    assert conversation.add("user", "When did it open?").rewritten.text == (
        "When did the Louvre open?"
    )
    conversation.add("assistant", "In 1793.")
    assert conversation.add("user", "Who runs it?").rewritten.text == "Who runs the Louvre?"


def test_short_forms_of_names_are_remembered(resolver):
    conversation = resolver.conversation()
    first = conversation.add("Ann", "Henrietta Voss has joined Brightwater Logistics.")
    fed(conversation, chat(12))
    later = conversation.add("Bo", "Henrietta likes Brightwater.")
    assert [m.entity for m in later.mentions] == [m.entity for m in first.mentions]


def test_a_meeting_learns_names_from_questions_and_thanks(resolver):
    meeting = resolver.conversation(speakers=True)
    fed(meeting, [("S2", "The room is free."), ("S3", "The door is open.")])
    meeting.add("S1", "Tom, did you finish the report?")
    assert meeting.add("S2", "I sent it.").rewritten.text.startswith("Tom sent")
    meeting.add("S3", "I added a chart.")
    meeting.add("S1", "Thanks, Maria.")
    assert meeting.add("S3", "I have time.").rewritten.text == "Maria has time."


@pytest.mark.parametrize("opening", ["Thanks for calling, this is Tom.", "Hello, Tom speaking."])
def test_who_answers_the_phone_gives_their_own_name(resolver, opening):
    call = resolver.conversation(speakers=True)
    fed(call, [("Agent", opening), ("Caller", "The router is broken.")])
    assert call.add("Agent", "I know a fix.").rewritten.text == "Tom knows a fix."


@pytest.mark.parametrize(
    "stored",
    [
        lambda text: text.replace("1.0,", "1,"),
        lambda text: text.encode("utf-8-sig"),
        lambda text: text.encode("utf-16"),
    ],
    ids=["whole numbers", "byte order mark", "UTF-16"],
)
def test_a_store_may_spell_the_json_its_own_way(resolver, stored):
    conversation = resolver.conversation()
    fed(conversation, CURIE[:2])
    saved = conversation.to_json()
    assert stored(saved) != saved
    assert resolver.resume(stored(saved)).add(*CURIE[2]) == conversation.add(*CURIE[2])
