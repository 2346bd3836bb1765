"""`rewrite` leaves other languages alone, and says so."""

import subprocess
import sys

import pytest
from probing import document

from sieve.testing import resolver

PASS = {"name": "p", "anaphor": {"kind": "pronoun"}, "select": "first"}
FIRST = resolver({"passes": [PASS], "confidence": {"floor": 0}})
GERMAN = "[Peter] ruft Anna . | Komm [her] !"


@pytest.mark.parametrize(
    "text",
    [
        GERMAN,
        GERMAN.upper(),
        "[Peter] ruft Anna und wartet . || Komm [her] ! || Ja .",
        "[Juan] llegó . | Yo [he] visto a Juan .",
        "[Jan] ziet Piet . | Hij geeft [her] en der boeken weg .",
        "[Anna] bor [her] i byen .",
        "[Анна] сказала слово [her] .",
        "[安娜] 昨天，说了一个词。 [her]",
        "[अन्ना] किताब पढ़ती [her] ।",
    ],
)
def test_another_language_is_left_and_reported(text, caplog):
    assert FIRST.rewrite(document(text)).edits == []
    assert caplog.messages == ["the text is not English, and is left as it is"]


@pytest.mark.parametrize(
    "text",
    [
        "[Ada] ? | [Her] !",
        "[Priya] defrosts [her] .",
        "[Xu Wei] met Priya Raman Nair , Ngozi Okonkwo , Jean de la Tour . | [He] is .",
        "[Okonkwo] is a man . | Adaeze is a man . | Chidi is [her] son .",
        "[priya nair] pinged [her]",
        "[XU WEI] MET PRIYA RAMAN NAIR . | [HE] LEFT .",
        "[Pax6] mRNA colocalizes with [its] paralogue .",
        "[Ada] said au revoir , mon ami . | Merci ! | [She] left .",
    ],
)
def test_short_or_name_heavy_english_is_rewritten(text, caplog):
    assert FIRST.rewrite(document(text)).edits and not caplog.messages


@pytest.mark.parametrize(
    "foreign, count, line",
    [
        (f"|| {GERMAN} ||", "2 of its 4", 3),
        ("| Komm doch bitte schnell [her] , sagte Peter leise . |", "1 of its 3", 1),
    ],
)
def test_a_foreign_passage_in_an_english_text(foreign, count, line, caplog):
    text = f"[Ada] lost [his] key in the garden . {foreign} [She] found the key there ."
    rewritten = FIRST.rewrite(document(text)).text
    assert "Ada's key" in rewritten and " her " in rewritten and "Ada found" in rewritten
    (message,) = caplog.messages
    assert f"{count} sentences" in message and message.endswith(f"line {line}")


def test_an_english_paragraph_in_a_foreign_text():
    text = f"{GERMAN} | Sie kommt nicht , weil sie noch lange schläft . || [He] left the house ."
    rewritten = FIRST.rewrite(document(text)).text
    assert "Komm her" in rewritten and "Peter left" in rewritten


def test_the_command_reports_on_standard_error(write):
    text = "Peter ruft Anna. Komm her! Peter wartet."
    command = [sys.executable, "-P", "-m", "sieve", "rewrite", write("a.txt", text)]
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    assert done.stdout == text and "is not English" in done.stderr
