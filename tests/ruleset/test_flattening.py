"""`sieve show` prints one file that means what the original does, in any folder."""

import shutil
from dataclasses import replace

import pytest
import yaml

from conftest import ROOT, STORY
from sieve.extension.registry import installed
from sieve.resolver import Resolver
from sieve.ruleset import bundle, loading

TEXT = STORY.read_text() + ' "Have you seen my ketch?" Lizzy asked Tom. She had lost it.'
BASE = """\
extends: default
mentions: {scheme: gum}
constraints: [{no_conflict: [type]}]
entities: cast.yaml
never_merge: [[Tom, Lizzy], [Tom, Bob]]
quotations: [{words: "Have you seen", speaker: Tom}]
lists:
  vessels: {words: [ship], file: vessels.txt, set: {gender: female}}
conditions:
  named: {filter: {kind: proper}}
forbid:
  - {name: far-it, link: {anaphor: {paradigm: it}, match: [{not: {within: {sentences: 2}}}]}}
corrections: [{mention: "lost [it]", is: my ketch}]
passes:
  - {name: boats, match: [{same_list: vessels}]}
  - {name: ranked, waive: [binding], rank: {model: own.model}}
"""
MINE = """\
description: 'Mine: # all of it'
extends: ../base/base.yaml
drop: [boats, "no_conflict(type)", {never_merge: [Tom, Bob]}]
confidence: {floor: 0.5}
mentions: {scheme: ontonotes}
entities: [{names: [Lizzy, Liz], pronouns: she}]
passes:
  - {name: same-name, anaphor: {condition: named}, match: [same_head], after: neopronouns}
  - {name: ranked, rank: {threshold: 0.25}}
examples: ["[Lizzy]1 waved. [Liz]1 left."]
"""


@pytest.fixture
def mine(write, tmp_path):
    write("base/base.yaml", BASE)
    write("base/cast.yaml", "- {names: [Elizabeth, Lizzy]}")
    write("base/vessels.txt", "# Boats\nketch\n")
    shutil.copy(installed().rulesets["default"].with_suffix(".model"), tmp_path / "base/own.model")
    write("work/mine.yaml", MINE)
    return "work/mine.yaml"


def both(sieve, write, monkeypatch, name):
    """The ruleset, and what is shown of it, read in another folder."""
    shown, original = sieve("show", name), loading.read(name, installed())
    assert (shown.status, shown.err) == (0, "") and "extends" not in yaml.safe_load(shown.out)
    monkeypatch.chdir(write("far/away/flat.yaml", shown.out).parent)
    return original, loading.read("flat.yaml", installed())


def meaning(ruleset):
    written = ruleset.written
    rules = [rule for n, rule in enumerate(written.rules) if rule not in written.rules[:n]]
    return written.mentions, written.confidence, written.constraints, written.passes, rules


@pytest.mark.parametrize("name", sorted(installed().rulesets))
def test_every_shipped_ruleset(sieve, write, monkeypatch, name):
    original, flat = both(sieve, write, monkeypatch, name)
    assert meaning(flat) == meaning(original)
    assert flat.knowledge.names() == original.knowledge.names()
    if "large" not in name and "wordnet" not in name:
        first, second = (Resolver(each, installed()) for each in (original, flat))
        document = first.annotate(TEXT)
        assert second(replace(document)).to_json() == first(document).to_json()


def test_a_users_ruleset(sieve, write, monkeypatch, mine):
    original, flat = both(sieve, write, monkeypatch, mine)
    assert meaning(flat) == meaning(original)
    assert flat.knowledge.names() == original.knowledge.names() >= {"Elizabeth", "Liz"}
    assert "Bob" not in flat.knowledge.names()
    first, second = (Resolver(each, installed())(TEXT).to_json() for each in (original, flat))
    assert first == second
    assert sieve("test", "flat.yaml").out == "1 of 1 examples hold\n"
    again = yaml.safe_load(sieve("show", "flat.yaml").out)
    assert again == flat.sources[-1].data


def test_no_key_is_left_out(sieve, mine):
    shown, added = yaml.safe_load(sieve("show", mine).out), ("version", "rule_features")
    assert shown.keys() == {*yaml.safe_load(BASE), *yaml.safe_load(MINE), *added} - {
        "extends",
        "drop",
    }


def test_each_part_has_its_origin(sieve, mine):
    lines = [line.strip() for line in sieve("show", mine).out.splitlines()]
    assert lines[0] == "# work/mine.yaml < base/base.yaml < default < rules"
    for line in (
        "- name: ranked  # default",
        "threshold: 0.25  # work/mine.yaml",
        "floor: 0.5  # work/mine.yaml",
        "- i_within_i  # rules",
        "- [Tom, Lizzy]  # base/base.yaml",
        "- {name: boats, match: [{same_list: vessels}]}  # base/base.yaml, dropped",
    ):
        assert line in lines


def test_a_shipped_model_serves_another_scheme_as_it_did(sieve, write, monkeypatch):
    write("gum.yaml", "extends: default\nmentions: {scheme: gum}")
    both(sieve, write, monkeypatch, "gum.yaml")
    assert sieve("check", "flat.yaml").status == 0


def test_shipped_models_are_named_wherever_they_are_installed(sieve, write):
    shown = sieve("show", "literary").out
    assert 'model: "shipped:speakers.model"' in shown and str(ROOT) not in shown
    write("a.yaml", shown.replace("speakers.model", "../pyproject.toml"))
    assert "unknown shipped file" in sieve("show", "a.yaml").refusal()
    flat = loading.read(write("flat.yaml", shown), installed())
    assert list(bundle.files(flat, installed())) == [bundle.NAME]


def test_an_encoder_folder(sieve, write, monkeypatch, tmp_path):
    from sieve_encoder.runtime import SHIPPED

    (tmp_path / "own").symlink_to(SHIPPED / "small")
    write("own.yaml", "extends: rules\nmentions: {annotator: {encoder: {model: ./own}}}")
    original, flat = both(sieve, write, monkeypatch, "own.yaml")
    assert (
        Resolver(flat, installed())(TEXT).spans() == Resolver(original, installed())(TEXT).spans()
    )


def test_a_rule_feature_names_a_link_pass(sieve, write):
    write("a.yaml", "passes: [{name: heads, match: [same_head]}]\nrule_features: [head]")
    assert "a.yaml:2: unknown link pass 'head'; did you mean" in sieve("show", "a.yaml").refusal()
