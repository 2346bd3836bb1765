"""What a verb shows of its arguments: who can act, and what is a firm."""

from sieve.plugin import Annotated, Cluster, Functions, Mention, points_to
from sieve_english.inflection import verbs
from sieve_english.lexicon import words
from sieve_english.syntax import dependents, governor

_WILFUL = verbs(
    """apologise apologize believe buy bought complain decide deny email hire hope insist invoice
    owe pay paid phone promise refund refuse reply sign sue thank think thought want wrote
    acknowledge admit agree answer approve ask cancel claim decline demand dispute expect ignore
    insure negotiate object order reject reimburse respond threaten told"""
)
_THINGS = words("object abstract event time substance plant")
_FOUNDED = words("founded incorporated headquartered liquidated privatised privatized nationalised")
_FOUNDED |= words("established formed launched acquired dissolved floated rebranded spun")
_MADE_TO = words("created started registered organised organized opened chartered")
_OPENS = verbs("open close shut operate manufacture")
_PREMISES = words("factories plants offices branches stores shops outlets mills subsidiaries")
_FIRMS = words("company firm startup business brand charity subsidiary")


def acts(mention: Mention) -> bool:
    """Whether it is a "they" that does what only people and their bodies do: "they refused"."""
    if mention.paradigm != "they" or mention.role != "subject" or (verb := governor(mention)) < 0:
        return False
    document = mention.document
    return document.deps[mention.head] == "nsubj" and document.lower[verb] in _WILFUL


def inert(mention: Mention) -> bool:
    """Whether it is a description of things, which have no will."""
    return mention.kind == "nominal" and bool(mention.type) and mention.type <= _THINGS


def willing_agents(first: Cluster, second: Cluster) -> bool:
    """A "they" that refuses, pays or decides does not stand for things."""
    if True in first.union("acts"):
        return True not in second.union("inert")
    return True not in second.union("acts") or True not in first.union("inert")


@points_to
def acting_body(mention: Mention) -> list[Mention]:
    """This "they" acts, and only the named firm can: "I wrote to Acme. [They] paid"."""
    if not mention.acts:
        return []
    found = []
    for other in mention.peers[max(mention.index - 20, 0) : mention.index]:
        if mention.sentence - other.sentence > 1 or other.person != "third":
            continue
        if other.kind == "proper" and other.likely_type in ("organization", "place"):
            found += [] if other.previous_word in ("in", "near") else [other]
        elif "they" in other.pronouns and not other.inert:
            return []
    return found if len(found) == 1 else []


def _trades(document: Annotated, verb: int) -> bool:
    """As in "went public" and "bought the rights and opened two offices"."""
    lower = document.lower
    deeds = (n for n in (verb, *dependents(document, verb, ("conj",))) if lower[n] in _OPENS)
    premises = (lower[n] for deed in deeds for n in dependents(document, deed, ("obj",)))
    return lower[verb : verb + 2] == ["went", "public"] or not _PREMISES.isdisjoint(premises)


def treated_as_firm(mention: Mention) -> bool:
    """Whether the words around a name suit only a firm: "X was founded", "a firm called X"."""
    document, verb = mention.document, governor(mention)
    lower = document.lower
    if mention.previous_word in ("called", "named") and mention.start > 1:
        return lower[mention.start - 2] in _FIRMS
    if verb < 0:
        return False
    relation = document.deps[mention.head]
    if relation == "nsubj" and lower[verb - 1] in ("was", "been") and document.tags[verb] == "VBN":
        relation = "nsubj:pass"
    if relation not in ("nsubj:pass", "obj"):
        return relation == "nsubj" and _trades(document, verb)
    if lower[verb] == "set":  # A person is set up too, but to fail or as a scapegoat.
        particles = dependents(document, verb, ("compound:prt",))
        after = set(lower[verb + 2 : verb + 4])
        return any(lower[n] == "up" for n in particles) and after.isdisjoint(("fail", "as", "with"))
    if lower[verb] in _MADE_TO:  # Characters are created too, and peers.
        return relation != "obj" and lower[verb + 1 : verb + 2] == ["to"]
    return lower[verb] in _FOUNDED and "as" not in lower[verb + 1 : verb + 3]


ATTRIBUTES: Functions = [acts, inert]
MATCHERS: Functions = [acting_body]
CONSTRAINTS: Functions = [willing_agents]
