"""Lay out an annotated document as CoNLL-U lines, without coreference."""

import re
from collections.abc import Iterator
from unicodedata import normalize

from sieve.plugin import Annotated

_UPOS = {
    tag: upos
    for upos, tags in {
        "ADJ": "JJ JJR JJS AFX",
        "ADP": "IN RP",
        "ADV": "RB RBR RBS WRB",
        "AUX": "MD",
        "CCONJ": "CC",
        "DET": "DT PDT WDT",
        "INTJ": "UH",
        "NOUN": "NN NNS",
        "NUM": "CD LS",
        "PART": "POS TO",
        "PRON": "PRP PRP$ WP WP$ EX",
        "PROPN": "NNP NNPS ADD",
        "PUNCT": ". , : `` '' -LRB- -RRB- -LSB- -RSB- -LCB- -RCB- ( ) HYPH NFP",
        "SYM": "SYM $ #",
        "VERB": "VB VBD VBG VBN VBP VBZ",
    }.items()
    for tag in tags.split()
}
UNPARSED = "dep"
"""The relation of each word but the first in a tree that is no parse."""
_PRONOMINAL = re.compile(r"(some|any|every|no)(one|body|thing)|none")


def upos(word: str, tag: str, dep: str) -> str:
    """The universal tag for a lower-case word with this Penn Treebank tag and relation."""
    found, relation = _UPOS.get(tag, "X"), dep.partition(":")[0]
    if found == "VERB" and relation in ("aux", "cop"):
        return "AUX"
    if tag == "IN" and relation == "mark":
        return "SCONJ"
    if tag == "TO" and relation == "case":
        return "ADP"
    if found == "ADV" and word in ("not", "n't"):
        return "PART"
    if found == "DET" and relation in ("nsubj", "obj", "iobj", "obl", "nmod", "root"):
        return "PRON"
    return "PRON" if found == "NOUN" and _PRONOMINAL.fullmatch(word) else found


def sentence_prefix(id: str) -> str:
    """A document's id without the spaces and slashes that a `sent_id` can't hold."""
    return re.sub(r"[\s/%]", lambda m: "".join(f"%{b:02X}" for b in m[0].encode()), one_line(id))


def one_line(text: str) -> str:
    return normalize("NFC", " ".join(text.split())) or "_"


def lines(document: Annotated, id: str) -> Iterator[str]:
    """`# text` is made of the words, so it lacks what lies between them, such as markup."""
    tokens, paragraphs = document.tokens, set(document.paragraph_starts)
    turns = {document.token_span((turn.start, turn.end))[0]: turn for turn in document.turns}
    turn = None
    for number, (start, end) in enumerate(document.sentences, 1):
        turn = turns.get(start, turn)
        yield from ["# newpar"] * (start in paragraphs)
        yield f"# sent_id = {sentence_prefix(id)}-{number}"
        if turn and tokens[start][0] < turn.end:
            yield f"# speaker = {one_line(turn.speaker)}"
            yield from [f"# addressee = {one_line(turn.addressee)}"] if turn.addressee else ()
        text, rows = [], []
        for token, (head, dep) in enumerate(_tree(document, start, end), start):
            word = one_line(document.text[slice(*tokens[token])])
            glued = token + 1 not in paragraphs and _glued(document, token)
            tag = document.tags[token] if document.tags else "_"
            universal = upos(document.lower[token], tag, dep if document.deps else "")
            text.append(word if glued else f"{word} ")
            row = [
                str(token - start + 1),
                word,
                "_",
                universal,
                tag,
                "_",
                head,
                dep,
                f"{head}:{dep}",
            ]
            rows.append("\t".join([*row, "SpaceAfter=No" if glued else "_"]))
        yield f"# text = {''.join(text).rstrip()}"
        yield from rows
        yield ""


def _glued(document: Annotated, token: int) -> bool:
    """Whether no space follows it. What parts two words and is in neither counts as a space."""
    text, tokens = document.text, document.tokens
    if token + 1 == len(tokens):
        return False
    end, start = tokens[token][1], tokens[token + 1][0]
    parted = text[end - 1 : end].isalnum() and text[start : start + 1].isalnum()
    return end == start or not (parted or any(map(str.isspace, text[end:start])))


def _tree(document: Annotated, start: int, end: int) -> list[tuple[str, str]]:
    """A sentence's HEAD and DEPREL columns, with one root. Without a parse, the tree is flat."""
    if not (document.heads and document.deps):
        return [("0", "root")] + [("1", UNPARSED)] * (end - start - 1)
    tops = [token for token in range(start, end) if not start <= document.heads[token] < end]
    root = min(tops, key=lambda token: document.deps[token] != "root", default=-1)
    arcs = []
    for token in range(start, end):
        head, dep = document.heads[token], document.deps[token]
        if token == root:
            arcs.append(("0", "root"))
        else:
            head = head if start <= head < end else root
            arcs.append((str(head - start + 1), "parataxis" if dep == "root" else dep))
    return arcs
