"""A conversation: turns come one at a time, and each is resolved against those before it."""

import os
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from sieve.data.conversation import KnownEntity, ResolvedTurn, TurnMention
from sieve.data.document import Annotated, Document, Turn
from sieve.data.errors import SieveError
from sieve.data.prose import Prose
from sieve.data.rewriting import Rewritten
from sieve.engine.conversation import keys, saving
from sieve.engine.conversation.memory import PRESENT, UNANSWERED, Memory
from sieve.engine.conversation.passages import GAP, Passage, joined, refresh, sliced, within
from sieve.engine.conversation.window import Window
from sieve.engine.rewriting import Options, Rewriting
from sieve.io import given
from sieve.io.files import atomic
from sieve.ruleset.knowledge import Knowledge

if TYPE_CHECKING:
    from sieve.resolver import Resolver

CONTEXT, READ = 12, 32
"""The annotator reads this many old tokens again, or more, to make `READ` with a short turn."""


def _check_declarations(knowledge: Knowledge, document: Document) -> None:
    for place, scope in knowledge.expected():
        if (place.nth or scope.start or scope.end) and scope.takes(document):
            raise SieveError(
                f"the declaration of {place.phrase!r} counts within a whole text (`nth`, `from` or "
                "`until`), which a conversation never has; keep it to its documents with `in`"
            )


class Conversation:
    """Make one with `Resolver.conversation` or `Resolver.resume`."""

    def __init__(
        self, resolver: "Resolver", settings: saving.Settings, memory: Memory | None = None
    ) -> None:
        self._resolver, self._settings, self._memory = resolver, settings, memory or Memory()
        self._options = Options(**settings.rewriting)
        if self._options.hiding:
            raise SieveError("placeholders need the whole text; give it to `rewrite`")
        given.document(Document(settings.id, "", markup=settings.markup), resolver.registry.formats)
        _check_declarations(resolver.ruleset.knowledge, Document(settings.id, ""))
        self._keys = keys.Keys(resolver.passes)
        annotator = resolver.registry.rule("annotator", resolver.ruleset.mentions.annotator.name)
        self._positional = annotator.marks.get("positional")

    @property
    def turns(self) -> int:
        """How many turns it has had."""
        return self._memory.turns

    @property
    def entities(self) -> list[KnownEntity]:
        """Those that a later turn can still refer to, by id."""
        return [KnownEntity(r.id, r.name, r.type, r.mentions) for r in self._memory.referents()]

    def current(self, entity: int) -> int:
        """The id under which an entity goes on: its own, unless it has been merged."""
        while entity in self._memory.merged:
            entity = self._memory.merged[entity]
        return entity

    def add(self, speaker: str, text: str, addressee: str | None = None) -> ResolvedTurn:
        """Resolve the next turn. If it is refused, the conversation stays as it was."""
        speaker = self._label("speaker", speaker)
        addressee = None if addressee is None else self._label("addressee", addressee)
        if not isinstance(text, str):
            raise SieveError(f"a turn's text must be a string, not {type(text).__name__}")
        memory, settings = self._memory, self._settings
        source = Document(settings.id, text, markup=settings.markup)
        prose = given.document(source, self._resolver.registry.formats).prose
        present = [*(each for each in memory.present if each != speaker), speaker][-PRESENT:]
        turn = ResolvedTurn(memory.turns, speaker, text, [], Rewritten(text, []))
        read = self._read(speaker, prose.text.strip())
        start, end = new = read.token_span(read.turns[-1][:2])
        if start < end:
            words = sliced(read, new, within(read, new))
            passage = Passage(speaker, addressee, words, [], prose.code)
            self._resolve(turn, passage, read, prose, present)
        memory.turns, memory.present = memory.turns + 1, present
        return turn

    def _label(self, role: str, label: object) -> str:
        """As it was first spelt: "ann " is "Ann"."""
        if not isinstance(label, str) or not label.strip():
            raise SieveError(f"a turn's {role} must be a name or a label, not {label!r}")
        label = " ".join(label.split())
        return next((p for p in self._memory.present if p.casefold() == label.casefold()), label)

    def _read(self, speaker: str, text: str) -> Annotated:
        """The new words, annotated after the last of the old ones."""
        before, room = list[tuple[str, str]](), max(CONTEXT, READ - len(text.split()))
        for passage in reversed(self._memory.recent):
            if room > 0:
                tokens = passage.document.tokens
                before.append((passage.speaker, passage.document.text[tokens[-room:][0][0] :]))
                room -= len(tokens)
        whole, turns = "", list[Turn]()
        for who, words in [*reversed(before), (speaker, text)]:
            whole += GAP * bool(turns)
            turns.append(Turn(len(whole), len(whole) + len(words), who))
            whole += words
        document = Document(self._settings.id, whole, turns=turns, origin=Prose.whole(whole))
        return self._resolver.annotate(document)

    def _resolve(
        self,
        turn: ResolvedTurn,
        passage: Passage,
        read: Annotated,
        prose: Prose,
        present: list[str],
    ) -> None:
        resolver, memory = self._resolver, self._memory
        alone = resolver.begin(self._joined([passage], present)).mentions
        wanted = [self._keys.shared(m) + keys.pronouns(m, True) for m in alone]
        wanted += [keys.topics(m, who, True) for m in alone for who in present[-2:]]
        wanted += [keys.words(label) for label in (passage.speaker, passage.addressee) if label]
        if len(memory.present) == 1 < len(present):
            wanted.append([UNANSWERED])
        passages = [*memory.recall(wanted), passage]
        document = self._joined(passages, present)
        refresh(document, read)
        if self._positional:
            document.labels |= self._positional(document)
        window = Window(resolver.begin(document), passages)
        window.resolve(resolver.passes, resolver.confidence)
        shift = window.offset - prose.text.index(passage.document.text)
        prose = replace(prose, code={w: c for each in passages for w, c in each.code.items()})
        rewriting = Rewriting(
            window.state, self._options, resolver.confidence, resolver.registry, window.confidence
        )
        turn.rewritten = rewriting.of_turn(window.since, shift, prose)
        turn.merged = window.commit(memory, self._keys)
        for mention in window.new:
            start, end = prose.span((mention.span[0] - shift, mention.span[1] - shift))
            note, link = window.notes[mention], window.state.links.get(mention.index)
            entity = note.referent
            about = getattr(mention, "kind", None), entity.type, link.rule if link else None
            turn.mentions.append(
                TurnMention(
                    start,
                    end,
                    turn.text[start:end],
                    entity.id,
                    entity.name,
                    *about,
                    note.confidence,
                )
            )

    def _joined(self, passages: list[Passage], present: list[str]) -> Annotated:
        return self._resolver.annotator.sealed(joined(self._settings.id, passages, present))

    def to_json(self) -> str:
        """All that `Resolver.resume` needs to go on, as one line."""
        return saving.written(self._resolver, self._settings, self._memory)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write `to_json` to a file that appears whole or not at all."""
        text = self.to_json()
        with atomic(Path(path)) as stream:
            stream.write(text.encode() + b"\n")
