"""What a resolver is shown of a labelled document, and what it is then held to."""

from collections.abc import Sequence
from dataclasses import dataclass

from sieve.data.document import Document, Span
from sieve.data.errors import SieveError, at
from sieve.io.formats import Sample
from sieve.scoring.metrics import distinct

NO_MENTION = "has no coreference labels: no mention is marked"


def unlabelled(sample: Sample, subject: str = "") -> str:
    """What to say of a document without labels."""
    cause = f": {sample.unread_labels}" if sample.unread_labels else ""
    subject = subject or f"document {sample.document.id!r}"
    return f"{subject} has no coreference labels{cause}"


def require_labels(samples: Sequence[Sample], place: object) -> None:
    """Raise unless these can be a key. One document may lack mentions, but not all of them."""
    if bare := next((sample for sample in samples if sample.gold is None), None):
        raise at(place, None, unlabelled(bare))
    if samples and not any(any(sample.gold or ()) for sample in samples):
        raise at(place, None, NO_MENTION)


@dataclass(frozen=True)
class Setting:
    """The options that every command on a labelled corpus shares."""

    raw: bool = False
    gold_mentions: bool = False
    max_mentions: int | None = None
    singletons: bool = False
    head_match: bool = False

    def __post_init__(self) -> None:
        if self.raw and self.gold_mentions:
            raise SieveError("give --raw or --gold-mentions, not both")

    def _mentions(self, sample: Sample) -> list[Span]:
        if sample.gold is None:
            raise SieveError(unlabelled(sample))
        return sorted({span for entity in sample.gold for span in entity})[: self.max_mentions]

    def document(self, sample: Sample) -> Document:
        """The resolver's input: no gold label but the mentions' spans, and those only if asked."""
        document = sample.document
        if self.raw:
            return Document(document.id, document.text, path=document.path)
        if self.gold_mentions:
            mentions = self._mentions(sample)
            if document.tokens is None:
                raise SieveError(
                    f"document {document.id!r} has no gold words to take mentions from"
                )
            return document.with_spans(mentions)
        return document

    def key(self, sample: Sample) -> list[list[Span]]:
        """The gold clusters, singletons too."""
        kept = set(self._mentions(sample))
        return distinct([[s for s in entity if s in kept] for entity in sample.gold or ()], True)

    def last(self, sample: Sample) -> Span | None:
        """With `max_mentions`, the mention after which nothing is scored."""
        mentions = self._mentions(sample) if self.max_mentions else []
        return mentions[-1] if mentions and len(mentions) == self.max_mentions else None
