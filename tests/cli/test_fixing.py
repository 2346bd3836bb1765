"""`explain --fix` prints a ruleset that reverses one outcome, with an example that guards it."""

import json
from pathlib import Path

import pytest
import yaml

from sieve.extension.registry import installed

BOAT = "Mrs. Ames bought the Marigold in March. She leaked badly, and her mast was rotten."
PLAIN = "Ada met Beth at the mill. Ada lost her key. Tom laughed at Beth."


def together(sieve, path, pair, ruleset, *options):
    shown = sieve("explain", path, "-m", pair[0], "-m", pair[1], "-r", ruleset, *options)
    assert shown.status == 0, shown.err
    return "Together" in shown.out


def fixed(sieve, write, path, pair, base="rules", *options):
    """Checks all that is promised of a printed fix, which is saved in another folder."""
    before = together(sieve, path, pair, base, *options)
    done = sieve("explain", path, "-m", pair[0], "-m", pair[1], "-r", base, "--fix", *options)
    assert done.status == 0 and "match nothing" not in done.err, done.err
    saved, data = write("far/fix.yaml", done.out), yaml.safe_load(done.out)
    assert together(sieve, path, pair, saved, *options) != before
    assert sieve("test", saved).out == "1 of 1 examples hold\n"
    bare = write("far/bare.yaml", json.dumps({key: data[key] for key in ("extends", "examples")}))
    assert sieve("test", bare).out.endswith("0 of 1 examples hold\n")
    return data, done.err


def test_a_section_with_no_items_takes_a_fix(sieve, write):
    mine = write("mine.yaml", "extends: rules\nforbid:\ncorrections:\n  # none yet\n")
    path = write("a.txt", PLAIN)
    assert sieve("explain", path, "-m", "her", "-m", "Tom", "--write", mine).status == 0
    assert "# none yet" in mine.read_text() and together(sieve, path, ("her", "Tom"), mine)


def test_one_mention_is_no_pair(sieve, write):
    done = sieve("explain", write("a.txt", PLAIN), "-m", "Tom", "-m", "Tom", "--fix")
    assert "'Tom' is a mention once only" in done.refusal()


@pytest.mark.parametrize(
    "pair",
    [
        ("her", "Ada"),
        ("her", "Beth"),
        ("Beth", "her"),
        ("Ada", "Ada"),
        ("Ada", "Beth#2"),
        ("the mill", "her key"),
        ("her", "her key"),
    ],
)
def test_either_way_for_any_pair(sieve, write, pair):
    data, _ = fixed(sieve, write, write("a.txt", PLAIN), pair)
    assert len(data) == 3 and data["extends"] == "rules"


def test_the_pronoun_moves_and_what_else_changes_is_said(sieve, write):
    data, err = fixed(sieve, write, write("a.txt", BOAT), ("the Marigold", "She"))
    assert "[She]" in data["corrections"][0]["mention"]
    assert "1 other mention:\n  “her” @62: from “Mrs. Ames” to “the Marigold”" in err


def test_the_fix_that_changes_least_is_taken(sieve, write):
    text = "Ada met Beth. Beth sang. Beth sat down. Ada clapped. Ada left."
    data, err = fixed(sieve, write, write("a.txt", text), ("Ada", "Beth#2"))
    assert "entities" not in data and "Nothing else changes" in err
    data, err = fixed(sieve, write, write("b.txt", "Ada sang. Beth left."), ("Ada", "Beth"))
    assert data["entities"] == [{"names": ["Ada", "Beth"]}] and "every document" in err


def test_other_documents_are_left_alone(sieve, write):
    fixed(sieve, write, write("a.txt", PLAIN), ("her", "Beth"))
    other = write("b.txt", "Beth waved. At noon Ada lost her key and wept.")
    assert together(sieve, other, ("her", "Ada"), "far/fix.yaml")


@pytest.mark.parametrize(
    "name, text, pair",
    [
        ("a.txt", "Tom sang. " + "Ada lost her key. " * 9, ("Tom", "her#6")),
        ("a.txt", "Tom sang. " + "Ada lost her key. " * 9, ("Ada#4", "her#4")),
        ("a.txt", 'Tom [sic] sang \\ "Don\'t!" Ada[2] lost\r\nher key]: #1 {x}.', ("Tom", "her")),
        ("a.txt", "“I’m late,” said Zoë. Tom laughed at Zoë.", ("I", "Tom")),
        ("a.md", "# Keys\n\n**Tom** ran `a.b`. [Ada](x.html) lost *her* key.", ("Tom", "her")),
        ("a.md", "Tom ran `a.b` twice.\n\n- Ada lost her key.", ("a.b", "her key")),
        ("a.html", "<p>Tom &amp; Co sang.<p><b>Ada</b> lost her key.", ("her", "Ada")),
        ("a.srt", "1\n00:00:01,000 --> 00:00:02,000\nAda lost\nher key.\n", ("her", "Ada")),
        ("a.jsonl", '{"text": "Bob ran."}\n{"text": "Ada lost her key."}', ("her", "Ada")),
    ],
)
def test_any_text(sieve, write, name, text, pair):
    fixed(sieve, write, write(name, text), pair)


def test_the_example_leaves_out_what_lies_between(sieve, write):
    text = "Tom sang at the old mill. " + "Rain fell all day. " * 40 + "Then a miller sat down."
    data, _ = fixed(sieve, write, write("a.txt", text), ("Tom", "a miller"))
    assert data["examples"][0].count("Rain") <= 1


@pytest.mark.parametrize(
    "declared, pair",
    [
        ("entities: [{names: [Ada, Beth]}]", ("Ada", "Beth")),
        ("entities: [{names: [Ada]}, {names: [Beth]}]", ("Ada", "Beth")),
        ("entities: [{names: [Ada], pronouns: she}]", ("Ada", "Ada")),
        ("entities: [{names: [Beth, 'lost [her] key']}]", ("her", "Beth")),
        ("entities: cast.yaml", ("Tom", "Beth")),
        ("never_merge: [[Ada, 'lost [her] key']]", ("her", "Ada")),
        ("never_merge: [[Ada, Beth, Tom]]", ("Ada", "Beth")),
        ("corrections: [{mention: 'lost [her] key', is: Tom}]", ("her", "Tom")),
        ("corrections: [{mention: 'lost [her] key', is: Tom}]", ("her", "Beth")),
        ("corrections: [{mention: 'lost [her] key', is: Tom, in: a}]", ("her", "Beth")),
        ("corrections: [{mention: her, alone: true}]", ("her", "Ada")),
        ("corrections: [{mention: Beth, is: Tom}]", ("Beth#2", "Tom")),
    ],
)
def test_a_pair_that_a_declaration_decided(sieve, write, declared, pair):
    write("own/cast.yaml", "- {names: [Tom, Beth]}")
    write("own/mine.yaml", f"extends: rules\n{declared}  # mine\n")
    path = write("a.txt", PLAIN)
    before = together(sieve, path, pair, "own/mine.yaml")
    fixed(sieve, write, path, pair, "own/mine.yaml")
    done = sieve("explain", path, "-m", pair[0], "-m", pair[1], "--write", "own/mine.yaml")
    assert done.status == 0 and together(sieve, path, pair, "own/mine.yaml") != before
    text = (path.parent / "own/mine.yaml").read_text()
    assert "# mine" in text and "drop" not in text
    assert sieve("test", "own/mine.yaml").out == "1 of 1 examples hold\n"


def test_a_pair_that_a_veto_parts(sieve, write):
    veto = "{name: none, link: {anaphor: {kind: pronoun}}}"
    base = write("mine.yaml", f"extends: rules\nforbid: [{veto}]")
    fixed(sieve, write, write("a.txt", PLAIN), ("her", "Ada"), base)


def test_a_base_that_is_named_like_a_shipped_one(sieve, write):
    write("rules", "extends: exact-match")
    command = "explain", write("a.txt", PLAIN), "-m", "her", "-m", "Tom", "-r", "./rules"
    assert sieve(*command, "--write", "mine.yaml").status == 0
    assert yaml.safe_load(Path("mine.yaml").read_text())["extends"] == "./rules"


def test_another_model_is_part_of_the_fix(sieve, write):
    model = write("own.model", installed().rulesets["default"].with_suffix(".model").read_bytes())
    pair = "-m", "her", "-m", "Tom"
    done = sieve("explain", write("a.txt", PLAIN), *pair, "--model", "own.model", "--fix")
    assert yaml.safe_load(done.out)["passes"] == [{"name": "ranked", "rank": {"model": str(model)}}]


def test_writing_twice_replaces_the_fix_and_its_example(sieve, write):
    own = "# Mine.\nextends: rules  # base\nexamples:\n    - '[Bob]1 cut [himself]1.'\n"
    mine, path = write("mine.yaml", own), write("a.txt", PLAIN)
    for wanted in True, False, True:
        done = sieve("explain", path, "-m", "her", "-m", "Beth", "--fix", "--write", mine)
        assert (done.status, done.out) == (0, "") and "+ examples: " in done.err
        assert together(sieve, path, ("her", "Beth"), mine) == wanted
        assert mine.read_text().startswith(own) and mine.read_text().count("{mention") == wanted
        assert sieve("test", mine).out == "2 of 2 examples hold\n"


def test_a_new_file_extends_the_ruleset_and_is_then_left_alone(sieve, write, tmp_path):
    write("base/b.yaml", "extends: rules")
    write("new/keep", "")
    command = "explain", write("a.txt", PLAIN), "-m", "her", "-m", "Ada", "-r", "base/b.yaml"
    assert sieve(*command, "--write", "new/mine.yaml").status == 0
    text = (tmp_path / "new/mine.yaml").read_text()
    assert text.startswith("extends: ../base/b.yaml\n")
    assert "already" in sieve(*command, "--write", "new/mine.yaml").err
    assert (tmp_path / "new/mine.yaml").read_text() == text


def test_an_example_that_the_fix_breaks_is_named(sieve, write):
    write("mine.yaml", "extends: rules\nexamples: ['[Ada]1 met [Beth]2 and [Tom]3.']")
    path = write("a.txt", "Ada sang. Beth left.")
    done = sieve("explain", path, "-m", "Ada", "-m", "Beth", "--write", "mine.yaml")
    assert "The example at mine.yaml:2 no longer holds" in done.err


def test_refusals_leave_every_file_as_it_is(sieve, write):
    path, broken = write("a.txt", PLAIN), write("broken.yaml", "extends: rules\nentitys: []")
    pair = "explain", path, "-m", "her", "-m", "Ada#1", "-r", "rules"
    assert "twice" in sieve("explain", path, "-m", "her", "--fix").refusal()
    assert "one mention" in sieve("explain", path, "-m", "Ada#1", "-m", "Ada#1", "--fix").refusal()
    assert "shipped" in sieve(*pair, "--write", installed().rulesets["rules"]).refusal()
    assert "broken.yaml:2: unknown key" in sieve(*pair, "--write", broken).refusal()
    assert "a.txt:1" in sieve(*pair, "--write", path).refusal()
    assert "folder" in sieve(*pair, "--write", "no/mine.yaml").refusal()
    assert (path.read_text(), broken.read_text()) == (PLAIN, "extends: rules\nentitys: []")
