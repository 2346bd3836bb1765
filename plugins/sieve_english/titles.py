"""Words for jobs and ranks."""

from sieve_english.lexicon import words

JOBS = words(
    """activist actor actress adviser advisor ambassador analyst architect artist author biologist
    boss broadcaster campaigner captain ceo cfo chair chairman chairperson chairwoman champion chef
    chief coach cofounder columnist comedian commander commentator composer conductor consultant
    coo counsel creator critic cto curator dancer dean designer developer director doctor drummer
    economist editor engineer entrepreneur executive filmmaker founder co-founder governor guitarist
    head historian host inventor investor journalist lawyer leader lecturer manager mayor member
    minister model musician novelist officer organiser organizer owner painter partner
    philanthropist philosopher photographer physicist pianist player playwright poet politician
    presenter president principal producer professor publisher reporter researcher scientist
    secretary senator shareholder singer songwriter speaker spokesman spokesperson spokeswoman star
    surgeon teacher treasurer trustee vocalist writer"""
)

_LADDERS = {
    "court": """emperor empress king queen prince princess duke duchess marquis marchioness earl
        count countess viscount baron baroness sultan tsar""",
    "crown": "emperor empress king queen lord/lady/sir/dame",
    "forces": """admiral general/gen colonel/col major captain/capt lieutenant/lt sergeant/sgt
        corporal""",
    "church": "pope cardinal archbishop bishop abbot",
    "state": "president governor/gov senator/sen mayor",
    "police": "superintendent inspector constable",
}
_RUNGS = [(ladder, rung) for ladder, rungs in _LADDERS.items() for rung in rungs.split()]
RANKS = {
    title: frozenset(each for each in _RUNGS if title in each[1].split("/"))
    for _, rung in _RUNGS
    for title in rung.split("/")
}
"""Each title's ladders and rungs. Nobody stands on two rungs of one ladder at a time."""
