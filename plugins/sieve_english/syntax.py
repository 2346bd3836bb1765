"""Rules that read the dependency parse. Without one, most of them find nothing."""

from collections.abc import Collection, Iterable

from sieve.plugin import Annotated, Functions, Mention, Mentions, points_to, values
from sieve_english import lexicon
from sieve_english.titles import JOBS

SUBJECTS = lexicon.words("nsubj nsubj:pass nsubj:outer")
OBJECTS = lexicon.words("obj iobj")
_ROLES = dict.fromkeys(SUBJECTS, "subject") | dict.fromkeys(OBJECTS, "object")
_ROLES |= dict.fromkeys(("obl", "obl:agent", "obl:unmarked"), "oblique")
_ROLES |= {"nmod:poss": "possessor", "nmod": "modifier", "compound": "compound", "amod": "compound"}
_ROLES |= {"conj": "conjunct", "appos": "apposition", "vocative": "vocative", "xcomp": "predicate"}
_ARGUMENT_MARKS = lexicon.words("to at by of from for")
_CLAUSES = lexicon.words("advcl ccomp xcomp conj acl parataxis")


def dependents(document: Annotated, token: int, labels: Collection[str]) -> list[int]:
    """A token's dependents with one of these labels."""
    deps, found = document.deps, []
    for child in document.children[token] if deps else ():
        if deps[child] in labels:
            found.append(child)  # noqa: PERF401 - a comprehension would double the cost
    return found


def governor(mention: Mention) -> int:
    """The token on which the head depends; -1 for none."""
    heads = mention.document.heads
    return heads[mention.head] if heads else -1


def subject_of(document: Annotated, verb: int) -> int | None:
    """A verb's subject, be it shared with a conjunct or supplied by the verb above."""
    heads, deps = document.heads, document.deps
    for _ in range(6 if deps else 0):
        if own := dependents(document, verb, SUBJECTS):
            return own[0]
        if deps[verb] not in ("conj", "xcomp", "advcl") or heads[verb] < 0:
            break
        if deps[verb] != "conj" and (objects := dependents(document, heads[verb], OBJECTS)):
            return objects[0] if deps[verb] == "xcomp" else None
        verb = heads[verb]
    return None


def coordination(mention: Mention) -> bool:
    """Whether it joins several phrases with "and"."""
    if "and" not in mention.words:
        return False
    if not mention.document.deps:
        return True
    name = mention.head, *dependents(mention.document, mention.head, ("flat",))
    conjuncts = [n for word in name for n in dependents(mention.document, word, ("conj",))]
    joined = any(mention.start <= token < mention.end for token in conjuncts)
    return joined and name_after_jobs(mention) is None


def name_after_jobs(mention: Mention) -> int | None:
    """Where the name starts in a phrase such as "founder and chief executive *Ada* Hale"."""
    if "and" not in mention.words:
        return None
    document = mention.document
    lower, joint = document.lower, mention.start + mention.words.index("and")
    if joint == mention.start or lower[joint - 1] not in JOBS:
        return None
    if lower[joint + 1 : joint + 2] in (["the"], ["a"], ["an"], ["his"], ["her"], ["its"]):
        return None
    for token in range(joint + 2, min(joint + 7, mention.end)):
        named = document.tags[token] == "NNP" and lower[token] not in JOBS
        if named and lower[token - 1] in JOBS:
            return token
    return None


@values(*sorted({*_ROLES.values(), "other"}))
def role(mention: Mention) -> str:
    """The grammatical role; without a parse, a guess from the words around it."""
    document = mention.document
    if not document.deps:
        if mention.last_tag in ("POS", "PRP$"):
            return "possessor"
        if mention.previous_word == "of":
            return "modifier"
        return "subject" if mention.next_tag.startswith(("VB", "MD")) else "other"
    if mention.peers.by_head[mention.head] is not mention:
        return "conjunct"
    if dependents(document, mention.head, ("cop",)):
        return "predicate"
    return _ROLES.get(document.deps[mention.head], "other")


def close_apposition(mention: Mention) -> bool:
    """Whether it follows its noun with no comma, in that noun's mention: "her brother [Tom]"."""
    if mention.role != "apposition" or mention.start != (noun := governor(mention)) + 1:
        return False
    return any(whole.end == mention.end for whole in mentions_at(mention, [noun]))


def mentions_at(mention: Mention, tokens: Iterable[int | None]) -> list[Mention]:
    by_head = mention.peers.by_head
    return [by_head[token] for token in tokens if token in by_head and token != mention.head]


def possessor(mention: Mention) -> Mention | None:
    """The mention of its owner: "Ada's" in "Ada's bike"."""
    owners = mentions_at(mention, dependents(mention.document, mention.head, ("nmod:poss",)))
    return owners[0] if owners else None


@points_to
def apposition(mention: Mention) -> list[Mention]:
    """It stands in apposition to the antecedent: "Ada, [the engineer]"."""
    return mentions_at(mention, [governor(mention)]) if mention.role == "apposition" else []


@points_to
def predicate_nominal(mention: Mention) -> list[Mention]:
    """It is said of the antecedent: "Ada is [an engineer]"."""
    if mention.role != "predicate" or dependents(mention.document, mention.head, ("case",)):
        return []
    return mentions_at(mention, [subject_of(mention.document, mention.head)])


def predicate(mention: Mention) -> int:
    """The predicate of which the mention is a part."""
    document, token = mention.document, governor(mention)
    heads, deps = document.heads, document.deps
    for _ in range(6):
        if token < 0 or heads[token] < 0 or document.tags[token].startswith("VB"):
            break
        if deps[token] in _CLAUSES - {"conj"} or dependents(document, token, SUBJECTS):
            break
        token = heads[token]
    return token


@points_to
def clause_subject(mention: Mention) -> list[Mention]:
    """The antecedent is the subject of this pronoun's clause, as a reflexive's must be."""
    if not mention.paradigm or mention.role == "subject" or (verb := predicate(mention)) < 0:
        return []
    return mentions_at(mention, [subject_of(mention.document, verb)])


def _arguments_above(mention: Mention, labels: Collection[str]) -> list[Mention]:
    document = mention.document
    if not mention.paradigm or (verb := predicate(mention)) < 0:
        return []
    heads, deps = document.heads, document.deps
    for _ in range(3):
        if deps[verb] not in _CLAUSES or (verb := heads[verb]) < 0:
            break
        if found := dependents(document, verb, labels):
            return mentions_at(mention, found)
    return []


@points_to
def higher_subject(mention: Mention) -> list[Mention]:
    """The antecedent is the subject of the clause above this pronoun's, or joined to it."""
    return _arguments_above(mention, SUBJECTS)


@points_to
def higher_object(mention: Mention) -> list[Mention]:
    """The antecedent is an object of the clause above this pronoun's, or joined to it."""
    return _arguments_above(mention, OBJECTS | {"obl"})


def _mates(mentions: Mentions) -> dict[int, set[int]]:
    document, found = mentions.document, dict[int, set[int]]()
    heads, deps, by_head = document.heads, document.deps, mentions.by_head
    for token, mention in by_head.items() if deps else ():
        if deps[token] == "obl":
            marks = dependents(document, token, ("case",))
            if not marks or document.lower[marks[0]] not in _ARGUMENT_MARKS:
                continue
        elif deps[token] not in OBJECTS:
            continue
        if heads[token] < 0 or document.lower[token].endswith(("self", "selves")):
            continue
        others = [subject_of(document, heads[token]), *dependents(document, heads[token], OBJECTS)]
        for other in mentions_at(mention, others):
            if other.person == mention.person == "third" and not other.reflexive:
                found.setdefault(mention.index, set()).add(other.index)
                found.setdefault(other.index, set()).add(mention.index)
    return found


def clause_mates(mention: Mention) -> set[int] | None:
    """The indexes of the other arguments of its verb, reflexives aside."""
    return mention.peers.shared(_mates).get(mention.index)


@points_to
def same_clause(mention: Mention) -> list[Mention]:
    """Both are arguments of one verb and neither is reflexive, as in "Tom saw him"."""
    return [mention.peers[n] for n in sorted(mention.clause_mates or ()) if n < mention.index]


ATTRIBUTES: Functions = [role, possessor, coordination, close_apposition, clause_mates]
MATCHERS: Functions = [
    apposition, predicate_nominal, clause_subject, higher_subject, higher_object, same_clause,
]  # fmt: skip
