"""Corrections become the user's YAML, which then gives what the page shows."""

import csv
import io
import json
import random

import pytest
from reviewing import COMMENTED, TALE, Review, at

from sieve.data.errors import SieveError

ADA, TOM, MARY = at("Ada Quill"), at("Tom Reed"), at("Mary Stone")
SHE, ASKING = at("[She] thanked"), at('"Can you fix it?"')


@pytest.fixture
def review(write):
    return Review(write("tale.txt", TALE), write("mine.yaml", COMMENTED))


def queued(review, kind="mention"):
    return [item[:2] for item in review.marks()["queue"][kind]["items"]]


def test_each_correction_has_its_effect_and_can_be_undone(review):
    first = review.marks()
    assert review.entity(SHE) == "Mary Stone"
    review.correct("move", mention=SHE, to=ADA)
    assert review.entity(SHE) == "Ada Quill"
    review.correct("reject", mention=SHE, to=ADA)
    assert review.entity(SHE) != "Ada Quill"
    review.correct("merge", mention=MARY, to=ADA)
    assert review.entity(MARY) == review.entity(ADA)
    review.correct("split", mentions=[MARY])
    assert (review.entity(MARY), review.entity(ADA)) == ("Mary Stone", "Ada Quill")
    review.correct("rename", mention=TOM, name="Thomas <b>")
    assert review.entity(at("[Tom] asked")) == "Thomas <b>"
    review.correct("add", mention=at("s[lowl]y"), to=TOM)
    assert review.entity(at("slowly")) == "Thomas <b>"
    review.correct("remove", mention=at("[He] had"))
    assert review.entity(at("[He] had")) is None
    review.correct("speaker", quotation=ASKING, to=MARY)
    marks = review.marks()
    assert marks["entities"][marks["quotations"][0][2]]["name"] == "Mary Stone"
    review.correct("pronouns", mention=TOM, pronouns="they")
    assert review.entity(at("[he] smiled")) != "Thomas <b>"
    assert review("mention", start=str(TOM[0]), end=str(TOM[1]))["pronouns"] == "they"
    corrected = review.path.read_text()
    assert corrected.startswith(COMMENTED)
    for _ in range(9):
        review("undo")
    assert review.path.read_text() == COMMENTED and "nothing" in review("undo")["message"]
    assert review.marks()["mentions"] == first["mentions"]
    for _ in range(9):
        review("redo")
    assert review.path.read_text() == corrected


def test_an_accepted_link_stays_and_leaves_the_queue_for_good(review):
    marks = review.marks()
    confidence = {tuple(row[:2]): row[3] for row in marks["mentions"]}
    worth = [(1 - confidence[a, b]) * n**0.5 for a, b, n in marks["queue"]["mention"]["items"]]
    assert len(worth) > 5 and worth == sorted(worth, reverse=True)
    accepted = {}
    while left := queued(review):
        assert accepted.keys().isdisjoint(map(tuple, left))
        marks = review.marks()
        entity = marks["entities"][next(m[2] for m in marks["mentions"] if m[:2] == left[0])]
        review.correct("accept", mention=left[0], to=entity["at"])
        accepted[tuple(left[0])] = entity["at"]
    assert all(review.entity(list(span)) == review.entity(to) for span, to in accepted.items())
    review.correct("speaker", quotation=ASKING, to=TOM)
    assert ASKING not in queued(review, "quotation")
    again = Review(review.path.with_name("tale.txt"), review.path)
    assert accepted.keys().isdisjoint(map(tuple, queued(again)))


def test_accepting_what_the_name_hangs_on_keeps_the_entity_whole(write):
    text = "A stranger came. The stranger sat. That stranger was called Ivo Marsh."
    rules = "passes: [{name: all, match: [], window: {mentions: 1}}]"
    review = Review(write("a.txt", text), write("mine.yaml", rules))
    first, middle, name = (
        at(each, 0, text) for each in ("A stranger", "The stranger", "Ivo Marsh")
    )
    assert [*middle, 2] in review.marks()["queue"]["mention"]["items"]
    review.correct("accept", mention=middle, to=name)
    assert review.entity(first) == "Ivo Marsh" and middle not in queued(review)


@pytest.mark.parametrize("ruleset", ["default", "literary"])
def test_a_mention_that_is_added_alone_is_shown_and_can_be_used_at_once(write, ruleset):
    review = Review(write("tale.txt", TALE), write("mine.yaml", f"extends: {ruleset}"))
    review.correct("add", mention=at("slowly"), to=None)
    assert review.entity(at("slowly")) == "slowly"
    review.correct("add", mention=at("fix"), to=None)
    review.correct("move", mention=SHE, to=at("fix"))
    assert review.entity(SHE) == review.entity(at("fix")) != "Mary Stone"


def test_what_else_changed(review):
    review.marks()
    review.correct("speaker", quotation=at('"I will try,"'), to=MARY)
    changes = review.marks()["changes"]
    assert {"at": at("[I] will"), "old": "Ada Quill", "new": "Mary Stone"} in changes["moved"][
        "items"
    ]
    for kind in "won", "lost":
        assert at("[I] will") in [item["at"] for item in changes[kind]["items"]]
    review.correct("rename", mention=TOM, name="Thomas")
    changes = review.marks()["changes"]
    assert [changes[kind]["total"] for kind in ("moved", "speakers", "won", "lost")] == [0] * 4


@pytest.mark.parametrize("seed", range(3))
def test_resolve_gives_what_the_page_shows_after_a_random_run(review, sieve, seed):
    chance, saved = random.Random(seed), 0
    for _ in range(25):
        if chance.random() < 0.6 or not saved:  # Otherwise the page is behind, as with quick keys.
            marks = review.marks()
        one, other, third = (row[:2] for row in chance.sample(marks["mentions"], 3))
        word = at(chance.choice(["slowly", "morning", "fix", "the work", "clocks 🕰️"]))
        action, fields = chance.choice([
            *((a, {"mention": one, "to": other}) for a in ("accept", "reject", "move", "merge")),
            ("move", {"mention": one, "to": None}), ("split", {"mentions": [one, third]}),
            ("rename", {"mention": one, "name": "No: #1"}), ("remove", {"mention": one}),
            ("pronouns", {"mention": one, "pronouns": "they"}),
            ("add", {"mention": word, "to": one}),
            ("speaker", {"quotation": ASKING, "to": one}), ("undo", None), ("undo", None),
            ("redo", None),
        ])  # fmt: skip
        before = review.path.read_text()
        try:
            review.correct(action, **fields) if fields else review(action)
            saved += 1
        except SieveError:
            assert review.path.read_text() == before
    marks = review.marks()
    result = sieve("resolve", "tale.txt", "-r", "mine.yaml", "-f", "json", "--singletons").json()
    clusters = result["clusters"]
    assert saved > 15 and review.path.read_text().startswith(COMMENTED)
    assert [each["name"] for each in marks["entities"]] == [each["name"] for each in clusters]
    assert marks["mentions"] == [
        [m["start"], m["end"], n, m["confidence"]]
        for n, c in enumerate(clusters)
        for m in c["mentions"]
    ]
    assert [q[:4] for q in marks["quotations"]] == [
        [q["start"], q["end"], q["speaker"], q["addressee"]] for q in result["quotations"]
    ]


def test_a_correction_holds_in_its_own_document_alone(write, tmp_path):
    write("in/one/tale.txt", TALE), write("in/two/tale.txt", TALE)
    review = Review(tmp_path / "in", tmp_path / "new.yaml")
    assert len(set(review("documents"))) == 2 and not review.path.exists()
    review.correct("move", document=1, mention=SHE, to=ADA)
    assert [review.entity(SHE, number) for number in (0, 1)] == ["Mary Stone", "Ada Quill"]


def test_markup_is_shown_and_corrected_as_prose(write, sieve):
    source = "# Notes\n\nAda met **Tom** and ran `make all`. Mary came. *She* left.\n"
    review = Review(write("a.md", source), write("mine.yaml", COMMENTED))
    text = review("text")["text"]
    assert "Tom and ran make all." in text
    review.correct("move", mention=at("She", 0, text), to=at("Ada", 0, text))
    review.correct("add", mention=at("left", 0, text), to=at("Tom", 0, text))
    found = sieve("resolve", "a.md", "-r", "mine.yaml", "-f", "json").json()["clusters"]
    assert [[m["text"] for m in c["mentions"]] for c in found] == [["Ada", "She"], ["Tom", "left"]]
    exported = review("export", kind="text")
    assert (
        b"*Ada* left" in exported.body
        and "a-rewritten.md" in exported.headers["content-disposition"]
    )


def test_exports_are_the_commands_output_and_serve_as_gold(review, sieve, write):
    review.correct("move", mention=SHE, to=ADA)
    review.correct("rename", mention=TOM, name="=Tom")
    commands = {
        "json": ("resolve", "-f", "json"),
        "conllu": ("resolve", "-f", "conllu"),
        "entities": ("entities", "-f", "csv"),
        "quotations": ("quotations", "-f", "csv"),
        "text": ("rewrite",),
    }
    files = {kind: review("export", kind=kind).body.decode() for kind in commands}
    for kind, command in commands.items():
        assert files[kind] == sieve(*command, "tale.txt", "-r", "mine.yaml").out
    assert "Ada Quill thanked" in files["text"] and json.loads(files["json"])["id"] == "tale"
    assert "'=Tom" in [row["name"] for row in csv.DictReader(io.StringIO(files["entities"]))]
    write("gold.conllu", "".join(files["conllu"].replace("= tale", f"= t{n}") for n in range(4)))
    for command in (
        ("train", "-r", "perceptron", "-o", "own.model"),
        ("suggest", "-r", "exact-match"),
    ):
        done = sieve(*command, "gold.conllu")
        assert done.status == 0, done.err
    assert "pronoun" in done.out and review.path.with_name("own.model").exists()
