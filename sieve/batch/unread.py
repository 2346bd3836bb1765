"""Formats that have no reader, and would give nonsense if they were taken for prose."""

from pathlib import Path

_SAVE = "save it as plain text or DOCX"
_EXPORT = "save it as CSV"
# What it is: its endings, how its first line may start, and what to do. A plugin's format wins.
_UNREAD: dict[str, tuple[str, tuple[str, ...], str]] = {
    "a subtitle file": (".ass .ssa", (), "convert it to SRT or WebVTT"),
    "an RTF file": (".rtf", ("{\\rtf",), _SAVE),
    "a PDF file": (".pdf", ("%pdf-",), "extract its text first, with pdftotext for instance"),
    "an XML file": (".xml .tei", ("<?xml",), _SAVE),
    "a LaTeX file": (".tex", ("\\documentclass",), _SAVE),
    "an office document": (".doc .odt .pages .ppt .pptx .odp", (), _SAVE),
    "an e-book": (".epub .mobi", (), _SAVE),
    "an e-mail file": (".eml .mbox .msg .mht .mhtml", (), _SAVE),
    "a notebook": (".ipynb", (), _SAVE),
    "a spreadsheet": (".xls .xlsx .ods .numbers", (), _EXPORT),
    "a YAML file": (".yaml .yml", (), "give a ruleset with --ruleset"),
    "an archive": (".zip .tar .tgz .7z .rar .zst", (), "unpack it first"),
}


def refusal(name: Path, first_line: str) -> str | None:
    """Why a file with this name and start is not read, if it is one of these."""
    ending, start = name.suffix.lower(), first_line.lower()
    for what, (endings, starts, advice) in _UNREAD.items():
        if ending in endings.split() or start.startswith(starts):
            return f"{what}, which Sieve doesn't read; {advice}"
    return None
