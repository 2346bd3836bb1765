"""The framework resolves Spanish with no English installed."""

import json
import subprocess
import sys
from pathlib import Path

SENTENCES = [
    "Marta/PROPN/2/nsubj compró/VERB/0/root un/DET/4/det libro/NOUN/2/obj",
    "Ella/PRON/3/nsubj lo/PRON/3/obj leyó/VERB/0/root",
    "Pablo/PROPN/2/nsubj saludó/VERB/0/root a/ADP/4/case Marta/PROPN/2/obj",
]
RULESET = """
mentions: {annotator: treebank, head: last_token}
entities: [{names: [Pablo, saludó]}]
passes:
  - {name: pronombres, anaphor: {kind: pronoun}, window: {sentences: 2}, match: [{agree: gender}]}
  - {name: nombres, merge: {match: shared_name}}
"""
PROGRAM = """
import sys
from pathlib import Path
sys.path.insert(0, sys.argv[1])
sys.modules["sieve_english"] = sys.modules["sieve_encoder"] = None  # Importing them now fails.
import sieve, sieve_spanish
from sieve.plugin import Source
absent = dict.fromkeys(["english", "encoder", "nltk", "rulesets"])
used = sieve.load("es.yaml", plugins=absent | {"spanish": sieve_spanish})
assert not used.registry.problems
(sample,) = used.registry.formats["conllu"].read(Source(Path("es.conllu")))
print(used(sample.document).to_json())
"""


def conllu(sentence):
    rows = enumerate((word.split("/") for word in sentence.split()), 1)
    return "".join(f"{n}\t{w}\t_\t{t}\t{t}\t_\t{h}\t{d}\t_\t_\n" for n, (w, t, h, d) in rows)


def test_spanish_from_conllu(write, tmp_path):
    write("es.conllu", "".join(conllu(sentence) + "\n" for sentence in SENTENCES))
    write("es.yaml", RULESET)
    command = [sys.executable, "-c", PROGRAM, Path(__file__).parent]
    clusters = json.loads(subprocess.check_output(command, cwd=tmp_path))["clusters"]
    assert {c["name"]: [m["text"] for m in c["mentions"]] for c in clusters} == {
        "Marta": ["Marta", "Ella", "Marta"],
        "un libro": ["un libro", "lo"],
        "Pablo": ["Pablo", "saludó"],
    }
