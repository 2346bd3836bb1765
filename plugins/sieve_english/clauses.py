"""Pronouns whose antecedent follows from how their clause is joined to another."""

from sieve.plugin import Annotated, Functions, Mention, points_to
from sieve_english.discourse import before
from sieve_english.inflection import verbs
from sieve_english.lexicon import words
from sieve_english.syntax import OBJECTS, SUBJECTS, dependents, governor, subject_of

_SETTINGS = words("in on during throughout for with despite since upon after before as at")
_OF_ANOTHER = words(
    """death absence honour honor memory behalf place stead request suggestion insistence urging
    invitation funeral murder assassination execution resignation dismissal help support consent
    permission approval blessing wake name side opinion view eyes presence company stay"""
)
"""After "in his", "at her" and the like, these say that the subject is somebody else."""
_OPENING = 3
"""Mentions after which a text has too many candidates for `opening_subject`."""
_PRONOUN_FRONTS = words("although though while whilst before after when because since as once")

_ABOUT_THE_OBJECT = verbs(
    """admire adore appreciate blame cherish congratulate criticise criticize despise detest dislike
    distrust dread envy esteem fear hate honour honor idolise idolize like loathe love mistrust pity
    praise punish rebuke reprimand resent respect revere reward scold sue thank trust value worship
    owe forgive"""
) | words("forgave grateful thankful indebted angry furious cross jealous afraid proud fond wary")
_ABOUT_THE_SUBJECT = verbs(
    """amaze amuse anger annoy apologise apologize astonish bore charm confess delight disappoint
    disgust fascinate frighten impress infuriate inspire intimidate irritate offend scare terrify"""
)
_INWARD = verbs(
    "want need wish hope feel felt think thought believe know knew like love hate trust fear"
) | words("satisfied pleased happy glad impressed upset angry afraid jealous grateful")
"""A reason that lies in someone's mind may lie in either's."""
_DONE_TO_ANOTHER = verbs(
    """save spare rescue steal stole stolen borrow wreck ruin destroy damage insult betray kill
    murder rob cure defend protect repair fix mend return pay paid break broke broken
    nurse heal shelter hide hid forge burn burnt poison shoot shot seize seduce slander mock expose
    sabotage smash read recover restore guard treat rebuild rebuilt"""
)
_DEBTS = verbs(
    "thank owe forgive resent sue blame hate punish reward love adore envy fear dislike detest"
) | words("forgave grateful thankful indebted angry furious jealous")
_OF_ONESELF = verbs(
    """keep kept lose lost do did done finish give gave given offer lend lent share risk sacrifice
    spend spent use change miss neglect forget forgot forgotten abandon leave left quit show make
    made bring brought raise hold held express abuse exceed fail have had win won earn
    pass inherit beat sell sold"""
)
"""One thanks or resents another for what they did to one's things, unless the verb is of these."""
_HINDERING = verbs(
    """block delay disable freeze froze halt hold held interrupt lock pause stall stop suspend
    throttle"""
)
_STUDYING = verbs("compare evaluate test assess study examine validate train develop run ran apply")
_MERITS = words(
    """ability accuracy calibration capacity discrimination effectiveness efficacy performance power
    precision reliability sensitivity specificity usefulness utility validity value"""
)
_CALLING = verbs("call invoke import")
_CALLABLES = words("function callback callable closure method handler")
_TAKING = words("takes accepts expects needs requires")
_USING = verbs("use run wrap apply chain nest")


def _at(mention: Mention, token: int | None) -> Mention | None:
    return None if token is None else mention.peers.by_head.get(token)


def _marks(document: Annotated, verb: int) -> set[str]:
    return {document.lower[n] for n in dependents(document, verb, ("mark", "cc", "case"))}


def _first(document: Annotated, token: int, labels: frozenset[str]) -> int | None:
    return next(iter(dependents(document, token, labels)), None)


def _fronted(mention: Mention) -> int:
    """The head of the phrase or clause that this pronoun opens; -1 if it is in no such place."""
    document, part = mention.document, governor(mention)
    if part < 0:
        return -1
    if mention.role == "possessor":
        if document.lower[part] in _OF_ANOTHER:
            return -1
        if document.deps[part] == "nmod":  # "In a letter to her aunt"
            part = document.heads[part]
        fits = document.deps[part] == "obl" and not _SETTINGS.isdisjoint(_marks(document, part))
    else:
        fits = mention.role == "subject" and document.deps[part] == "advcl"
        fits = fits and mention.previous_word in _PRONOUN_FRONTS
    return part if fits else -1


@points_to
def coming_subject(mention: Mention) -> list[Mention]:
    """It opens a sentence whose subject is still to come: "In [her] diary, Ada wrote"."""
    if mention.paradigm not in ("he", "she", "it", "they") or (part := _fronted(mention)) < 0:
        return []
    document = mention.document
    subject = _at(mention, _first(document, document.heads[part], SUBJECTS))
    if not subject or subject.start < part or (subject.possessor or subject).paradigm:
        return []
    earlier = (other for other in before(mention, 0) if other.end <= mention.start)
    if any(mention.pronouns & other.pronouns for other in earlier):
        return []
    # After "When he came in, Tom rose", "he" is as often someone from the sentence before.
    opens = not mention.index or mention.peers[mention.index - 1].paragraph != mention.paragraph
    return [subject] if opens or mention.role == "possessor" else []


@points_to
def opening_subject(mention: Mention) -> list[Mention]:
    """A text opens with a report, whose subject is all that fits: "Tom said [he] would"."""
    if mention.paradigm not in ("he", "she", "they") or mention.index > _OPENING or mention.quoted:
        return []
    deps = mention.document.deps
    if mention.role != "subject" or not deps or deps[governor(mention)] != "ccomp":
        return []
    fitting = [o for o in mention.peers[: mention.index] if mention.pronouns & o.pronouns]
    if len(fitting) != 1 or fitting[0].role != "subject" or fitting[0].end > mention.start:
        return []
    return (
        fitting
        if not fitting[0].paradigm and (mention.paradigm != "they" or fitting[0].plural)
        else []
    )


def _parties(mention: Mention, clause: int) -> tuple[Mention, Mention] | None:
    """Of the two people in the statement that a clause explains: who it is about, and the other."""
    document = mention.document
    verb = document.heads[clause] if clause >= 0 else -1
    if verb < 0 or _marks(document, clause).isdisjoint(("because", "for", "since", "as")):
        return None
    subject = _at(mention, subject_of(document, verb))
    patient = _at(mention, _first(document, verb, OBJECTS | {"obl"}))
    if not (subject and patient and subject.likely_type == patient.likely_type == "person"):
        return None
    if patient.start > clause or dependents(document, verb, ("aux:pass",)):
        return None
    if document.lower[verb] in _ABOUT_THE_OBJECT:
        obliged = document.lower[clause : clause + 2] in (["had", "to"], ["has", "to"])
        return None if obliged or document.lower[clause] in _INWARD else (patient, subject)
    return (subject, patient) if document.lower[verb] in _ABOUT_THE_SUBJECT else None


@points_to
def implied_cause(mention: Mention) -> list[Mention]:
    """The verb before "because" tells who is meant: "Al admires Bo because [he] saved [his] dog".

    One admires or blames someone for what they did, but annoys them by what one did oneself.
    """
    if mention.paradigm not in ("he", "she") or (above := governor(mention)) < 0:
        return []
    document = mention.document
    if mention.role == "subject":
        parties = _parties(mention, above)
        return [parties[0]] if parties else []
    clause = above
    if mention.role == "possessor":
        clause = document.heads[above]
        if document.deps[above] not in OBJECTS or mention.next_word == "own":
            return []
        deed, feeling = document.lower[clause], document.lower[document.heads[clause]]
        if deed not in _DONE_TO_ANOTHER and (feeling not in _DEBTS or deed in _OF_ONESELF):
            return []
    elif mention.role != "object" or mention.reflexive:
        return []
    doer = _at(mention, _first(document, clause, SUBJECTS))
    parties = _parties(mention, clause) if doer and doer.paradigm == mention.paradigm else None
    return [parties[1]] if parties else []


@points_to
def affected_object(mention: Mention) -> list[Mention]:
    """Its clause tells what becomes of the object: "Oil the hinge so that [it] won't squeak"."""
    if mention.paradigm not in ("it", "they") or mention.role != "subject":
        return []
    document, clause = mention.document, governor(mention)
    if clause < 0 or document.deps[clause] != "advcl" or (verb := document.heads[clause]) < 0:
        return []
    lead = document.lower[max(mention.start - 2, 0) : mention.start]
    inside = set(document.lower[mention.end : clause + 1])
    hindered = document.lower[verb] in _HINDERING
    if "so" in lead:
        spared = inside & {"not", "n't", "never", "no"} and not inside & {"have", "need"}
        fits = bool(hindered or spared or dependents(document, clause, ("aux:pass", "cop")))
    else:
        fits = lead[-1:] == ["until"] and not dependents(document, clause, OBJECTS)
    found = _at(mention, _first(document, verb, words("obj")))
    return [found] if fits and found and found.end <= mention.start else []


def _main_verb(document: Annotated, sentence: int) -> int | None:
    tokens = range(*document.sentences[sentence])
    return next((token for token in tokens if document.heads[token] < 0), None)


@points_to
def parallel_object(mention: Mention) -> list[Mention]:
    """The same subject goes on with its last object: "I sold maps to firms. I sent [them]"."""
    if (
        mention.paradigm != "they"
        or mention.role not in ("object", "possessor")
        or mention.reflexive
    ):
        return []
    document = mention.document
    part = mention.head if mention.role == "object" else governor(mention)
    if part < 0 or document.deps[part] != "obj" or (verb := document.heads[part]) < 0:
        return []
    if document.deps[verb] == "conj":
        earlier: int | None = document.heads[verb]
    else:
        opens = document.heads[verb] < 0 and mention.sentence
        earlier = _main_verb(document, mention.sentence - 1) if opens else None
    if earlier is None:
        return []
    doer, former = (_at(mention, subject_of(document, each)) for each in (verb, earlier))
    if not (doer and former) or (
        mention.role == "possessor" and doer.plural and doer.person == "third"
    ):
        return []
    found = _at(mention, _first(document, earlier, words("obj")))
    same = doer.core == former.core or doer.paradigm in former.pronouns
    return [found] if same and found and found.plural else []


@points_to
def thing_studied(mention: Mention) -> list[Mention]:
    """It has a merit that was put to the test: "We ran two tests on 80 men. [Their] accuracy"."""
    if mention.paradigm != "they" or mention.role != "possessor" or not mention.sentence:
        return []
    document, merit = mention.document, governor(mention)
    verb = _main_verb(document, mention.sentence - 1)
    if verb is None or merit < 0 or document.lower[merit] not in _MERITS:
        return []
    found = _at(mention, _first(document, verb, words("obj nsubj:pass")))
    rivals = (o for o in before(mention, 0) if o.end <= mention.start and "they" in o.pronouns)
    studied = document.lower[verb] in _STUDYING and not any(rivals)
    return [found] if studied and found and found.plural and found.likely_type != "person" else []


def _is_code(mention: Mention) -> bool:
    return mention.length == 1 and mention.head_word in mention.document.prose.code


@points_to
def code_in_use(mention: Mention) -> list[Mention]:
    """What is called or used is the code, not its argument: "`sum` takes a list, so call [it]"."""
    if mention.paradigm != "it" or mention.role != "object" or not mention.document.prose.code:
        return []
    lower = mention.document.lower
    subjects = (o for o in before(mention, 1) if o.role == "subject" and "it" in o.pronouns)
    code = next(subjects, None)
    if not code or not _is_code(code):
        return []
    use, takes = lower[governor(mention)], lower[governor(code)] in _TAKING
    calls = use in _CALLING and _CALLABLES.isdisjoint(lower[code.end : mention.start])
    return [code] if calls or (takes and use in _USING) else []


MATCHERS: Functions = [
    coming_subject, opening_subject, implied_cause, affected_object, parallel_object,
    thing_studied, code_in_use,
]  # fmt: skip
