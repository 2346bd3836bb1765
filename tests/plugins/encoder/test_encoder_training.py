import json
import subprocess
import sys
from copy import deepcopy
from dataclasses import asdict, replace
from random import Random

import numpy as np
import pytest
from safetensors.numpy import load_file

from conftest import HARBOUR, SIEVE, STORY, read, wait_for

torch = pytest.importorskip("torch", reason="needs the train extra")

import tiny  # noqa: E402

import sieve as api  # noqa: E402
from sieve_encoder import runtime  # noqa: E402
from sieve_encoder.training import export, feed, loop, losses, notes, recipe  # noqa: E402
from sieve_encoder.training.batches import Batcher  # noqa: E402
from sieve_encoder.training.checkpoint import Checkpoint  # noqa: E402
from sieve_encoder.training.corpora import READERS  # noqa: E402
from sieve_encoder.training.examples import Builder  # noqa: E402
from sieve_encoder.training.sampling import Mix  # noqa: E402

PLAN = loop.Plan(Mix({"own": 1}), 1e-3, 3e-3, pieces=7000, step=100, dropout=0)


@pytest.fixture(scope="module")
def base(tmp_path_factory):
    folder = tmp_path_factory.mktemp("tiny") / "base"
    return tiny.base(folder), folder


@pytest.fixture(scope="module")
def examples():
    return [Builder(s.document).add("ontonotes", "all", s.gold).example for s in read(HARBOUR)]


def network(base, **changes):
    torch.manual_seed(0)
    return Checkpoint.of(replace(base[0], **changes), {}, folder=base[1])


def reading(own, examples):
    batch = feed.moved(Batcher([own.reader])([[example] for example in examples]))
    with torch.no_grad():
        return losses.read(own.network, own.network.float().encode(batch.pieces[0]), batch), batch


def test_a_few_steps_learn_the_labels_and_a_student_learns_them_from_its_teacher(
    base, examples, tmp_path
):
    own = network(base)
    checked = loop.fixed_batches(own, examples, 100)
    assert max(loop.measure(own.network, checked).values()) < 0.5
    loop.Trainer(own, None, PLAN, tmp_path / "a").run({"own": examples}, None, lambda _: None)
    assert min(loop.measure(own.network, checked).values()) > 0.8
    student = network(base, layers=1, window=30)
    plan = replace(PLAN, labels=0, lessons={"span": 1, "pair": 1, "vectors": 1})
    loop.Trainer(student, own, plan, tmp_path / "b").run({"own": examples}, None, lambda _: None)
    assert min(loop.measure(student.network, checked).values()) > 0.7


def test_notes_give_what_the_teacher_would_read_and_are_taken_once(base, examples, tmp_path):
    own, (example,) = network(base), deepcopy(examples[:1])
    export.write(own, {"own": examples}, tmp_path / "teacher")
    notes.take(runtime.load(tmp_path / "teacher"), [example], tmp_path / "notes")
    live, batch = reading(own, [example])
    assert torch.allclose(losses.teacher_atoms(own.network, batch), live.atoms, atol=0.2)
    example.notes = None
    notes.take(None, [example], tmp_path / "notes")
    assert np.array_equal(example.crop(2, 5).notes, batch.notes[2:5].cpu())


def test_an_example_is_read_alike_whatever_shares_its_batch(base, examples):
    own = network(base)
    alone, together = reading(own, examples[:1])[0], reading(own, examples)[0]
    atoms, mentions = len(alone.atoms), len(alone.pair)
    assert torch.allclose(alone.span, together.span[:, :atoms], atol=1e-3)
    assert torch.allclose(alone.pair, together.pair[:mentions], atol=1e-3)
    assert alone.heads.tolist() == together.heads[:atoms].tolist()


@pytest.mark.filterwarnings("ignore:This DataLoader", "ignore:.*fork")
def test_batches_from_other_processes_arrive_whole_and_in_turn(base, examples):
    batcher = Batcher([network(base).reader])

    def make(first, step):
        return (batcher([[example]]) for example in examples[first::step])

    for sent, made in zip(feed.feed(make, 2), feed.feed(make, 0), strict=True):
        for name in "grid", "words", "ranking":
            assert all(map(torch.equal, getattr(sent, name), getattr(made, name)))


@pytest.mark.parametrize("changes", [{}, {"rank": 4, "frozen": 1}], ids=["whole", "adapters"])
def test_the_export_computes_what_was_trained_and_can_be_trained_on(
    base, examples, tmp_path, changes
):
    own, example = network(base, **changes), examples[0].crop(0, 15)
    for name, weight in own.network.named_parameters():
        if name.endswith((".b", "distance", "shapes.weight")):
            weight.data.normal_(0, 0.1)
    export.write(own, {"own": examples}, tmp_path / "made")
    encoder, (wanted, batch) = runtime.load(tmp_path / "made"), reading(own, [example])
    encoder.prepare(base[1])
    (window,) = encoder.vocabulary.windows(example.atoms, 40)
    atoms, *_, spans = encoder.run("words", **window.inputs, given=np.full((15, 2), -1))
    assert np.allclose(atoms, wanted.atoms.cpu(), atol=0.15)
    assert np.allclose(spans, wanted.span.cpu(), atol=0.1)
    ranking = {name: value.cpu().numpy() for name, value in batch.ranking._asdict().items()}
    vectors, *_ = encoder.run("mentions", atoms=atoms, spans=ranking["spans"], scheme=np.array([1]))
    inputs = {name: ranking[name] for name in ("later", "earlier", "flags")}
    (scores,) = encoder.run("pairs", vectors=vectors, **inputs)
    assert len(scores) and np.allclose(
        scores, wanted.pair.flatten().cpu()[ranking["cells"]], atol=0.05
    )
    recovered = export.recover(encoder, base[1]).network.state_dict()
    for name, weight in own.network.state_dict().items():
        assert (recovered[name] - weight).abs().max() <= 0.03 * weight.abs().max(), name


def test_a_run_goes_on_where_it_was_stopped(base, examples, tmp_path, monkeypatch):
    monkeypatch.setattr(loop, "SAVE_EVERY", 0)
    first = loop.Trainer(network(base), None, PLAN, tmp_path / "state")

    def stop(progress):
        if progress.steps == 3:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        first.run({"own": examples}, None, stop)
    second = loop.Trainer(network(base), None, PLAN, tmp_path / "state")
    assert second.progress == first.progress
    old, new = (trainer.trained["spans.project.weight"] for trainer in (first, second))
    assert torch.equal(old, new)
    assert torch.equal(
        first.optimizer.state[old]["exp_avg"], second.optimizer.state[new]["exp_avg"]
    )


def test_the_shipped_recipe_ends_in_the_shipped_encoders():
    stages = recipe.stages()
    for name in runtime.shipped():
        assert stages[name].network == runtime.load(name).settings
    assert {corpus for stage in stages.values() for corpus in stage.corpora} <= READERS.keys()


def test_a_recipe_runs_from_the_corpora_to_an_encoder(base, corpora, tmp_path):
    mix = {"shares": {"gicoref": 1}, "contrasts": {"gicoref": 1}, "crop": 100}
    plan = {"pieces": 600, "step": 200, "rate": 1e-3, "head_rate": 1e-3, "mix": mix}
    stages = {"first": {"network": asdict(base[0]), "plan": plan}}
    stages["second"] = stages["first"] | {"start": "first", "proposer": "small"}
    stages["undone"] = stages["second"] | {"teacher": "first", "stretch": 0}
    noted = plan | {"mix": mix | {"noted": {"gicoref": 9}, "casts": 300}, "lessons": {"pair": 1}}
    stages["pupil"] = stages["second"] | {"teacher": "second", "plan": noted}
    (tmp_path / "recipe.yaml").write_text(json.dumps({"stages": stages}))
    options = "--recipe", tmp_path / "recipe.yaml", "--base", base[1]
    command = sys.executable, "-m", "sieve_encoder.training", corpora, tmp_path, *options
    subprocess.run(command, check=True)
    annotator = {"encoder": {"model": str(tmp_path / "second")}}
    used = api.load("rules").changed({"mentions": {"annotator": annotator}})
    assert used.annotate("Ada won").words == ["Ada", "won"]
    first, second, undone, pupil = (
        np.concatenate([w.ravel() for _, w in sorted(load_file(path).items())])
        for path in (tmp_path / f"{name}.safetensors" for name in stages)
    )
    assert np.array_equal(first, undone) and not np.array_equal(first, second)
    assert not np.array_equal(first, pupil) and any((tmp_path / "second.notes").iterdir())


def test_train_encoder_writes_a_ruleset_that_knows_the_users_scheme(sieve, write, tmp_path):
    """In this corpus, a verb is a mention of its subject, which no shipped encoder would say."""
    random, lines = Random(0), []
    for number in range(14):
        names = random.sample(["Ada", "Omar", "Lena", "Hugh", "Rita", "Ivan"], 3)
        sentences = [[name, "whistled", "loudly", "."] for name in names]
        clusters = [[[4 * n, 4 * n], [4 * n + 1, 4 * n + 1]] for n in range(3)]
        lines.append(
            json.dumps({"doc_key": str(number), "sentences": sentences, "clusters": clusters})
        )
    write("verbs.jsonlines", "\n".join(lines))
    write("mine.yaml", "extends: default\nconstraints: []\ndrop: [no_conflict, binding]")
    command = "train", "verbs.jsonlines", "--encoder", "-r", "mine.yaml", "-o", "out"
    run = sieve(*command, "--minutes", "10")
    assert run.status == 0 and "held out: mentions F1" in run.err and "before" in run.out
    moved = (tmp_path / "out").rename(tmp_path / "moved")
    result = api.load(moved / "ruleset.yaml")("Nora whistled loudly . Paul whistled loudly .")
    assert "whistled" in {m.text for cluster in result.clusters for m in cluster.mentions}
    assert sorted(path.name for path in tmp_path.iterdir()) == [
        "mine.yaml",
        "moved",
        "verbs.jsonlines",
    ]


def test_train_encoder_resumes_after_a_kill_and_spares_the_users_files(sieve, write, tmp_path):
    command = "train", str(HARBOUR), "--encoder", "-o", "out", "--minutes", "10"
    eager = "import sieve.cli, sieve_encoder.training.loop as x; x.SAVE_EVERY = 0; sieve.cli.main()"
    with subprocess.Popen([*SIEVE[:2], "-c", eager, *command], stderr=subprocess.DEVNULL) as killed:
        wait_for((tmp_path / ".out.partial" / "state").exists)
        assert "another run" in sieve(*command).refusal()
        killed.kill()
    assert not (tmp_path / "out").exists()
    assert "Going on" in sieve(*command[:-1], "0.01").err
    notes = write("out/notes.txt", "mine")
    assert "--force" in sieve(*command).refusal()
    assert sieve(*command[:-1], "0.01", "--force").status == 0 and notes.read_text() == "mine"
    assert sieve("resolve", STORY, "-r", "out/ruleset.yaml").status == 0
    assert (
        "files that this run reads"
        in sieve(*command, "--force", "-r", "out/ruleset.yaml").refusal()
    )


def test_train_encoder_refuses_what_it_cannot_do(sieve, write):
    command = "train", HARBOUR, "--encoder"
    write("papers/a.txt", "Mine.")
    one = write(
        "one.jsonlines",
        '{"sentences": [["I", "did", "it", "myself"]], "clusters": [[[0, 0], [3, 3]]]}',
    )
    assert "--output FOLDER" in sieve(*command).refusal()
    assert "new or empty folder" in sieve(*command, "-o", "papers", "--force").refusal()
    assert "--epochs" in sieve(*command, "-o", "out", "--epochs", "2").refusal()
    assert "gold" in sieve(*command, "-o", "out", "--gold-mentions").refusal()
    assert "too little" in sieve("train", one, "--encoder", "-o", "out").refusal()
