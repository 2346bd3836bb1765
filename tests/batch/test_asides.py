"""Placeholders reach the names that stand beside the prose."""

import json
import zipfile

import pytest

HIDE = "--style", "placeholders"


@pytest.mark.parametrize("options", [(), ("-f", "source"), ("--key", "key")])
def test_speakers_and_addressees_get_the_labels_of_the_text(sieve, write, options):
    turns = [
        {"speaker": "Ada Quill", "addressee": "Tom", "text": "I met Tom today.", "at": "Tom"},
        {"speaker": "Tom", "text": "Thank you, Ada."},
    ]
    write("a.jsonl", json.dumps({"turns": turns}))
    assert sieve("rewrite", "a.jsonl", *HIDE, *options).json()["turns"] == [
        {
            "speaker": "PERSON_2",
            "addressee": "PERSON_1",
            "text": "I met PERSON_1 today.",
            "at": "Tom",
        },
        {"speaker": "PERSON_1", "text": "Thank you, PERSON_2."},
    ]
    assert sieve("rewrite", "a.jsonl").json()["turns"] == turns
    made = sieve("rewrite", "a.jsonl", *HIDE, "-f", "json").json()
    assert made["text"] == "I met PERSON_1 today.\n\nThank you, PERSON_2."
    assert len(made["edits"]) == len(made["replacements"]) == 2


def test_a_chat_loses_its_names_and_keeps_its_roles_and_tools(sieve, write):
    def chat(caller, called):
        call = {"name": "Lookup", "arguments": json.dumps({"who": called})}
        found = {"Status": f"{called} is away.", "note": f"Ask again.\n{called} is back soon."}
        return [
            {"role": "user", "name": caller, "content": f"Please call {called}."},
            {"role": "assistant", "content": None, "tool_calls": [{"function": call}]},
            {"role": "tool", "name": "Lookup", "content": json.dumps(found, indent=4)},
        ]

    write("a.json", json.dumps(chat("Mary Smith", "Tom Reed"), indent=1))
    assert sieve("rewrite", "a.json", *HIDE).json() == chat("PERSON_2", "PERSON_1")


def test_a_word_document_loses_the_names_in_its_properties_and_revisions(sieve):
    docx = pytest.importorskip("docx")
    from docx.oxml import parse_xml
    from docx.oxml.ns import nsdecls

    document = docx.Document()
    about = document.core_properties
    about.author, about.last_modified_by, about.title = "Ada Quill", "aq77", "A letter to Tom Reed"
    revision = (
        f'<w:del {nsdecls("w")} w:author="Tom Reed" w:initials="TR">'
        "<w:r><w:delText>Tom Reed lost.</w:delText></w:r></w:del>"
    )
    document.add_paragraph("Ada Quill thanked Tom Reed.")._p.append(parse_xml(revision))
    document.save("a.docx")
    assert sieve("rewrite", "a.docx", *HIDE, "-o", "b.docx") == (0, "", "")
    new = docx.Document("b.docx").core_properties
    assert (new.author, new.title) == ("PERSON_1", "A letter to PERSON_2")
    with zipfile.ZipFile("b.docx") as archive:
        assert "docProps/thumbnail.jpeg" not in archive.namelist()
        written = b"".join(map(archive.read, archive.namelist())).decode()
    assert 'w:author="PERSON_2"' in written and ">PERSON_2 lost.<" in written
    assert not [name for name in ("Quill", "Reed", "aq77", '"TR"') if name in written]


def test_a_records_fields_come_back_as_they_were_written(sieve, write):
    fields = '"price": 1.10, "huge": 1e400, "long": 12345678901234567890.5'
    write("a.jsonl", '{"text": "Ada lost her key.", "edits": "mine", ' + fields + "}")
    done = sieve("rewrite", "a.jsonl")
    assert fields in done.out
    assert (done.json()["earlier_edits"], done.json()["edits"]) == ("mine", [[[9, 12], [9, 14]]])


def test_webvtt_loses_the_names_in_its_voices_notes_and_styles(sieve, write):
    text = (
        'WEBVTT\n\nNOTE by {0}\n\nSTYLE\n::cue(v[voice="{0}"]) {{ color: red }}\n\n'
        "00:01.000 --> 00:02.000\n<v {1}>I met {0}.</v>\n\n"
        "00:02.000 --> 00:03.000\n<v.loud {0}>Hello.\n"
    )
    path = write("a.vtt", text.format("Tom Reed", "Mary Smith"))
    assert sieve("rewrite", path, *HIDE).out == text.format("PERSON_1", "PERSON_2")
    assert sieve("rewrite", path).out == path.read_text()


@pytest.mark.parametrize("name", ["a.md", "a.html"])
def test_a_raised_note_loses_its_names(sieve, write, name):
    write(name, "Tom Reed won.<sup>Tom Reed</sup>")
    assert sieve("rewrite", name, *HIDE).out == "PERSON_1 won.<sup>PERSON_1</sup>"
