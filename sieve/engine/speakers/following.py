"""What follows from knowing who speaks: links for "I" and "you", and none for "he" or "she"."""

from bisect import bisect_left
from collections.abc import Mapping

from sieve.data.clusters import Cluster
from sieve.data.mentions import Mention
from sieve.data.speech import Utterance
from sieve.engine.passes import Pass
from sieve.engine.speakers.evidence import CueFunction
from sieve.engine.state import Link, State, Step, Verdict

Cues = Mapping[str, CueFunction]
APART = "neither speaker nor addressee"
_SURE = 0.6
"""The probability from which a speaker or an addressee is ruled out as a third person."""


def _pointed(utterance: Utterance, cues: Cues) -> dict[Mention, str]:
    return {m: name for name, cue in cues.items() for _, m in cue(utterance) if m is not None}


def follow(
    state: State, this: Pass, speakers: Cues, addressees: Cues, others: Cues, floor: float
) -> None:
    """Link the mentions that the cues point to, wherever their utterance is sure enough."""
    linker, barred = _Linker(state, this), dict[Mention, frozenset[int]]()
    for utterance in state.outline.utterances if state.outline else ():
        if not (said := state.said.get(utterance)):
            continue
        own, heard = _pointed(utterance, speakers), _pointed(utterance, addressees)
        if said.speaker and said.confidence >= floor:
            linker.link(own, said.speaker, "speaker", said.confidence)
        first = next(iter(own), None) if said.verdicts else None
        if first and said.speaker and first.cluster is not said.speaker.cluster:
            said.speaker = first  # Later passes will say who that is.
        if said.addressee and said.heard >= floor:
            linker.link(heard, said.addressee, "addressee", said.heard)
        both = (said.speaker, said.confidence), (said.addressee, said.heard)
        present = [*own][:1] + [*heard][:1] + [m for m, chance in both if m and chance >= _SURE]
        for mention in _pointed(utterance, others):
            barred[mention] = frozenset(other.index for other in present)
    if barred and (APART, _apart) not in state.constraints:
        for mention in state.mentions:
            mention._barred = barred.get(mention)
        state.constraints.append((APART, _apart))


def _apart(first: Cluster, second: Cluster) -> bool:
    small, large = (first, second) if len(first.indexes) < len(second.indexes) else (second, first)
    return large.indexes.isdisjoint(small.union("_barred")) and small.indexes.isdisjoint(
        large.union("_barred")
    )


class _Linker:
    """Links to the entity's nearest mention among those that it had before the pass."""

    def __init__(self, state: State, this: Pass) -> None:
        self.state, self.this = state, this
        self._members = {m.index: cluster for cluster in state.clusters() for m in cluster}

    def _nearest(self, mention: Mention, anchor: Mention) -> Mention:
        members = self._members[anchor.index]
        place = bisect_left(members, mention.index, key=lambda member: member.index)
        near = members[max(place - 1, 0) : place + 1]
        return min(near, key=lambda member: abs(member.start - mention.start))

    def link(self, found: dict[Mention, str], anchor: Mention, role: str, chance: float) -> None:
        state, name = self.state, self.this.name
        for mention, cue in found.items():
            if not state.undecided[mention.index] or mention.cluster is anchor.cluster:
                continue
            target, reasons = self._nearest(mention, anchor), (cue, f"the {role}")
            if veto := self.this.veto(state, mention.index, target.index):
                if mention.index in state.watched:
                    state.trace.append(Step(name, mention, None, [Verdict(target, "vetoed", veto)]))
            else:
                state.link(mention.index, Link(target, name, reasons))
                state.chances[mention.index] = chance
