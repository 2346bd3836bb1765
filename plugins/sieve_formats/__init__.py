"""File formats, as a plugin."""

from sieve.plugin import Format, hookimpl
from sieve_formats import (
    conll,
    conllu,
    gap,
    jsonl,
    knowtator,
    lists,
    litbank,
    mmax,
    pairs,
    parquet,
    pdnc,
    tables,
    text,
    winobias,
    word,
)


@hookimpl
def sieve_formats() -> list[Format]:
    modules = (
        text,
        jsonl,
        tables,
        parquet,
        word,
        conll,
        conllu,
        mmax,
        knowtator,
        litbank,
        pdnc,
        pairs,
        lists,
        gap,
        winobias,
    )
    return [format for module in modules for format in module.FORMATS]
