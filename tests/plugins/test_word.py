"""DOCX keeps its formatting."""

import zipfile
from pathlib import Path

import pytest

docx = pytest.importorskip("docx")


def runs(paragraph):
    return [(run.text, bool(run.bold)) for run in paragraph.runs]


def test_a_name_takes_the_formatting_of_its_pronoun(sieve):
    document = docx.Document()
    document.add_paragraph("Ada Quill won the prize.", "List Bullet")
    paragraph = document.add_paragraph()
    paragraph.add_run("S").bold = True
    paragraph.add_run("he smiled.\tRain fell.")
    document.add_paragraph("she = 1", "macro")
    document.add_table(1, 1).cell(0, 0).text = "Tom lost his hat."
    document.sections[0].footer.paragraphs[0].text = "Bea lost her key."
    document.save("a.docx")
    assert sieve("rewrite", "a.docx", "-o", "b.docx") == (0, "", "")
    new = docx.Document("b.docx")
    assert new.paragraphs[0].style.name == "List Bullet"
    assert runs(new.paragraphs[1]) == [("Ada Quill", True), (" smiled.\tRain fell.", False)]
    assert new.paragraphs[2].text == "she = 1"
    assert new.tables[0].cell(0, 0).text == "Tom lost Tom's hat."
    assert new.sections[0].footer.paragraphs[0].text == "Bea lost Bea's key."
    assert {*zipfile.ZipFile("a.docx").namelist()} == {*zipfile.ZipFile("b.docx").namelist()}
    assert sieve("rewrite", "a.docx", "-f", "text").out.startswith(
        "Ada Quill won the prize.\n\nAda Quill smiled."
    )
    assert "binary file" in sieve("rewrite", "a.docx", "-o", "b.txt").refusal()


def test_footnotes_are_read_and_deleted_text_is_not(sieve):
    from docx.opc.constants import CONTENT_TYPE, RELATIONSHIP_TYPE
    from docx.opc.packuri import PackURI
    from docx.opc.part import Part
    from docx.oxml.ns import nsdecls

    document = docx.Document()
    notes = (
        f"<w:footnotes {nsdecls('w')}><w:footnote><w:p><w:r><w:t>Ada lost </w:t></w:r>"
        "<w:del><w:r><w:delText>his</w:delText></w:r></w:del>"
        "<w:ins><w:r><w:t>her key.</w:t></w:r></w:ins></w:p></w:footnote></w:footnotes>"
    )
    part = Part(PackURI("/word/footnotes.xml"), CONTENT_TYPE.WML_FOOTNOTES, notes.encode())
    document.part.relate_to(part, RELATIONSHIP_TYPE.FOOTNOTES)
    document.save("a.docx")
    sieve("rewrite", "a.docx", "-o", "b.docx")
    written = zipfile.ZipFile("b.docx").read("word/footnotes.xml").decode()
    assert ">Ada's key.<" in written and "<w:delText>his<" in written


def test_a_document_without_changes_is_copied(sieve):
    document = docx.Document()
    document.add_paragraph("Rain fell.")
    document.save("a.docx")
    sieve("rewrite", "a.docx", "-o", "b.docx")
    assert Path("a.docx").read_bytes() == Path("b.docx").read_bytes()
