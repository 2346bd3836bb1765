"""The spaCy component: `nlp.add_pipe("sieve")`."""

import shutil
import tempfile
import weakref
from collections.abc import Iterable, Sequence
from hashlib import sha256
from inspect import signature
from pathlib import Path
from typing import Any

import srsly
from spacy.language import Language
from spacy.tokens import Doc, Span, SpanGroup

import sieve
from sieve.plugin import bundle
from sieve_spacy import extensions

PREFIX = "coref_clusters"


class Component:
    """Puts each cluster in `doc.spans[f"{prefix}_{n}"]`, from 1.

    A span's label is its rule, and its id that of its cluster, which differs from text to text.
    `rewrite` has the arguments of `Resolver.rewrite`, for `doc._.rewritten`.
    """

    def __init__(
        self, ruleset: str, singletons: bool, prefix: str, rewrite: dict[str, Any] | None = None
    ) -> None:
        self.ruleset, self.singletons, self.prefix = ruleset, singletons, prefix
        self.rewrite = rewrite
        self._resolver: sieve.Resolver | None = None

    @property
    def resolver(self) -> sieve.Resolver:
        """Loaded late, since a saved pipeline brings its own copy of the ruleset."""
        self._resolver = self._resolver or sieve.load(self.ruleset)
        return self._resolver

    def __call__(self, doc: Doc) -> Doc:
        text = doc.text
        tokens = [(token.idx, token.idx + len(token)) for token in doc if not token.is_space]
        state = self.resolver.run(sieve.Document("", text, tokens))
        result = self.resolver.result(state, singletons=self.singletons)
        if self.rewrite is not None:
            extensions.keep_rewriting(doc, self.resolver.rewrite(state, **self.rewrite))
        digest = sha256(text.encode(errors="replace")).hexdigest()[:12]
        groups = []
        for number, cluster in enumerate(result.clusters, 1):
            spans = [
                doc.char_span(m.start, m.end, label=m.rule or "", span_id=f"{digest}-{number}")
                for m in cluster.mentions
            ]
            attrs = {
                "representative": cluster.representative,
                "antecedents": [mention.antecedent for mention in cluster.mentions],
                "reasons": [list(mention.reasons) for mention in cluster.mentions],
                "confidences": [mention.confidence for mention in cluster.mentions],
            }
            groups.append((spans, attrs))
        _set_groups(doc, self.prefix, groups)
        return doc

    def to_disk(self, path: str | Path, exclude: Any = ()) -> None:
        bundle.write(self._bundle(), Path(path))

    def from_disk(self, path: str | Path, exclude: Any = ()) -> "Component":
        self._resolver = sieve.load(Path(path) / bundle.NAME)
        return self

    def to_bytes(self, exclude: Any = ()) -> bytes:
        return srsly.msgpack_dumps(self._bundle())

    def from_bytes(self, data: bytes, exclude: Any = ()) -> "Component":
        """The ruleset's files lie in a private folder for as long as the component lives."""
        folder = tempfile.mkdtemp(prefix="sieve-")
        weakref.finalize(self, shutil.rmtree, folder, ignore_errors=True)
        bundle.write(srsly.msgpack_loads(data), Path(folder))
        return self.from_disk(folder)

    def __reduce__(self) -> tuple[Any, ...]:
        return (
            Component,
            (self.ruleset, self.singletons, self.prefix, self.rewrite),
            self.to_bytes(),
        )

    def __setstate__(self, data: bytes) -> None:
        self.from_bytes(data)

    def _bundle(self) -> dict[str, bytes]:
        return bundle.files(self.resolver.ruleset, self.resolver.registry)


def _names(doc: Doc, prefix: str) -> list[str]:
    parts = (name.rpartition("_") for name in doc.spans)
    return ["".join(part) for part in parts if part[0] == prefix and part[2].isdecimal()]


def _set_groups(doc: Doc, prefix: str, groups: Iterable[tuple[list[Span], dict[str, Any]]]) -> None:
    for name in _names(doc, prefix):
        del doc.spans[name]
    for number, (spans, attrs) in enumerate(groups, 1):
        name = f"{prefix}_{number}"
        doc.spans[name] = SpanGroup(doc, name=name, spans=spans, attrs=attrs)
        for span, confidence in zip(spans, attrs.get("confidences", ()), strict=False):
            extensions.keep_confidence(span, confidence)


def clusters(doc: Doc, prefix: str = PREFIX) -> list[list[Span]]:
    """Each cluster's spans, also where `Doc.from_docs` has run groups of one name together."""
    found: list[list[Span]] = []
    for name in _names(doc, prefix):
        for place, span in enumerate(doc.spans[name]):
            if not (place and span.label):  # Only a cluster's first mention has no rule.
                found.append([])
            found[-1].append(span)
    return found


def from_docs(docs: Sequence[Doc], prefix: str = PREFIX, **options: Any) -> Doc:
    """`Doc.from_docs`, with a group for each cluster, and the groups' `attrs`."""
    with extensions.set_aside(docs) as rewritings:
        joined, groups, offset = Doc.from_docs(list(docs), **options), [], 0
    extensions.join(joined, docs, rewritings)
    for doc in docs:
        for group in (doc.spans[name] for name in _names(doc, prefix)):
            spans = [
                Span(joined, s.start + offset, s.end + offset, s.label, span_id=s.id) for s in group
            ]
            groups.append((spans, dict(group.attrs)))
        offset += len(doc)
    if docs:
        _set_groups(joined, prefix, groups)
    return joined


@Language.factory(
    "sieve",
    default_config={"ruleset": "default", "singletons": False, "prefix": PREFIX, "rewrite": {}},
    assigns=["doc.spans", "doc._.rewritten", "doc._.replacements", "span._.confidence"],
)
def make_component(
    nlp: Language,
    name: str,
    ruleset: str,
    singletons: bool,
    prefix: str,
    rewrite: dict[str, Any] | None,
) -> Component:
    known = list(signature(sieve.Resolver.rewrite).parameters)[2:]
    if foreign := [name for name in rewrite or () if name not in known]:
        raise sieve.SieveError(f"`rewrite` takes no {foreign[0]!r}; choose from {', '.join(known)}")
    return Component(ruleset, singletons, prefix, rewrite)
