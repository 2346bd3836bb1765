import pickle

import pytest
import spacy
from spacy.tokens import Doc, DocBin

import sieve
import sieve_spacy
from conftest import ROOT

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


def test_confidences_and_the_rewritten_text_survive_docbin_and_processes(nlp):
    doc = nlp("Ada won. She was proud.")
    expected = [m.confidence for m in sieve.load()(doc.text).clusters[0].mentions]
    packed = DocBin(docs=[doc], store_user_data=True).to_bytes()
    copies = [*DocBin().from_bytes(packed).get_docs(nlp.vocab), *nlp.pipe([doc.text], n_process=2)]
    for each in doc, *copies:
        group = each.spans["coref_clusters_1"]
        assert [span._.confidence for span in group] == list(group.attrs["confidences"]) == expected
        assert each[3:4]._.confidence == expected[1] and each[1:2]._.confidence is None
        assert each._.rewritten == "Ada won. Ada was proud."
        assert [(r["start"], r["old"], r["new"]) for r in each._.replacements] == [
            (9, "She", "Ada")
        ]


def test_the_rewritten_text_of_joined_documents(nlp, recwarn):
    docs = [nlp("Ada lost her key."), nlp(""), nlp("Tom hurt his leg.")]
    joined = sieve_spacy.from_docs(docs)
    assert joined._.rewritten == "Ada lost Ada's key. Tom hurt Tom's leg."
    assert joined.spans["coref_clusters_2"][1]._.confidence == docs[2][2:3]._.confidence < 1
    assert docs[0]._.rewritten == "Ada lost Ada's key."
    assert not [warning for warning in recwarn if "W10" in str(warning.message)]


@pytest.mark.parametrize(
    "options, expected",
    [
        ({"style": "annotate"}, "Ada lost her [Ada] key."),
        ({"style": "placeholders"}, "PERSON_1 lost her key."),
        ({"min_confidence": 1}, "Ada lost her key."),
        (None, None),
    ],
)
def test_the_options_of_rewriting(nlp, options, expected):
    nlp.replace_pipe("sieve", "sieve", config={"rewrite": options})
    assert pickle.loads(pickle.dumps(nlp))("Ada lost her key.")._.rewritten == expected


def test_a_misspelt_option_is_refused_at_once(nlp):
    with pytest.raises(sieve.SieveError, match="takes no 'floor'.*min_confidence"):
        nlp.replace_pipe("sieve", "sieve", config={"rewrite": {"floor": 0.5}})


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


def test_bytes_and_pickles_take_the_ruleset_along(nlp, write):
    model = write("mine.model", (ROOT / "rulesets" / "default.model").read_bytes())
    ruleset = write(
        "mine.yaml",
        "extends: default\nentities: [names: [Ada, the boss]]\n"
        "passes: [{name: ranked, rank: {model: mine.model}}]",
    )
    nlp.replace_pipe("sieve", "sieve", config={"ruleset": str(ruleset)})
    data, config = nlp.to_bytes(), nlp.config
    model.unlink()
    ruleset.unlink()
    loaded = spacy.blank("en").from_config(config).from_bytes(data)
    again = spacy.blank("en").from_config(config).from_bytes(loaded.to_bytes())
    copied = pickle.loads(pickle.dumps(loaded))
    for each in loaded, again, copied:
        assert list(clusters(each("Ada met the boss.")).values()) == [["Ada", "the boss"]]


def test_joined_documents_keep_their_clusters_apart(nlp):
    docs = list(nlp.pipe(["Ada lost her key.", "", "Tom hurt his leg.", "Ada lost her key."]))
    expected = [["Ada", "her"], ["Tom", "his"], ["Ada", "her"]]
    joined = sieve_spacy.from_docs(docs)
    assert list(clusters(joined).values()) == expected
    assert joined.spans["coref_clusters_2"].attrs == docs[2].spans["coref_clusters_1"].attrs
    found = sieve_spacy.clusters(Doc.from_docs(docs))
    assert [[span.text for span in spans] for spans in found] == expected
    assert found[0][0].id == found[0][1].id != found[1][0].id


def test_a_users_own_span_groups_stay(nlp):
    doc = nlp.make_doc("Ada left.")
    doc.spans["coref_clusters_gold"] = [doc[:1]]
    assert clusters(nlp(doc)) == {"coref_clusters_gold": ["Ada"]}
