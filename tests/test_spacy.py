import pytest
import spacy
from spacy.tokens import DocBin

TEXT = "Ada  can't find her e-mail.\n\nShe lost it."


def clusters(doc):
    return {name: [span.text for span in group] for name, group in doc.spans.items()}


@pytest.fixture
def nlp():
    made = spacy.blank("en")
    made.add_pipe("sieve")
    return made


def test_clusters_lie_on_spacys_tokens_and_survive_docbin(nlp):
    doc = nlp(TEXT)
    assert clusters(doc)["coref_clusters_1"] == ["Ada", "her", "She"]
    (back,) = DocBin().from_bytes(DocBin(docs=[doc]).to_bytes()).get_docs(nlp.vocab)
    assert clusters(back) == clusters(doc)
    assert back.spans["coref_clusters_1"][1].label_ == "ranked"
    assert clusters(nlp("")) == {}


def test_two_processes(nlp):
    expected = clusters(nlp(TEXT))
    assert [clusters(doc) for doc in nlp.pipe([TEXT] * 4, n_process=2, batch_size=1)] == [
        expected
    ] * 4


def test_a_saved_pipeline_takes_its_ruleset_along(nlp, write, tmp_path):
    nlp.to_disk(tmp_path / "plain")
    assert clusters(spacy.load(tmp_path / "plain")(TEXT)) == clusters(nlp(TEXT))
    files = [
        write("cast.yaml", "- names: [Ada, the boss]"),
        write("base.yaml", "extends: rules\nentities: cast.yaml"),
        write("mine.yaml", "extends: base.yaml"),
    ]
    nlp.replace_pipe("sieve", "sieve", config={"ruleset": str(files[-1])})
    nlp.to_disk(tmp_path / "mine")
    for path in files:
        path.unlink()
    assert list(clusters(spacy.load(tmp_path / "mine")("Ada met the boss.")).values()) == [
        ["Ada", "the boss"]
    ]
