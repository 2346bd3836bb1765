"""What follows from knowing who speaks: whom "I" and "you" stand for, and whom "she" doesn't."""

from bisect import bisect_left
from collections.abc import Mapping
from itertools import chain

from sieve.data.clusters import Cluster
from sieve.data.mentions import Mention
from sieve.data.speech import Utterance
from sieve.engine.passes import Pass
from sieve.engine.speakers.evidence import CueFunction
from sieve.engine.speakers.referents import ESTABLISHED, Referents
from sieve.engine.state import Link, State, Step, Verdict

Cues = Mapping[str, CueFunction]
Barred = dict[Mention, frozenset[int]]
"""For a mention, the indexes of those that it may not join."""
APART = "neither speaker nor addressee"
_SURE = 0.6
"""The probability from which a speaker or an addressee is ruled out as a third person."""
_LIKELY = 0.15
"""The belief from which a third person is taken for an established entity."""


def _pointed(utterance: Utterance, cues: Cues) -> dict[Mention, str]:
    return {m: name for name, cue in cues.items() for _, m in cue(utterance) if m is not None}


def _apart(first: Cluster, second: Cluster) -> bool:
    if not first.indexes.isdisjoint(second.union("_barred")):
        return False
    return second.indexes.isdisjoint(first.union("_barred"))


class Follower:
    """Links to an entity's nearest mention among those that it had before the pass."""

    def __init__(self, state: State, this: Pass) -> None:
        self.state, self.this = state, this
        self._clusters = state.clusters()
        self._members = {m.index: cluster for cluster in self._clusters for m in cluster}
        self._heard: Barred = {}
        """For each "you", the mentions of its own speaker."""
        self._present: dict[Utterance, list[Mention]] = {}

    def _established(self, mention: Mention) -> bool:
        return len(self._members[mention.index]) >= ESTABLISHED

    def link_voices(self, speakers: Cues, addressees: Cues, floor: float) -> None:
        """Link the mentions that the cues point to, where the person is sure or established."""
        for utterance in self.state.outline.utterances if self.state.outline else ():
            if not (said := self.state.said.get(utterance)):
                continue
            own, present = _pointed(utterance, speakers), list[Mention]()
            heard = _pointed(utterance, addressees)
            self._heard.update(dict.fromkeys(heard, frozenset(mention.index for mention in own)))
            roles = (
                ("the speaker", own, said.speaker, said.confidence),
                ("the addressee", heard, said.addressee, said.heard),
            )
            for role, found, person, chance in roles:
                present += [*found][:1] + [person] * (chance >= _SURE) if person else [*found][:1]
                if person and (chance >= floor or self._established(person)):
                    for mention, cue in found.items():
                        self._link(mention, person, (cue, role), chance)
            self._present[utterance] = present
            first = next(iter(own), None) if said.verdicts else None
            if first and said.speaker and first.cluster is not said.speaker.cluster:
                said.speaker = first  # Later passes will say who that is.

    def bar(self, others: Cues) -> Barred:
        """Keep what the cues point to from the speaker and the addressee, in all later passes.

        The addressee's mentions are kept from the speaker's too.
        """
        state, barred = self.state, Barred()
        for utterance, present in self._present.items():
            indexes = frozenset(mention.index for mention in present)
            barred.update(dict.fromkeys(_pointed(utterance, others), indexes))
        if (barred or self._heard) and (APART, _apart) not in state.constraints:
            for mention in chain(barred, self._heard):
                mention._barred = barred.get(mention) or self._heard.get(mention)
            state.constraints.append((APART, _apart))
        return barred

    def link_others(self, barred: Barred, referents: Referents) -> None:
        """Link each to the established entity that it most likely stands for, if any is likely."""
        established = [each[0] for each in self._clusters if len(each) >= ESTABLISHED]
        people = {referents.entity_of[person.index]: person for person in established}
        for mention in barred:
            belief = referents[mention]
            best = max((e for e in belief if e in people), key=belief.__getitem__, default=None)
            if best is not None and belief[best] >= _LIKELY:
                self._link(mention, people[best], (APART,), belief[best])

    def _link(
        self, mention: Mention, person: Mention, reasons: tuple[str, ...], chance: float
    ) -> None:
        state, name = self.state, self.this.name
        if not state.undecided[mention.index] or mention.cluster is person.cluster:
            return
        members = self._members[person.index]
        place = bisect_left(members, mention.index, key=lambda member: member.index)
        near = members[max(place - 1, 0) : place + 1]
        target = min(near, key=lambda member: abs(member.start - mention.start))
        if not (veto := self.this.veto(state, mention.index, target.index)):
            state.link(mention.index, Link(target, name, reasons))
            state.chances[mention.index] = chance
        elif mention.index in state.watched:
            state.trace.append(Step(name, mention, None, [Verdict(target, "vetoed", veto)]))
