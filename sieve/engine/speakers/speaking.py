"""Speakers passes: give each utterance its speaker and addressee, by a cue or by a model."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from pathlib import Path
from typing import Annotated

import numpy as np

from sieve.data.errors import SieveError, at
from sieve.data.mentions import Mention
from sieve.data.speech import Outline, Utterance
from sieve.engine.passes import Context, Pass
from sieve.engine.speakers.chain import Marginals
from sieve.engine.speakers.evidence import LONE, SLOTS, CueFunction, Evidence, Witness
from sieve.engine.speakers.following import Follower
from sieve.engine.speakers.model import SpeakersModel
from sieve.engine.speakers.referents import ESTABLISHED, Referents
from sieve.engine.state import Said, State, Verdict
from sieve.extension.decorators import Attribute, File, Shape
from sieve.extension.functions import LIST, Call
from sieve.ruleset.filters import Filter
from sieve.ruleset.shapes import calls
from sieve.ruleset.specs import PassSpec

DECLARED = "quotations"
CueCall = Annotated[Call, calls("cue")]
Chance = Annotated[float, Shape({"minimum": 0, "maximum": 1})]
_FEATURES = Shape({"if": {"const": "inherited"}, "else": calls("cue").schema})


@dataclass(frozen=True)
class Speaking:
    """What stands under `speakers`."""

    speaker: CueCall | None = None
    addressee: CueCall | None = None
    confidence: Chance = 1.0
    people: Filter = Filter({})
    features: tuple[Annotated[Call, _FEATURES], ...] = ()
    model: File = None
    nominating: tuple[CueCall, ...] = ()
    follow: Annotated[Call, calls("feature")] | None = None
    agree: tuple[Attribute, ...] = ()
    epochs: Annotated[int, Shape({"minimum": 1})] = 5
    as_speaker: tuple[CueCall, ...] = ()
    as_addressee: tuple[CueCall, ...] = ()
    as_neither: tuple[CueCall, ...] = ()
    floor: Chance = 0.0

    def __post_init__(self) -> None:
        if bool(self.features) == bool(self.speaker or self.addressee):
            raise SieveError("give either a cue as `speaker` or `addressee`, or `features`")


@dataclass(frozen=True, kw_only=True)
class SpeakersSpec(PassSpec):
    speakers: Speaking


class SpeakersPass(Pass):
    """Finds who says each quotation and to whom, by one cue or by a model over conversations."""

    kind, Spec = "speakers", SpeakersSpec

    def __init__(self, spec: SpeakersSpec, context: Context) -> None:
        super().__init__(spec, context)
        self.settings = settings = spec.speakers
        self.features = self.cues([*settings.nominating, *settings.features])
        self._outliner = context.registry.bind("outliner", Call.of("outline"))
        self._score = settings.follow and context.registry.bind("feature", settings.follow)

    def cues(self, named: Sequence[Call]) -> dict[str, CueFunction]:
        flat = (part for call in named for part in (call.parts if call.name == LIST else [call]))
        return {call.label: self.context.registry.bind("cue", call) for call in flat}

    @cached_property
    def model(self) -> SpeakersModel:
        if not self.settings.model:
            raise SieveError(f"pass {self.name!r} has no `model`; make one with `sieve train`")
        model = SpeakersModel.read(Path(self.settings.model))
        if odd := sorted(self.features.keys() ^ set(model.cues)):
            cause = f"the {'model' if odd[0] in self.features else 'ruleset'} lacks {odd[0]}"
            advice = "train one with `sieve train`"
            raise at(self.settings.model, None, f"made for another ruleset: {cause}; {advice}")
        return model

    def check(self) -> None:
        if self.features:
            _ = self.model

    def run(self, state: State) -> None:
        if not self.outline(state).utterances:
            return
        settings, referents = self.settings, None
        if not self.features:
            self._by_cues(state)
        elif not all(
            u.labelled or state.said.get(u, Said()).settled for u in self.outermost(state)
        ):
            referents = self.referents(state)
            self._by_model(state, referents)
        if not (settings.as_speaker or settings.as_addressee or settings.as_neither):
            return
        follower = Follower(state, self)
        follower.link_voices(
            self.cues(settings.as_speaker), self.cues(settings.as_addressee), settings.floor
        )
        barred = follower.bar(self.cues(settings.as_neither))
        if referents and barred:
            follower.link_others(barred, referents.revised(barred))

    def outline(self, state: State) -> Outline:
        """The first speakers pass finds the speech, and takes in what is declared of it."""
        if state.outline is None:
            state.outline = self._outliner(state.mentions)
            for token, speaker, addressee in state.declared_speech:
                if utterance := utterance_at(state.outline, token):
                    rule, chance = (DECLARED, 1.0) if speaker else (None, 0.0)
                    state.said[utterance] = Said(
                        speaker, addressee, rule, chance, 1.0, ("declared",)
                    )
        return state.outline

    def _by_cues(self, state: State) -> None:
        settings = self.settings
        for role in "speaker", "addressee":
            for name, cue in self.cues([*filter(None, [getattr(settings, role)])]).items():
                for utterance in self.outline(state).utterances:
                    said = state.said.setdefault(utterance, Said())
                    if getattr(said, role) is None:
                        found = (m for _, m in cue(utterance) if m and settings.people.accepts(m))
                        if mention := next(found, None):
                            said.decide(role, mention, settings.confidence, self.name, (name,))

    def outermost(self, state: State) -> list[Utterance]:
        """The utterances that conversations are made of."""
        return [each for each in self.outline(state).utterances if not each.within]

    def referents(self, state: State) -> Referents:
        settings, utterances = self.settings, self.outline(state).utterances
        referents = Referents(state, settings.people.select(state.mentions), settings.agree)
        if self._score:
            referents.follow(self._score, {m for each in utterances for m in each.mentions})
        return referents

    def evidence(self, referents: Referents) -> Evidence:
        """What the model is told about the `outermost` utterances."""
        witness = Witness(self.outermost(referents.state), referents)
        return witness.evidence(self.features, [*self.cues(self.settings.nominating)])

    def _by_model(self, state: State, referents: Referents) -> None:
        model, utterances = self.model, self.outermost(state)
        evidence, found = model.marginals(self.evidence(referents))
        rows, short = np.arange(len(utterances)), referents.sizes.max(initial=0) < ESTABLISHED
        speakers = found.speakers[:, 1:].argmax(1) + 1
        given = found.pairs[rows, speakers]
        addressees = given.argmax(1)
        chances = found.speakers[rows, speakers], found.addressees[rows, addressees]
        seconds = np.argsort(-found.speakers[:, 1:], axis=1, kind="stable")[:, 1] + 1
        rivals = evidence.entities[rows, seconds].tolist()
        columns = (
            *(evidence.entities[rows, slots].tolist() for slots in (speakers, addressees)),
            *(model.calibrated(each).round(3).tolist() for each in chances),
        )
        for row, (speaker, addressee, sure, heard) in enumerate(zip(*columns, strict=True)):
            said = state.said.setdefault(utterances[row], Said())
            if (
                said.speaker is None
                and speaker >= 0
                and not (short and _told_of(state, speaker, utterances[row]))
            ):
                said.decide("speaker", state.mentions[speaker], sure, self.name, ())
                said.verdicts = partial(self._account, state, evidence, found, row)
                said.rival = state.mentions[rivals[row]] if rivals[row] >= 0 else None
            if said.addressee is None and addressee >= 0:
                said.decide("addressee", state.mentions[addressee], heard, self.name, ())

    def _account(
        self, state: State, evidence: Evidence, found: Marginals, row: int
    ) -> list[Verdict]:
        """Each candidate's probability, its own features, and what the other turns add to them."""
        last, chances = self.model.rounds[-1], found.speakers[row]
        alone = evidence.chain.potentials(last.scores(evidence))[row].sum(1)
        best, verdicts = chances[1:].argmax() + 1, []
        for slot in np.argsort(-chances, kind="stable").tolist():
            entity = evidence.entities[row, slot]
            if slot and entity < 0:
                continue
            values = evidence.slots.row(row * SLOTS + slot).items()
            weights = [(name, x * last.slots[name][0]) for name, x in values if name in last.slots]
            turns = np.log((chances[slot] + 1e-9) / (alone[slot] / alone.sum() + 1e-9))
            weights.append(("the turns before and after", float(turns)))
            weights.sort(key=lambda item: -abs(item[1]))
            mention: Mention | None = state.mentions[entity] if slot else None
            outcome = "chosen" if slot == best else "lost"
            alone_then = "a lone mention" if LONE in dict(values) else ""
            verdicts.append(Verdict(mention, outcome, alone_then, float(chances[slot]), weights))
        return verdicts


def _told_of(state: State, entity: int, utterance: Utterance) -> bool:
    """Whether an utterance names someone as a third person.

    A short text offers the model so few people that it may take such a one for the speaker.
    """
    cluster = state.cluster[entity]
    own = (m for m in utterance.mentions if m.cluster is cluster)
    named = (m for m in own if getattr(m, "kind", None) == "proper")
    return any(getattr(m, "role", None) in ("subject", "object", "oblique") for m in named)


def utterance_at(outline: Outline, token: int) -> Utterance | None:
    """The innermost utterance that reaches over a token."""
    holding = [each for each in outline.utterances if each.start <= token < each.end]
    return holding[-1] if holding else None
