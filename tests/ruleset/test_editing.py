"""Editing a user's ruleset keeps all that the edit doesn't concern."""

import codecs
import re
from pathlib import Path

import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

from sieve.data.errors import SieveError
from sieve.extension.registry import installed
from sieve.ruleset import loading, source
from sieve.ruleset.editing import Changed, Edit, RulesetFile
from sieve.ruleset.splicing import spliced
from sieve.ruleset.writing import dump

ADA, TOM = {"names": ["Ada"]}, {"names": ["Tom", "so [he] left"]}
MINE = """\
# My novel.
extends:   'exact-match'   # for now

entities:
    # The heroine.
    -   names:
          - Ada   # as a child
          - "Miss Quill"
        pronouns: she
    - {names: [Bob]}  # her brother
    # - {names: [Carl]}

never_merge:
- &pair [Ada, Bob]
- [Bob, Carl]
examples:
  - >
    [Ada]1 met
    [Ada]1.
# The end.
"""
HEROINE = {"names": ["Ada", "Miss Quill"], "pronouns": "she"}


def opened(path):
    return RulesetFile.open(path, installed(), "exact-match")


def saved(path, *edits):
    before = opened(path)
    before.edited(edits).save(over=before)
    return path.read_bytes()


@pytest.mark.parametrize(
    "edit, old, new",
    [
        (
            Edit("entities", new=TOM),
            "    # - {names: [Carl]}\n",
            '    - {names: [Tom, "so [he] left"]}\n    # - {names: [Carl]}\n',
        ),
        (
            Edit("entities", HEROINE, HEROINE | {"names": ["Ada", "Miss Quill", "No"]}),
            '"Miss Quill"\n',
            '"Miss Quill"\n          - "No"\n',
        ),
        (Edit("entities", HEROINE, HEROINE | {"pronouns": "they"}), ": she", ": they"),
        (
            Edit("entities", {"names": ["Bob"]}, {"names": ["Bob", "Rob"], "pronouns": "he"}),
            "[Bob]}",
            "[Bob, Rob], pronouns: he}",
        ),
        (Edit("entities", {"names": ["Bob"]}), "- {names: [Bob]}  # her", "# her"),
        (Edit("never_merge", ["Bob", "Carl"]), "- [Bob, Carl]\n", ""),
        (Edit("never_merge", new=["A", "B"]), "Carl]\nex", "Carl]\n- [A, B]\nex"),
        (Edit("examples", new='"[I]1 \\['), "[Ada]1.\n", "[Ada]1.\n  - '\"[I]1 \\['\n"),
        (
            Edit("passes", new={"name": "heads", "match": ["same_head"]}),
            "# The end",
            "passes:\n  - {name: heads, match: [same_head]}\n# The end",
        ),
    ],
)
@pytest.mark.parametrize(
    "newline, mark, codec",
    [("\n", b"", "utf-8"), ("\r\n", codecs.BOM_UTF8, "utf-8"), ("\r\n", b"\xff\xfe", "utf-16le")],
)
def test_only_what_is_edited_changes(write, edit, old, new, newline, mark, codec):
    def encoded(text):
        return mark + text.replace("\n", newline).encode(codec)

    assert MINE.count(old) == 1
    assert saved(write("mine.yaml", encoded(MINE)), edit) == encoded(MINE.replace(old, new))


@pytest.mark.parametrize(
    "before, after",
    [
        ("k: []  # none\n", "k:  # none\n  - {names: [Ada]}\n"),
        ("k:\nx: 1\n", "k:\n  - {names: [Ada]}\nx: 1\n"),
        ("k: [b]", "k: [b, {names: [Ada]}]\n"),
        ("k: [\n  b,  # bee\n]\n", "k: [\n  b,  # bee\n  {names: [Ada]},\n]\n"),
        ("k: [\n  b  # bee\n ]\n", "k: [\n  b,  # bee\n  {names: [Ada]},\n ]\n"),
        ('{"x": 1}\n', '{"x": 1, k: [{names: [Ada]}]}\n'),
        ("x: &all [b]\nk: *all\n", "x: &all [b]\nk:\n  - b\n  - {names: [Ada]}\n"),
        ("k: &all [b]\nx: *all\n", "k: &all [b, {names: [Ada]}]\nx:\n  - b\n"),
        ("---\nx:\t1\n...\n", "---\nx:\t1\nk:\n  - {names: [Ada]}\n...\n"),
    ],
)
def test_adding_in_every_style(before, after):
    data = source.parse(Path("x"), before).data
    assert spliced(before, data | {"k": [*(data.get("k") or ()), ADA]}) == after


TEXTS = st.sampled_from(
    ["a", "No", "1", "b c", "x: y", "[z], #", "é\u00a0", "'\"", "\\\n", "- ", ""]
)
VALUES = st.recursive(
    TEXTS | st.sampled_from([None, True, 2, 0.5]),
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(st.sampled_from("abc"), inner),
    max_leaves=10,
)
FILES = st.dictionaries(st.sampled_from("abc"), VALUES, min_size=1)


@settings(max_examples=150)
@given(FILES, FILES, st.sampled_from([None, True, False]), st.sampled_from([12, 80]))
def test_any_data_can_be_spliced_into_any_text(old, new, flow, width):
    old["shared"] = new["shared"] = next(iter(old.values()))
    text = yaml.safe_dump(old, default_flow_style=flow, width=width, sort_keys=False)
    text = re.sub(r"(?m)(?<=[\]}\d])$", lambda end: f"  # note {end.start()}.", text)
    changed = spliced(text, new)
    assert source.parse(Path("x"), changed).data == new
    assert re.findall(r"# note \d+", changed) == re.findall(r"# note \d+", text)
    assert source.parse(Path("x"), dump(new)).data == new == yaml.safe_load(dump(new))


def test_a_merged_key_is_overridden_where_it_is_used():
    text = "a: &base {p: 1, q: 2}\nb:\n  <<: *base\n  r: 3\n"
    data = {"a": {"p": 1, "q": 2}, "b": {"p": 5, "q": 2, "r": 3}}
    assert spliced(text, data) == text + "  p: 5\n"


@pytest.mark.parametrize("before", [None, "", "# To do.", "---\n"])
def test_a_missing_or_empty_file_gets_a_base(tmp_path, write, before):
    path = tmp_path / "new.yaml" if before is None else write("new.yaml", before)
    assert opened(path).ruleset.passes and path.exists() == (before is not None)
    text = saved(path, Edit("entities", new=ADA)).decode()
    assert text.startswith(before or "")
    assert text.endswith("extends: exact-match\nentities:\n  - {names: [Ada]}\n")


def test_what_the_encoding_lacks_is_escaped(write):
    path = write("mine.yaml", "extends: rules  # café\n".encode("cp1252"))
    data = saved(path, Edit("entities", new={"names": ["Zoë", "Łucja"]}))
    assert b"# caf\xe9\n" in data and b'[Zo\xeb, "\\u0141ucja"]' in data


def test_a_section_in_another_file_is_edited_there_and_can_be_undone(write):
    cast = write("cast.yaml", "# The cast.\n- names: [Ada]\n")
    path = write("mine.yaml", "extends: rules\nentities: cast.yaml\n")
    before = opened(path)
    after = before.edited([Edit("entities", ADA), Edit("entities", new=TOM)])
    assert after.ruleset.written.declared("entities") == [TOM]
    after.save(over=before)
    assert path.read_text() == "extends: rules\nentities: cast.yaml\n"
    assert cast.read_text() == '# The cast.\n- {names: [Tom, "so [he] left"]}\n'
    assert saved(path, Edit("entities", TOM)) and cast.read_text() == "# The cast.\n[]\n"
    before.save(over=opened(path))
    assert cast.read_text() == "# The cast.\n- names: [Ada]\n"


def test_an_inherited_declaration_is_dropped(write):
    write("base.yaml", "extends: rules\nnever_merge: [[Ada, Tom], [Ada, Bob]]\n")
    path = write("mine.yaml", "extends: base.yaml\ndrop: acronym\n")
    both = {"names": ["Ada", "Tom"]}
    saved(path, Edit("never_merge", ["Ada", "Tom"]), Edit("entities", new=both))
    ruleset = loading.read(path, installed())
    assert ruleset.sources[-1].data["drop"] == ["acronym", {"never_merge": ["Ada", "Tom"]}]
    assert ruleset.knowledge.names() == {"Ada", "Tom", "Bob"}
    with pytest.raises(SieveError, match=r"mine.yaml:\d+: no inherited declaration"):
        saved(path, Edit("never_merge", ["Ada", "Nobody"]))


def test_nothing_unsound_is_saved_and_nothing_is_overwritten(write):
    path = write("mine.yaml", MINE)
    with pytest.raises(SieveError, match="names two entities"):
        saved(path, Edit("entities", new=ADA))
    assert path.read_text() == MINE
    before = opened(path)
    path.write_text(MINE + "# From an editor.\n")
    with pytest.raises(Changed):
        before.edited([Edit("entities", new=TOM)]).save(over=before)
    assert [each.name for each in path.parent.iterdir()] == ["mine.yaml"]
    assert path.read_text().endswith("editor.\n")


def test_a_shipped_ruleset_is_refused_under_any_name(tmp_path):
    (tmp_path / "link.yaml").symlink_to(installed().rulesets["rules"])
    with pytest.raises(SieveError, match="is shipped"):
        opened(tmp_path / "link.yaml")
