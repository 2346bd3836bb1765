"""Make verbs agree with a name that takes the place of "they", "I" or "you"."""

from sieve.plugin import Annotated, Mention
from sieve_english.syntax import dependents, governor

IRREGULAR = {"am": "is", "are": "is", "were": "was", "have": "has", "do": "does"}
_AUXILIARIES = ("aux", "aux:pass", "cop")
_SUBJECTS = ("nsubj", "nsubj:pass", "nsubj:outer")


def finite_verbs(subject: Mention) -> list[int]:
    """The verbs that agree with a subject."""
    document, head = subject.document, governor(subject)
    if subject.role != "subject" or dependents(document, subject.head, ("conj",)):
        return _inverted(subject) if subject.next_word == "?" else []
    if head < 0:
        return [subject.end] if subject.next_tag == "VBP" else []
    joined = dependents(document, head, ("conj",))
    clauses = [head, *(n for n in joined if not dependents(document, n, _SUBJECTS))]
    verbs = [_first_verb(document, n) for n in clauses]
    finite = [n for n in verbs if document.tags[n] == "VBP" or document.lower[n] == "were"]
    if not finite and document.tags[verbs[0]] == "VB" and _needs_tense(subject, verbs[0]):
        return verbs[:1]
    return finite or (_inverted(subject) if subject.next_word == "?" else [])


def _first_verb(document: Annotated, head: int) -> int:
    """An auxiliary after a full verb is a tag question's."""
    first = (dependents(document, head, _AUXILIARIES) or [head])[0]
    return min(first, head) if document.tags[head] == "VBP" else first


def _needs_tense(subject: Mention, verb: int) -> bool:
    """A main clause has one, whatever the tagger says."""
    document = subject.document
    main = document.deps[verb] in ("root", "aux") and document.lower[verb] != "be"
    return main and subject.head_word in ("i", "you", "they") and subject.previous_tag != "MD"


def _inverted(subject: Mention) -> list[int]:
    """The verb of "don't you?"."""
    verb = subject.start - 1 - (subject.previous_word == "n't")
    asks = verb > 0 and subject.document.lower[verb - 1] == ","
    return [verb] if asks and subject.document.lower[verb] in IRREGULAR else []


def third_singular(verb: str) -> str:
    """The form after "she". The "ai" of "ain't" and the "got" of "gotta" have none."""
    if verb in ("ai", "got", "better") or verb in IRREGULAR.values():
        return verb
    if found := IRREGULAR.get(verb):
        return found
    if verb.endswith("y") and verb[-2:-1] not in "aeiou":
        return verb[:-1] + "ies"
    hissing = verb.endswith(("s", "x", "z", "ch", "sh"))
    return verb + ("es" if hissing or (verb[-1] == "o" and verb[-2:] != "oo") else "s")
