"""The grounds of links that follow from who speaks."""

from collections.abc import Mapping

from sieve.data.mentions import Mention
from sieve.data.speech import Utterance
from sieve.engine.passes import Pass
from sieve.engine.reasons.words import Words
from sieve.engine.speakers.following import APART
from sieve.engine.speakers.speaking import SpeakersPass
from sieve.engine.state import Grounds, Link, Reason, Said, State


class Speech:
    """Such a link was decided by whatever found the speaker or the addressee."""

    def __init__(self, state: State, passes: Mapping[str, Pass], words: Words) -> None:
        self._state, self._passes, self._words = state, passes, words
        self._pointed: dict[tuple[str, str], dict[Mention, Utterance]] = {}

    def grounds(self, this: SpeakersPass, mention: Mention, link: Link) -> Grounds:
        if link.reasons == (APART,):
            return Grounds("model", [Reason(APART, f"a third person in speech, so {APART}")])
        cue, role = link.reasons
        speaks = role == "the speaker"
        utterance = self._utterances(this, cue, speaks).get(mention)
        said = (utterance and self._state.said.get(utterance)) or Said()
        reasons = [Reason(cue, ""), Reason(role, f"it stands for {role} of its quotation")]
        finder = self._passes.get((said.rule if speaks else said.addressed_by) or "")
        if not (utterance and isinstance(finder, SpeakersPass)):
            return Grounds("declaration", [*reasons, Reason("", f"{role} is declared")])
        settings = finder.settings
        own = settings.speaker if speaks else settings.addressee
        for name, find in finder.cues([own] if own else settings.nominating).items():
            if any(m and m.cluster is mention.cluster for _, m in find(utterance)):
                reasons.append(Reason("", f"{role} is {self._words.reason(name).words}"))
                break
        if not finder.features:
            return Grounds("rule", reasons)
        apart = speaks and said.rival and said.rival.cluster is not mention.cluster
        return Grounds("model", reasons, said.rival if apart else None)

    def _utterances(self, this: SpeakersPass, cue: str, speaks: bool) -> dict[Mention, Utterance]:
        """For each mention that a cue points to, the first utterance in which it does."""
        if (key := (this.name, cue)) not in self._pointed:
            settings = this.settings
            find = this.cues(settings.as_speaker if speaks else settings.as_addressee)[cue]
            backwards = this.outline(self._state).utterances[::-1]
            self._pointed[key] = {m: each for each in backwards for _, m in find(each) if m}
        return self._pointed[key]
