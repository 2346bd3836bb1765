"""Nothing in the ruleset is lost, and text from the page stays in its folder."""

import pytest
from reviewing import COMMENTED, TALE, Review, at

from sieve.data.errors import SieveError
from sieve.review.merging import merged

ADA, TOM, SHE = at("Ada Quill"), at("Tom Reed"), at("[She] thanked")
RULES = "extends: rules\n"


@pytest.fixture
def review(write):
    return Review(write("tale.txt", TALE), write("own/mine.yaml", COMMENTED))


def edit(path, old, new):
    path.write_text(path.read_text().replace(old, new))


def test_an_outside_edit_is_taken_up_and_outlives_corrections_and_undo(review):
    review.correct("move", mention=SHE, to=ADA)
    edit(review.path, "# Mine", "entities: [{names: [Tom Reed], called: Thomas}]\n# Mine")
    assert review.entity(TOM) == "Thomas"
    edit(review.path, "harbour tales", "quay")
    review.correct("rename", mention=ADA, name="Miss Quill")
    review("undo"), review("undo")
    assert review.path.read_text().endswith(
        "Thomas}]\n" + COMMENTED.replace("harbour tales", "quay")
    )
    review("redo")
    edit(review.path, "in: tale", "in: tale, nth: 1")
    held = review.path.read_text()
    with pytest.raises(SieveError, match="edited since"):
        review("undo")
    assert review.path.read_text() == held and review.entity(SHE) == "Ada Quill"


def test_a_broken_file_is_left_alone_until_it_is_mended(review):
    review.marks()
    review.path.write_text(broken := COMMENTED + "drop: [rankd]\n")
    assert review("status")["fault"]["line"] == 3 and review("rules")["text"] == broken
    with pytest.raises(SieveError, match="mend the ruleset first"):
        review.correct("move", mention=SHE, to=ADA)
    assert review.path.read_text() == broken and review.entity(SHE) == "Mary Stone"
    review("retype", text=COMMENTED, base=broken)
    assert not review("status")["fault"]
    review.correct("move", mention=SHE, to=ADA)
    assert review.entity(SHE) == "Ada Quill"


def test_a_file_that_the_ruleset_names_is_watched_too(review, write):
    write("own/cast.yaml", "- {names: [Tom Reed], called: Thomas}\n")
    review("retype", text=COMMENTED + "entities: cast.yaml\n", base=COMMENTED)
    assert review.entity(TOM) == "Thomas"
    write("own/cast.yaml", "- {names: [Tom Reed], called: Tommy}\n")
    assert review.entity(TOM) == "Tommy"


def test_typed_rules_are_merged_with_another_tabs_and_keep_their_line_ends(review):
    review.path.write_bytes(COMMENTED.replace("\n", "\r\n").encode())
    base = review("rules")["text"]
    review.correct("move", mention=SHE, to=ADA)
    saved = review("retype", text=base + "confidence: {floor: 0.5}\n", base=base)["text"]
    assert "floor: 0.5" in saved and review.entity(SHE) == "Ada Quill"
    assert review.path.read_bytes() == saved.replace("\n", "\r\n").encode()
    review("retype", text=saved.replace("0.5", "0.6"), base=saved)
    with pytest.raises(SieveError, match="changed here too") as clash:
        review("retype", text=saved.replace("0.5", "0.7"), base=saved)
    assert "0.6" in clash.value.merged and "0.7" in clash.value.merged
    assert review("rules")["text"] == clash.value.base == saved.replace("0.5", "0.6")


@pytest.mark.parametrize(
    ("base", "ours", "theirs", "both"),
    [
        ("a:\n - 1\n", "a:\n - 1\nb: 2\n", "a:\n - 1\n - 3\n", "a:\n - 1\n - 3\nb: 2\n"),
        ("a:\n - 1\n", "a:\n - 1\n - 3\n", "a:\n - 1\nb: 2\n", "a:\n - 1\n - 3\nb: 2\n"),
        ("a: 1\nb: 2", "a: 3\nb: 2", "a: 1\nb: 4", "a: 3\nb: 4\n"),
        ("a: 1\n", "a: 1\nb: 2\n", "# c\na: 1\nb: 2\n", "# c\na: 1\nb: 2\n"),
        ("a:\n - 1\nb:\n - 2\n", "a:\n - 1\n", "a:\n - 1\nb:\n - 2\n - 3\n", None),
        ("a: 1\n", "a: 2\n", "a: 3\n", None),
    ],
)
def test_merging_puts_no_line_under_another_key(base, ours, theirs, both):
    made = merged(base, ours, theirs)
    assert (None if made.clash else made.text) == both


NAMING = [
    "extends: {}",
    "entities: {}",
    "never_merge: {}",
    "lists: {{words: {{file: {}}}}}",
    "confidence: {{model: {}}}",
    "passes: [{{name: ranked, rank: {{model: {}}}}}]",
    "passes: [{{name: talk, speakers: {{model: {}}}}}]",
    "mentions: {{annotator: {{encoder: {{model: {}}}}}}}",
]


def test_typed_rules_name_nothing_outside_their_folder(review, write, tmp_path, monkeypatch):
    secret, own = write("secret.yaml", "- password"), review.path.parent
    monkeypatch.setenv("HOME", str(tmp_path))
    (own / "link.yaml").symlink_to(secret)
    (own / "door").symlink_to(tmp_path)
    (own / "net").mkdir()
    (own / "net" / "settings.json").symlink_to(secret)
    (own / "m.confidence.json").symlink_to(secret)
    write("own/inner.yaml", "entities: ../secret.yaml")
    ways = "../secret.yaml", secret, "~/secret.yaml", "link.yaml", "door/secret.yaml", "../none"
    texts = [form.format(way) for form in NAMING for way in ways]
    texts += "extends: inner.yaml", NAMING[-1].format("net"), NAMING[5].format("m.model")
    for text in texts:
        message = review("check", text=text)["fault"]["message"]
        assert "outside the ruleset's folder" in message and "password" not in message, text
        with pytest.raises(SieveError, match="outside"):
            review("retype", text=text, base=COMMENTED)
    assert review.path.read_text() == COMMENTED
    assert "no path" in review("check", text='entities: "a\\0b"')["fault"]["message"]


def test_what_the_user_named_elsewhere_stays_allowed_for_that_use(write):
    write("base.yaml", RULES)
    review = Review(
        write("tale.txt", TALE), write("own/mine.yaml", base := "extends: ../base.yaml\n")
    )
    assert review("retype", text=base + "# more\n", base=base)["text"].endswith("# more\n")
    fault = review("check", text=base + "lists: {words: {file: ../base.yaml}}")["fault"]
    assert fault["line"] == 2 and "outside" in fault["message"]
