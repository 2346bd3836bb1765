import json
import re
from types import SimpleNamespace

import numpy as np
import pytest
import yaml

from conftest import HARBOUR, read, texts
from sieve import load
from sieve.cli import shared
from sieve.engine.logic import Compiler
from sieve.extension.registry import Registry
from sieve.plugin import SieveError, hookimpl, same_key
from sieve.ruleset.filters import Filter
from sieve.scoring import metrics
from sieve.scoring.evaluation import Bench
from sieve.scoring.setting import Setting
from sieve.workbench.suggesting import conditions, corpus, findings, plans, trials
from sieve.workbench.suggesting.beam import nearest
from sieve.workbench.suggesting.conditions import NEARBY, Condition, Inventory
from sieve.workbench.suggesting.plans import Suggestion
from sieve.workbench.suggesting.search import Search
from sieve.workbench.suggesting.table import Table, unpack

NO_WORDNET = "--without", "synonym", "--without", "hypernym"
QUICK = "-r", "exact-match", "--gold-mentions", *NO_WORDNET
WOMEN = "Ada Nora Clara Emma Julia Alice Maria Helen".split()
THINGS = "lamp chair clock table mirror basket kettle ladder".split()


def document(name, marked):
    """From sentences such as `1:Ada bought 2:a_lamp .`, where a number is an entity."""
    sentences, clusters, at = [], {}, 0
    for sentence in marked:
        sentences.append([])
        for item in sentence.split():
            entity, _, words = item.rpartition(":")
            words = words.split("_")
            if entity:
                clusters.setdefault(entity, []).append([at, at + len(words) - 1])
            sentences[-1] += words
            at += len(words)
    return {"doc_key": name, "sentences": sentences, "clusters": list(clusters.values())}


def shopping(number, verb="bought"):
    """Each “she” is the last woman named, and no two of them are one."""
    marked = []
    for n in range(5):
        woman, thing = WOMEN[(number + n) % 8], THINGS[(number + 3 * n) % 8]
        marked += [f"w{n}:{woman} {verb} t{n}:a_{thing} .", f"w{n}:She liked t{n}:the_{thing} ."]
    return document(f"shop-{number}", marked)


@pytest.fixture
def shops(write):
    def make(documents=None, name="shops.jsonlines"):
        documents = documents or map(shopping, range(10))
        return write(name, "".join(json.dumps(each) + "\n" for each in documents))

    return make


def f1(path, ruleset):
    setting = Setting(gold_mentions=True)
    return Bench(read(path), setting).evaluate(load(ruleset)).headline()


def held_out(path):
    return corpus.deal(Bench(read(path), Setting(gold_mentions=True)), 0.2, 0, None, 0).held_out


def test_it_mends_the_mistakes_in_a_ruleset_that_runs(sieve, shops, write):
    bare = [document(f"bare-{n}", ["Yes ."]) for n in range(3)]
    done = sieve("suggest", shops([*map(shopping, range(12)), *bare]), *QUICK)
    assert done.status == 0 and "Found pass" in done.err
    written = yaml.safe_load(done.out)
    assert written["extends"] == "exact-match"
    assert sieve("check", write("new.yaml", done.out)).status == 0
    unseen = shops([shopping(n, "sold") for n in (11, 12)], "unseen.jsonlines")
    assert f1(unseen, "exact-match") < 0.5 and f1(unseen, "new.yaml") == 1
    assert re.search(r"Precision 100%: it makes (\d+) links, \1 right", done.out)
    assert re.search(r"right: .*\[She\].* → .*\[\w+\] bought", done.out)
    for each in load("new.yaml").passes:
        assert each.match.indexed or each.window.mentions


def test_the_figures_are_the_engines_on_the_held_out_documents(sieve, shops, write):
    text = sieve("suggest", shops(), *QUICK, "--most", 1).out
    assert len(yaml.safe_load(text)["passes"]) == 1 and "--most 1" in text.replace("\n# ", " ")
    bench = held_out("shops.jsonlines")
    old, new = (
        100 * bench.evaluate(load(name)).headline()
        for name in ("exact-match", write("new.yaml", text))
    )
    assert f"from {old:.1f} to {new:.1f}" in text and f"Gain {new - old:+.2f}" in text


def test_held_out_labels_decide_nothing_and_a_seed_repeats(sieve, shops):
    first = sieve("suggest", shops(), *QUICK).out
    assert sieve("suggest", shops(), *QUICK).out == first
    held = {sample.document.id for sample in held_out("shops.jsonlines").samples}
    documents = list(map(shopping, range(10)))
    for each in (each for each in documents if each["doc_key"] in held):
        spans = sorted(span for cluster in each["clusters"] for span in cluster)
        each["clusters"] = [spans[n : n + 2] for n in range(0, len(spans), 2)]
    second = sieve("suggest", shops(documents), *QUICK).out
    assert second != first and yaml.safe_load(second) == yaml.safe_load(first)


def test_a_teacher_stands_in_for_labels_in_any_format(sieve, write):
    for n in range(8):
        sentences = (" ".join(words[:-1]) + "." for words in shopping(n)["sentences"])
        write(f"pages/{n}.html", "".join(f"<p><b>{each}</b></p>" for each in sentences))
    arguments = "suggest", "pages", "-r", "exact-match", *NO_WORDNET
    assert "--teacher large" in sieve(*arguments).refusal()
    assert sieve(*arguments, "--teacher", "rules", "-o", "new.yaml").status == 0
    assert load("new.yaml")("Rosa bought a bell. She liked it.").spans()[0] == [(0, 4), (20, 23)]


def test_a_plugins_matchers_are_searched_and_a_broken_one_is_left_out(
    sieve, shops, write, monkeypatch
):
    @same_key
    def same_initial(mention):
        return mention.text[0]

    def needs_data(anaphor, antecedent):
        raise SieveError("its word list is missing")

    plugin = SimpleNamespace(sieve_matchers=hookimpl(lambda: [same_initial, needs_data]))
    registry = Registry({"initials": plugin})
    monkeypatch.setattr(shared, "installed", lambda: registry)
    words = "bread cheese milk rice soup butter cake meat rum salt".split()
    orders = (np.random.default_rng(seed).permutation(words) for seed in range(10))
    path = shops(
        [document(str(n), [f"We had {w[0]}:{w} ." for w in o]) for n, o in enumerate(orders)]
    )
    arguments = "suggest", path, *QUICK, "-r", write("base.yaml", "extends: exact-match")
    done = sieve(*arguments)
    assert yaml.safe_load(done.out)["passes"][0]["match"] == ["same_initial"]
    assert "Leaving out needs_data: its word list is missing" in done.err
    assert "same_initial" not in sieve(*arguments, "--without", "same_initial").out


def test_users_text_stays_in_the_comments(sieve, shops, write):
    verb = "got\x1b[31m\uffff\x00#"
    text = sieve("suggest", shops([shopping(n, verb) for n in range(10)]), *QUICK).out
    assert "\\x1b[31m\\uffff" in text and text.replace("\n", "").isprintable()
    assert sieve("check", write("new.yaml", text)).status == 0


@pytest.mark.parametrize("measuring", [False, True])
def test_ctrl_c_gives_what_there_is(sieve, shops, write, monkeypatch, measuring):
    def interrupt(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr(Search, "_report", interrupt)
    if measuring:
        monkeypatch.setattr(findings, "measure", interrupt)
    done = sieve("suggest", shops(), *QUICK)
    assert done.status == 0 and "interrupted" in done.out and ("Gain" in done.out) != measuring
    old = f1("shops.jsonlines", "exact-match")
    assert f1("shops.jsonlines", write("new.yaml", done.out)) > old


def test_with_nothing_to_suggest_the_output_is_kept(sieve, shops, write):
    output = write("new.yaml", "mine")
    right = [document(str(n), ["1:Ada met 2:Tom .", "2:Tom met 1:Ada ."]) for n in range(4)]
    assert "Nothing to suggest" in sieve("suggest", shops(right), *QUICK, "-o", output).err
    done = sieve("suggest", shops(), *QUICK, "--minutes", 0, "-o", output)
    assert "Nothing to suggest" in done.err and "--minutes 0" in done.err
    assert output.read_text() == "mine"


def test_refusals(sieve, shops, write):
    assert "there are 2" in sieve("suggest", shops(map(shopping, (0, 1))), *QUICK).refusal()
    assert "same_head" in sieve("suggest", shops(), "--without", "same_haed").refusal()
    assert "conll" in sieve("suggest", shops(), *QUICK, "--metric", "conl").refusal()
    assert "not both" in sieve("suggest", shops(), *QUICK, "--teacher", "rules").refusal()
    mine = write("mine.yaml", "extends: rules\n")
    assert sieve("suggest", shops(), "-r", mine, "-o", mine).refusal()
    assert mine.read_text() == "extends: rules\n"


def test_it_extends_a_file_from_another_folder(sieve, shops, write):
    write("mine/base.yaml", "extends: exact-match\n")
    write("out/keep", "")
    sieve("suggest", shops(), *QUICK, "-r", "mine/base.yaml", "-o", "out/new.yaml")
    assert f1("shops.jsonlines", "out/new.yaml") == 1


def test_a_mistake_that_several_passes_make_gets_a_veto(sieve, shops, write):
    def story(number):
        marked = []
        for n, (woman, thing) in enumerate(zip(WOMEN[number % 4 :], THINGS[:4], strict=False)):
            marked += [f"w{n}:{woman} sold t{n}:the_{thing} ."]
            marked += [f"Then w{n}:{woman} missed t{n}:the_{thing} ."]
            marked += [f"They met another a{n}:{woman} and another b{n}:the_{thing} ."]
        return document(str(number), marked)

    passes = [
        {"name": k, "anaphor": {"kind": k}, "match": ["exact_match"]} for k in ("proper", "nominal")
    ]
    base = write("base.yaml", yaml.safe_dump({"passes": passes}))
    done = sieve("suggest", shops(map(story, range(10))), *QUICK, "-r", base, "--most", 1)
    assert len(yaml.safe_load(done.out).get("forbid", ())) == 1, done.out
    assert re.search(r"A veto\. .* it stops 16 links, 16 wrong", done.out)
    assert f1("shops.jsonlines", write("new.yaml", done.out)) == 1


def test_the_rulesets_own_examples_keep_holding(sieve, shops, write):
    example = "[Ada]1 bought a lamp. [She]2 liked the lamp."
    base = write("base.yaml", yaml.safe_dump({"extends": "exact-match", "examples": [example]}))
    done = sieve("suggest", shops(), *QUICK, "-r", base)
    assert "would break the example “Ada bought a lamp." in done.err
    write("new.yaml", f"{done.out or 'extends: base.yaml'}\nexamples: [{example!r}]")
    assert sieve("test", "new.yaml").status == 0


def test_a_test_set_is_judged_its_own_way(sieve, write):
    rows = ["ID\tText\tPronoun\tPronoun-offset\tA\tA-offset\tA-coref\tB\tB-offset\tB-coref\tURL"]
    for n in range(40):
        first, second = WOMEN[n % 8], WOMEN[(n + 3) % 8]
        text = f"{first} visited {second}. Then she went home."
        places = text.index("she "), first, 0, "TRUE", second, text.index(second), "FALSE", "x"
        rows.append("\t".join(map(str, (f"test-{n}", text, "she", *places))))
    done = sieve("suggest", write("gap-a.tsv", "\n".join(rows)), "-r", "exact-match", *NO_WORDNET)
    assert "gap goes from 0.0 to 100.0" in done.out


PRONOUN = Condition("anaphor", "kind", ("pronoun",))
AGREEING = NEARBY, PRONOUN, Condition("match", "pronoun_agreement")


@pytest.mark.parametrize("name", ["rules", "default"])
def test_a_run_from_the_middle_scores_as_a_whole_one(name):
    resolver, bench = load(name), Bench(read(HARBOUR), Setting())
    part, compiler = trials.Part(resolver, bench), Compiler(resolver.registry)
    old = trials.Variant(resolver, {}, compiler)
    earlier = list(part.runs(old))
    for place in 1, len(old.passes) - 5, len(old.passes):
        plan = (Suggestion("pass", "new", (NEARBY, ~PRONOUN), place),)
        changes = plans.changes(plan, resolver)
        new = trials.Variant(resolver, changes, compiler)
        assert new.shared(old) == place
        found = trials.scores(part.runs(new, earlier, place))
        expected = bench.evaluate(resolver.changed(changes)).headline()
        assert metrics.headline(found, "conll") == pytest.approx(expected)


def test_the_lowest_bit_is_the_engines_choice():
    resolver = load("all-singletons")
    part = trials.Part(resolver, Bench(read(HARBOUR), Setting()))
    variant = trials.Variant(resolver, {}, Compiler(resolver.registry))
    mentions = [mention for text in part.texts for mention in text.mentions]
    inventory = Inventory(resolver.registry, mentions, NO_WORDNET)
    table = Table(part.texts, list(part.runs(variant)), variant.context, inventory, lambda x, _: x)
    wanted = *AGREEING, ~Condition("antecedent", "kind", ("pronoun",))
    rows, words = np.arange(len(mentions)), table.present
    for condition in wanted:
        rows, words = table.narrowed(rows, words, condition)
    picks = table.candidates[rows][unpack(nearest(words))]
    expected = {(mentions[a].span, mentions[b].span) for a, b in zip(rows, picks, strict=True)}
    changed = resolver.changed(plans.changes((Suggestion("pass", "a", wanted),), resolver))
    states = (changed.run(text.mentions.document) for text in part.texts)
    made = {(s.mentions[n].span, x.antecedent.span) for s in states for n, x in s.links.items()}
    assert made and made == expected


def test_conditions_add_to_those_of_an_inherited_pass():
    old = {
        "anaphor": {"kind": ["pronoun", "proper"], "not": {"role": "object"}},
        "match": "overlap",
    }
    he, it = (~Condition("anaphor", "form", (form,)) for form in ("he", "it"))
    more = [PRONOUN, he, it, ~Condition("anaphor", "reflexive", (True,)), ~AGREEING[2], NEARBY]
    written = conditions.written(more, old | {"window": {"mentions": 9, "sentences": 2}})
    assert written["match"] == ["overlap", {"not": "pronoun_agreement"}]
    assert written["window"] == {"mentions": 9, "sentences": 2}
    mentions = load("rules").begin("Ada saw him. He left. It fell. She hurt herself.").mentions
    assert [m.text for m in Filter(written["anaphor"]).select(mentions)] == ["She"]


def test_new_passes_keep_their_order_and_get_names_of_their_own():
    resolver, plan = load("exact-match"), ()
    for place in 0, 0, 1, 1:
        name = plans.name_for(AGREEING, plan, resolver)
        plan = (*plan, Suggestion("pass", name, AGREEING, place))
    names = ["pronoun-agreement", *(f"pronoun-agreement-{n}" for n in (2, 3, 4))]

    def order(plan):
        return [p.name for p in resolver.changed(plans.changes(plan, resolver)).passes]

    assert order(plan) == [*names[:2], "match", *names[2:]]
    assert order((*plan, Suggestion("drop", "match"))) == names


def test_numbers_and_distances_can_be_said_in_a_veto():
    resolver = load("exact-match")
    found = ~Condition("anaphor", "length", 1), ~Condition("window", "sentences", 1)
    changes = plans.changes((Suggestion("forbid", "far", found),), resolver)
    assert changes["forbid"][0]["link"]["anaphor"] == {"length": {"at_least": 2}}
    text = "Ada saw the mill. Ada left. Time passed. Ada sold the mill."
    assert texts(resolver.changed(changes)(text)) == [["Ada"] * 3]
    assert ["the mill"] * 2 in texts(resolver(text))
