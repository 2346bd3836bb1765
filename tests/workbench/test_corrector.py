"""A correction becomes a short declaration that has its effect, and replaces its opposite."""

import pytest

from sieve import Document
from sieve.data.errors import SieveError
from sieve.extension.registry import installed
from sieve.resolver import Resolver
from sieve.ruleset.editing import RulesetFile
from sieve.workbench import effects
from sieve.workbench.corrections import Corrector

TEXT = (
    "Ada met Tom at the mill. She smiled. Tom smiled at Ada. Tom cut himself. "
    'Beth came in. "The mill is old," said Beth. Tom nodded. Ada left the mill.'
)


class Session:
    """Corrects one document again and again, as a reader would."""

    def __init__(self, path, text=TEXT):
        self.file, self.text = RulesetFile.open(path, installed(), "rules"), text
        self.document = Document("story", text)
        self.run()

    def run(self):
        self.resolver = Resolver(self.file.ruleset, installed())
        self.state = self.resolver.run(self.document)
        self.document = self.state.mentions.document

    def __getitem__(self, query):
        text, _, number = query.partition("#")
        return [m for m in self.state.mentions if m.text == text][int(number or 1) - 1]

    def do(self, name, *arguments, **named):
        self.edits = getattr(Corrector(self.resolver, self.state), name)(*arguments, **named)
        self.file = self.file.edited(self.edits)
        self.run()
        fresh = self.resolver(Document("story", self.text))
        assert fresh.spans() == self.result().spans()

    def result(self):
        return self.resolver.result(self.state)

    def entity(self, query):
        return [m.text for m in sorted(self[query].cluster.mentions, key=lambda m: m.index)]

    def declared(self, section="corrections"):
        return self.file.ruleset.written.declared(section)


@pytest.fixture
def s(tmp_path):
    return Session(tmp_path / "mine.yaml")


def test_a_move_is_one_line_for_one_document(s):
    before, elsewhere = s.state, s.resolver(Document("other", TEXT)).spans()
    s.do("move", s["She"], s["Beth#2"])
    assert s.file.text.endswith('- {mention: "mill. [She] smiled.", is: Beth, in: story}\n')
    assert [change[1:] for change in effects.changes(before, s.state)] == [("She", "Ada", "Beth")]
    assert s.resolver(Document("other", TEXT)).spans() == elsewhere


def test_a_later_correction_replaces_an_earlier_one(s):
    s.do("separate", s["She"], s["Ada"])
    assert "She" not in s.entity("Ada")
    for name in "Beth", "Tom", "Ada":
        s.do("move", s["She"], s[name])
        assert "She" in s.entity(name) and len(s.declared()) == 1
    assert "is_not" not in s.declared()[0]
    s.do("separate", s["She"], s["Ada#2"])
    assert "She" not in s.entity("Ada")
    s.do("link", s["She"], s["Ada#2"])
    assert "She" in s.entity("Ada") and len(s.declared()) == 1


@pytest.mark.parametrize("moved", ["Tom", "Tom#2", "Tom#3", "Tom#4"])
def test_a_name_is_moved_without_its_other_mentions(s, moved):
    s.do("move", s[moved], s["Beth"])
    assert s.entity("Beth").count("Tom") == 1
    assert s.entity("Tom#2" if moved == "Tom" else "Tom").count("Tom") == 3


def test_entities_whose_pronouns_clash_are_merged_whole(tmp_path):
    s = Session(tmp_path / "mine.yaml", "Mr. Gray cut himself. Mrs. Long hurt herself.")
    s.do("merge", s["Mr. Gray"], s["Mrs. Long"])
    assert s.entity("himself") == ["Mr. Gray", "himself", "Mrs. Long", "herself"]


def test_a_merge_changes_nothing_else(tmp_path):
    s = Session(tmp_path / "mine.yaml", "Tom came. He sat. Ada ran. She fell. Bill saw his dog.")
    before = {frozenset(m.span for m in cluster) for cluster in s.state.clusters()}
    parts = {frozenset(m.span for m in s[query].cluster.mentions) for query in ("Tom", "Ada")}
    s.do("merge", s["He"], s["She"])
    after = {frozenset(m.span for m in cluster) for cluster in s.state.clusters()}
    assert after == before - parts | {frozenset().union(*parts)} and len(s.declared()) == 1


@pytest.mark.parametrize("leaving", ["Ada", "Tom", "Tom#2", "She"])
def test_a_mention_leaves_a_merged_entity_and_the_rest_stays(s, leaving):
    s.do("merge", s["Ada"], s["Tom"])
    whole = {m.span for m in s["Ada"].cluster.mentions}
    s.do("move", s[leaving], None)
    assert {m.span for m in s["Ada#2"].cluster.mentions} == whole - {s[leaving].span}


def test_a_mention_that_is_not_one_part_of_a_merged_entity_is_neither(s):
    s.do("merge", s["Ada"], s["Beth"])
    s.do("separate", s["She"], s["Beth"])
    assert "She" not in s.entity("Ada") and "Beth" in s.entity("Ada")
    s.do("separate", s["Beth"], s["Ada"])
    assert "Beth" not in s.entity("Ada") and s.entity("Beth").count("Beth") == 2


def test_a_move_reaches_a_mention_that_is_placed_already(write):
    placed = "extends: rules\ncorrections: [{mention: '[the miller] came', first: true}]\n"
    placed += "passes: [{name: x, anaphor: {text: Tom}, antecedent: {text: the miller}}]\n"
    text = "Beth sang. Then the miller came. Tom sat down."
    s = Session(write("mine.yaml", placed), text)
    s.do("move", s["Beth"], s["the miller"])
    assert s["Beth"].cluster is s["the miller"].cluster


def test_confirming_a_link_leaves_the_entity_whole(s):
    whole = s.entity("Tom")
    s.do("confirm", s["Tom#2"], s["Tom#4"])
    assert s.entity("Tom") == whole and len(s.declared()) == 1


def test_what_pointed_at_a_moved_mention_stays(s):
    s.do("move", s["She"], s["the mill"])
    s.do("rename", s["the mill"], "The Old Mill")
    s.do("move", s["the mill"], s["Beth"])
    assert s.entity("She") == ["She", "The mill", "the mill"]
    assert s["She"].cluster.called == "The Old Mill" and not s["Beth"].cluster.called


def test_merge_split_and_merge_again(s):
    apart = s.entity("Ada"), s.entity("Beth")
    s.do("merge", s["Beth#2"], s["Ada#2"])
    assert [item["merge_with"] for item in s.declared()] == ["[Ada] met Tom"]
    merged = s.entity("Ada")
    assert sorted(merged) == sorted(apart[0] + apart[1])
    s.do("split", [s["Beth"], s["Beth#2"]])
    assert (s.entity("Ada"), s.entity("Beth")) == apart and not s.declared()
    s.do("merge", s["Ada"], s["Beth"])
    assert s.entity("Ada") == merged and len(s.declared()) == 1


@pytest.mark.parametrize(
    "part", [["Tom"], ["Tom#2", "Tom#3"], ["Tom", "Tom#4"], ["himself", "Tom#3"]]
)
def test_a_split_takes_just_those_mentions(s, part):
    whole = {m.span for m in s["Tom"].cluster.mentions}
    leaving = {s[query].span for query in part}
    s.do("split", [s[query] for query in part])
    clusters = [{m.span for m in cluster} for cluster in s.state.clusters()]
    assert leaving in clusters and whole - leaving in clusters


def test_declared_entities_are_merged_where_they_are_declared(write):
    text = "extends: rules\nentities:\n  - {names: [Ada], in: story}  # me\n"
    text += "  - {names: [Beth], pronouns: she, in: story}\n"
    s = Session(write("mine.yaml", text + "never_merge: [{names: [Ada, Beth], in: story}]\n"))
    s.do("merge", s["Ada"], s["Beth"])
    assert s.file.text.endswith(":\n  - {names: [Ada, Beth], in: story, pronouns: she}  # me\n")


def test_what_is_declared_for_every_document_is_overruled_in_this_one(write):
    text = "extends: rules\nentities: [{names: [Ada]}, {names: [Beth]}]\n"
    s = Session(write("mine.yaml", text + "never_merge: [[Ada, Beth]]\n"))
    s.do("merge", s["Ada"], s["Beth"])
    assert s.entity("Ada").count("Beth") == 2 and s.file.text.startswith(text + "never_merge")
    s.do("separate", s["Ada#2"], s["Ada"])
    assert s["Ada#2"].cluster is not s["Ada"].cluster


def test_rename_and_pronouns(s):
    for name, pronouns in ("Thomas", "she"), ("Tom: the miller", "they"):
        s.do("rename", s["Tom#3"], name)
        s.do("set_pronouns", s["Tom#2"], pronouns)
        assert name in [cluster.name for cluster in s.result().clusters]
        assert s["Tom#4"].pronouns == {pronouns} and len(s.declared()) == 2


def test_adding_and_removing_undo_each_other(s):
    old = TEXT.index("old")
    s.do("add_mention", (old + 1, old + 3), s["Beth"])
    assert "old" in s.entity("Beth")
    s.do("move", s["She"], s["old"])
    s.do("remove_mention", s["old"])
    assert "old" not in s.file.text and "She" in s.entity("Beth")
    span, before = s["himself"].span, s.file.text
    s.do("remove_mention", s["himself"])
    assert span not in [m.span for m in s.state.mentions]
    s.do("add_mention", span)
    assert s["himself"] and s.file.text == before


def test_a_speaker_is_set_once(s):
    token = s["The mill"].start
    s.do("set_speaker", token, s["Ada"], s["Beth"])
    s.do("set_speaker", token + 2, s["himself"])
    result = s.result()
    (quotation,) = result.quotations
    assert [result.clusters[n].name for n in quotation[3:5]] == ["Tom", "Beth"]
    assert len(s.declared("quotations")) == 1


def test_repeated_text_and_brackets(tmp_path):
    s = Session(tmp_path / "mine.yaml", "Beth sang. " + 'Ada [sic] said "no". She left. ' * 6)
    s.do("move", s["She#4"], s["Beth"])
    assert s["She#4"].cluster is s["Beth"].cluster is not s["She#3"].cluster


def test_what_cannot_be_said(s):
    for name, arguments, cause in (
        ("link", (s["Ada"], s["Ada"]), "one mention"),
        ("merge", (s["Ada"], s["Ada#2"]), "already"),
        ("rename", (s["Ada"], " "), "blank"),
        ("add_mention", (s["Ada"].span,), "already"),
        ("add_mention", ((3, 4),), "no words"),
        ("set_speaker", (0, s["Ada"]), "no quotation"),
    ):
        with pytest.raises(SieveError, match=cause):
            s.do(name, *arguments)
