"""An "it" that stands for nothing in the text."""

import re

from sieve.plugin import Functions, Mention
from sieve_english import lexicon
from sieve_english.syntax import governor

_RAISING = lexicon.words("seems seemed appears appeared happens happened turns turned")
_FIXED = re.compile(
    r"""as @ (relate[sd]|pertain(s|ed)|concern(s|ed)|applies\ to
      |happen(s|ed)|turn(s|ed)\ out|were\b|stands\ (,|now|today))
    | (when|if|where) @ (comes|came)\ (down\ )?to\b
    | far\ as @ (concerns|goes)\b
    | (so\ be|face|damn|darn|dang) @ [,.!]
    | (take|takes|took|taking) @ (easy|for\ granted\ that|upon)\b
    | (call|calls|called|calling) @ (a\ day|a\ night|quits)\b
    | (hit|hits|hitting) @ off\b
    | (luck|rumou?r|legend|word|tradition)\ (would\ have|has|had) @
    | (make|makes|made|making) @ (home|on\ time|in\ time|out\ alive)\b
    | what\ (time|day|date|year)\ (is|was) @
    | @ (going\ to|gonna)\ (rain|snow)\b
    | (does|did|will|would) @ (take|cost)\ to\b
    | @ (goes|went)\ without\ saying
    """.replace("| @ ", "|@\\ ")
    .replace(" @ ", "\\ @\\ ")
    .replace(" @\n", "\\ @\n"),
    re.VERBOSE,
)
_COPULAS = lexicon.words("is was 's be been")
_BEFORE_PREDICATE = _COPULAS | lexicon.words(
    "must might may could would had has have not n't only just really probably actually certainly"
)
_PEOPLE = lexicon.words("i me you he him she her us")


def _identifies_a_person(mention: Mention) -> bool:
    """By the words, since such short sentences are often misparsed."""
    lower, start = mention.document.lower, mention.end
    while start < len(lower) and lower[start] in _BEFORE_PREDICATE:
        start += 1
    if mention.role not in ("subject", "other") or _COPULAS.isdisjoint(
        lower[max(mention.head - 1, 0) : start]
    ):
        return False
    following = [
        m for m in mention.peers[mention.index + 1 : mention.index + 4] if m.start == start
    ]
    if not following or (found := following[-1]).role in ("subject", "possessor"):
        return False
    if found.paradigm:
        return found.head_word in _PEOPLE
    return found.likely_type == "person" and found.definiteness in ("name", "definite", "possessed")


def idiomatic(mention: Mention) -> bool:
    """Whether it is the "it" of a set phrase, or says who someone is: "as it were", "It was Al"."""
    if mention.paradigm != "it" or mention.head_word != "it":
        return False
    lower, token = mention.document.lower, mention.head
    before = " ".join(["", *lower[max(token - 3, 0) : token], ""])
    text = before + " ".join(["@", *lower[token + 1 : token + 4], ""])
    starts = (n + 1 for n, letter in enumerate(before) if letter == " ")
    return any(_FIXED.match(text, start) for start in starts) or _identifies_a_person(mention)


def pleonastic(mention: Mention) -> bool:
    """Whether it is an "it" that refers to nothing: "it rains", "it seems that", or `idiomatic`."""
    if mention.paradigm != "it" or mention.head_word != "it":
        return False
    document, token = mention.document, mention.head
    after = document.lower[token + 1 : token + 4]
    if mention.idiomatic or (document.deps and document.deps[token] == "expl"):
        return True
    verb = governor(mention)
    weather = [document.lower[verb]] if verb >= 0 else after[:2]
    raised = bool(after) and after[0] in _RAISING and bool({"that", "like", "as"} & set(after))
    return raised or (
        mention.role in ("subject", "other") and not lexicon.WEATHER.isdisjoint(weather)
    )


ATTRIBUTES: Functions = [idiomatic, pleonastic]
