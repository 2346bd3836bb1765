import json

import pytest
from jsonschema import Draft202012Validator

import sieve as api
from conftest import ROOT
from sieve.extension.registry import installed
from sieve.ruleset import loading, source

BOMB = "a: &a [x, x, x, x, x, x, x, x, x, x]\n" + "".join(
    f"{new}: &{new} [{', '.join(['*' + old] * 10)}]\n"
    for old, new in zip("abcdefgh", "bcdefghi", strict=True)
)


@pytest.mark.parametrize(
    "text, line, cause",
    [
        ("passes:\n  - name: a\n    match: [same_haed]", 3, "did you mean 'same_head'"),
        ("passes:\n  - name: a\n    match:\n      - not: {any: [overlpa]}", 4, "'overlap'"),
        ("version: 1\npases: []", 2, "did you mean 'passes'"),
        ("passes:\n  - name: a\n    anaphor: {kind: propper}", 3, "did you mean 'proper'"),
        ("passes:\n  - name: a\n    anaphor: {gendre: male}", 3, "did you mean 'gender'"),
        ("passes:\n  - name: a\n    anaphor: {lists: ships}", 2, "unknown list 'ships'"),
        ("passes:\n  - name: a\n    select: {random: {sed: 1}}", 3, "did you mean 'seed'"),
        ("passes:\n  - name: a\n    select: {random: {seed: x}}", 3, "a whole number"),
        ("passes:\n  - name: a\n    window: {mentions: -1}", 3, "minimum"),
        ("passes:\n  - name: a\n  - name: a", 3, "a second pass named 'a'"),
        ("passes:\n  - match: [overlap]", 2, "'name' is a required"),
        ("constraints: [no_conflict]", 1, "needs parameters"),
        ("constraints:\n  - no_conflict: [numbr]", 2, "did you mean 'number'"),
        ("version: 1\nversion: 1", 2, "duplicate key 'version'"),
        ("version: 2", 1, "version 2 is not known"),
        ("extends: rulez", 1, "did you mean 'rules'"),
        ("extends: bad.yaml", 1, "a cycle"),
        ("extends: rules\ndrop: [pronons]", 2, "did you mean 'pronouns'"),
        (
            "extends: rules\npasses:\n  - {name: a, match: [], after: pronons}",
            3,
            "did you mean 'pronouns'",
        ),
        ("passes: [\n", 2, "not valid YAML"),
        ("description: !!python/object/apply:os.getcwd []", 1, "tags such as"),
        (BOMB, 6, "aliases are expanded"),
        ("a: &a [*a]", 1, "no finished anchor"),
        ("a: " + "[" * 40 + "]" * 40, 1, "nested more than"),
        ("", 1, "takes keys with values"),
        ("entities:\n  - names: [Al]\n  - names: [Bo, Al]", 3, "names two entities"),
        ("entities: [names: [Al, Bo]]\nnever_merge: [[Bo, Al]]", 2, "may never merge"),
        ("entities: [names: [1984]]", 1, "put it in quotes"),
        (
            "entities: [{names: [Al], type: person}]\n"
            "lists:\n  x: {words: [Al], set: {type: place}}",
            3,
            "two values for 'type'",
        ),
        ("extends: default\npasses: [{name: same-head, window: {sentences: 2}}]", 2, "dropped"),
        (
            "extends: rules\npasses: [{name: pronons, select: first}]",
            2,
            "near names are 'pronouns'",
        ),
        ("extends: default\ndrop: ranked\npasses: [name: ranked]", 3, "any two mentions"),
        ("entities: [{names: [Ada], name: Ada}]", 1, "can't be declared"),
        ("entities: [{names: [Ada], possessor: Tom}]", 1, "can't be declared"),
        ("entities: [{names: [Ada], name_quality: high}]", 1, "a whole number"),
        ("lists:\n  x: {words: [Ada], set: {full_name: Ada}}", 2, "can't be declared"),
        ("passes:\n  - &a {name: a, select: frist}\n  - {<<: *a, name: b}", 2, "'first'"),
        ("passes:\n  - &a {name: a}\n  - <<: *a\n    name: b\n    select: frist", 5, "'first'"),
        ("passes: [{<<: 3, name: b}]", 1, "not valid YAML"),
        ("version: 1\n---\nversion: 1", 2, "a second YAML document"),
        ("? [a]\n: b", 1, "a key must be a word"),
        ("a: &a " + "[" * 20 + "]" * 20 + "\nb: " + "[" * 20 + "*a" + "]" * 20, 2, "nested more"),
        ("lists:\n  x: {file: absent.txt}", 2, "no file"),
        ("examples:\n  - '[Al]1 saw [him.'", 2, "never closed"),
    ],
)
def test_a_fault_is_named_with_its_line(sieve, write, text, line, cause):
    write("bad.yaml", text)
    message = sieve("check", "bad.yaml").refusal()
    assert f"bad.yaml:{line}: " in message and cause in message


def test_extends_changes_drops_and_inserts_by_name(write):
    write(
        "base.yaml",
        "constraints: [binding, no_overlap]\n"
        "passes: [name: a, {name: b, window: {mentions: 2}}, name: c]",
    )
    child = write(
        "child.yaml",
        """
        extends: base.yaml
        drop: [c, binding]
        passes:
          - {name: b, select: first}
          - {name: last, after: b, match: []}
          - {name: mine, match: []}
          - {name: mine-too, anaphor: {kind: pronoun}}
        """,
    )
    ruleset = api.load(child).ruleset.written
    assert [spec["name"] for spec in ruleset.passes] == ["mine", "mine-too", "a", "b", "last"]
    assert ruleset.passes[3] == {"name": "b", "window": {"mentions": 2}, "select": "first"}
    assert ruleset.constraints == ["no_overlap"]


def test_a_change_in_python_needs_a_condition_too():
    with pytest.raises(api.SieveError, match="any two mentions"):
        api.load().changed({"passes": [{"name": "same-head", "window": {"sentences": 2}}]})


def test_merge_keys_and_aliases(write):
    text = """
        - &a {name: a, match: [same_head]}
        - &b {<<: *a, name: b}
        - {<<: [{select: first, name: c}, *b]}
        - *b
        - &a {1: x, "<<": y}
        - *a
    """
    b, plain = {"name": "b", "match": ["same_head"]}, {"1": "x", "<<": "y"}
    assert source.read(write("a.yaml", text)).data[1:] == [
        b, b | {"name": "c", "select": "first"}, b, plain, plain,
    ]  # fmt: skip
    merged = write("b.yaml", "passes: [&a {name: a, match: [same_head]}, {<<: *a, name: b}]")
    assert api.load(merged).ruleset.written.passes[1] == b


def test_only_true_and_false_are_flags(write):
    assert source.read(write("a.yaml", "[No, on, 2001-01-01, true, 1.5, '3']")).data == [
        "No", "on", "2001-01-01", True, 1.5, "3",
    ]  # fmt: skip


def test_an_oversized_ruleset_is_refused(sieve, write):
    assert "larger than the limit" in sieve("check", write("big.yaml", "#" * 3_000_000)).refusal()


@pytest.mark.parametrize("name", sorted(installed().rulesets.keys() - {"large", "literary-large"}))
def test_every_shipped_ruleset_holds_to_its_examples(sieve, name):
    """Those that need a download are in the test of fetching."""
    ran = sieve("test", name)
    if "nltk.downloader" in ran.err:
        pytest.skip(ran.err.strip())
    assert ran.status == 0 and not ran.out.startswith("0 of"), ran.out + ran.err


def test_a_failing_example_shows_both_kinds_of_fault(sieve, write):
    write(
        "a.yaml",
        "extends: exact-match\nexamples: ['[Ada]1 saw [the dog]2. [She]1 fed [the dog]3.']",
    )
    ran = sieve("test", "a.yaml")
    assert ran.status == 1
    assert "missing link: “She”" in ran.out and "spurious link: “the dog”" in ran.out


def test_the_exported_schema_accepts_the_shipped_rulesets(sieve):
    schema = json.loads(sieve("schema").out)
    Draft202012Validator.check_schema(schema)
    for source_file in loading.read("literary", installed()).sources:
        Draft202012Validator(schema).validate(source_file.data)
    assert not Draft202012Validator(schema).is_valid({"passes": [{"name": "a", "match": ["nope"]}]})


def test_the_rule_reference_is_current(sieve):
    assert sieve("rules", "--markdown").out == (ROOT / "docs" / "rules.md").read_text("utf-8")


def test_every_rule_is_described(sieve):
    assert [
        entry["name"] for entry in sieve("rules", "--json").json() if not entry["description"]
    ] == []
