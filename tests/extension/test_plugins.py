import json
import subprocess
import sys
from types import SimpleNamespace

import pytest

from conftest import ROOT
from sieve.extension.registry import Registry
from sieve.plugin import hookimpl
from sieve.testing import annotated, clusters


def rhymes(anaphor, antecedent, *, letters: int = 2):
    """The heads end alike."""
    return anaphor.head_word[-letters:] == antecedent.head_word[-letters:]


def same_head(anaphor, antecedent):
    return True


def plugin(hook, *rules):
    return SimpleNamespace(**{hook: hookimpl(lambda: rules)})


def test_a_plain_function_is_a_matcher_with_checked_parameters():
    document, mine = annotated("[cat/NN] [hat/NN] [hut/NN]"), plugin("sieve_matchers", rhymes)

    def run(call):
        return clusters({"passes": [{"name": "p", "match": [call]}]}, document, mine=mine)

    assert run("rhymes") == [["cat", "hat"]] and run({"rhymes": 1}) == [["cat", "hat", "hut"]]
    with pytest.raises(Exception, match="did you mean 'letters'"):
        run({"rhymes": {"leters": 1}})


@pytest.mark.parametrize(
    "broken, cause",
    [
        (
            plugin("sieve_matchers", rhymes, same_head),
            "matcher 'same_head' has a name that 'english' has taken",
        ),
        (plugin("sieve_matcher", rhymes), "unknown hook 'sieve_matcher'"),
        (SimpleNamespace(sieve_matchers=hookimpl(lambda: 1 / 0)), "ZeroDivisionError"),
    ],
)
def test_a_broken_plugin_is_named_and_left_out_whole(broken, cause):
    registry = Registry({"mine": broken})
    (problem,) = registry.problems
    assert "plugin 'mine'" in problem and cause in problem
    assert (
        "rhymes" not in registry.rules["matcher"]
        and registry.rules["matcher"]["same_head"].plugin == "english"
    )


def test_the_framework_imports_no_plugin_and_help_no_numpy():
    for path in (ROOT / "sieve").rglob("*.py"):
        assert "import sieve_" not in path.read_text() and "from sieve_" not in path.read_text()
    code = "import sys, sieve.cli; assert 'numpy' not in sys.modules; sieve.load()('Hi.')"
    subprocess.run(
        [sys.executable, "-c", f"{code}; assert not {{'nltk', 'scipy'}} & set(sys.modules)"],
        check=True,
    )


def test_the_nltk_annotator(sieve, write, tmp_path, monkeypatch):
    import nltk
    from nltk.tag.perceptron import PerceptronTagger
    from nltk.tokenize.punkt import PunktParameters, save_punkt_params

    write("a.yaml", "extends: rules\nmentions: {annotator: nltk, head: tree_rules}")
    write("a.txt", "The owner of the mill left. He sold his mill.")
    monkeypatch.setattr(nltk.data, "path", [str(tmp_path)])
    message = sieve("resolve", "a.txt", "-r", "a.yaml").refusal()
    assert "python -m nltk.downloader punkt_tab averaged_perceptron_tagger_eng" in message

    tagged = (
        "The/DT owner/NN of/IN the/DT mill/NN left/VBD ./. He/PRP sold/VBD his/PRP$ mill/NN ./."
    )
    words = [tuple(word.split("/")) for word in tagged.split()]
    tagger = PerceptronTagger(load=False)
    tagger.train([words[:7], words[7:]] * 25, nr_iter=1)
    folders = (
        tmp_path / "taggers/averaged_perceptron_tagger_eng",
        tmp_path / "tokenizers/punkt_tab/english",
    )
    for folder in folders:
        folder.mkdir(parents=True)
    # Not by `save_to_json`, which fails in NLTK 3.9.1.
    parts = {"weights": tagger.model.weights, "tagdict": tagger.tagdict, "classes": tagger.classes}
    for name, part in parts.items():
        path = folders[0] / f"averaged_perceptron_tagger_eng.{name}.json"
        path.write_text(json.dumps(part, default=list))
    save_punkt_params(PunktParameters(), dir=str(folders[1]))
    found = sieve("resolve", "a.txt", "-r", "a.yaml", "-f", "json", "--singletons").json()[
        "clusters"
    ]
    assert [m["text"] for m in found[0]["mentions"]] == ["The owner of the mill", "He", "his"]
    assert found[0]["mentions"][0]["head"] == [4, 9]


def test_wordnet_matchers():
    from sieve import SieveError

    document = annotated("[a/DT sofa/NN] [a/DT poodle/NN] [the/DT couch/NN] [the/DT dog/NN]")
    try:
        found = clusters(
            {"passes": [{"name": "p", "match": {"any": ["synonym", "hypernym"]}}]}, document
        )
    except SieveError as error:
        assert "python -m nltk.downloader wordnet" in str(error)
        pytest.skip(str(error))
    assert found == [["a sofa", "the couch"], ["a poodle", "the dog"]]
