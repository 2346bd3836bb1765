"""Kinds of pass from a plugin, as a function and as a class."""

import pickle
from dataclasses import dataclass
from pathlib import Path

import pytest

import sieve as api
from conftest import texts
from sieve.plugin import File, Filter, Pass, PassSpec, bundle, hookimpl
from sieve.ruleset import schema
from sieve.testing import annotated, resolver

TEXT = annotated("[Ada/NNP] met/VBD [Tom/NNP] and/CC [him/PRP]")


def listed(state, this, *, file: File, among: Filter | None = None):
    """Joins the mentions that a file lists."""
    words = Path(file).read_text().split()
    first, *others = [
        m for m in state.mentions if m.text in words and (not among or among.accepts(m))
    ]
    for other in others:
        if not this.veto(state, first.index, other.index):
            state.merge(first, other, this.name, ["listed"])


@dataclass(frozen=True, kw_only=True)
class EndsSpec(PassSpec):
    ends: bool


class Ends(Pass):
    """Joins the first mention with the last."""

    kind, Spec = "ends", EndsSpec

    def run(self, state):
        state.merge(state.mentions[0], state.mentions[-1], self.name, ["ends"])


class Plugin:
    @hookimpl
    def sieve_pass_kinds(self):
        return [listed, Ends]


def test_a_function_gets_typed_settings_and_paths_from_the_rulesets_file(write, tmp_path):
    words = write("rules/words.txt", "Ada Tom him")
    own = "passes: [{name: p, listed: {file: words.txt, among: {kind: proper}}}]"
    used = api.load(write("rules/r.yaml", own), plugins={"mine": Plugin()})
    assert texts(used(TEXT)) == texts(pickle.loads(pickle.dumps(used))(TEXT)) == [["Ada", "Tom"]]
    assert words in used.ruleset.files()
    bundle.write(bundle.files(used.ruleset, used.registry), tmp_path / "copy")
    words.unlink()
    assert texts(api.load(tmp_path / "copy" / bundle.NAME, plugins={"mine": Plugin()})(TEXT))


def test_a_class_is_a_kind_and_gets_a_trace():
    used = resolver({"passes": [{"name": "p", "ends": True}]}, mine=Plugin())
    idle, step = used.run(TEXT, watched=[1, 2]).trace
    assert idle.skipped and [(v.candidate.text, v.outcome) for v in step.verdicts] == [
        ("Ada", "chosen")
    ]
    assert used.passes[0].kind == "ends" and "'ends'" in str(schema.build(used.registry))


@pytest.mark.parametrize(
    "own, message",
    [
        ({"listed": {"fil": "a"}}, "did you mean 'file'"),
        ({"listed": {}}, "`listed` needs `file`"),
        ({"listed": {"file": "a", "among": {"kind": "propr"}}}, "did you mean 'proper'"),
        ({"ends": 3}, "'ends' takes true or false"),
    ],
)
def test_a_kind_brings_its_schema(own, message):
    with pytest.raises(api.SieveError, match=message):
        resolver({"passes": [{"name": "p", **own}]}, mine=Plugin())
