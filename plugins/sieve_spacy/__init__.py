"""The spaCy component: `nlp.add_pipe("sieve")`."""

from pathlib import Path
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc, SpanGroup

import sieve
from sieve.ruleset import bundle


class Component:
    """Puts each cluster in `doc.spans[f"{prefix}_{n}"]`, from 1. A span's label is its rule."""

    def __init__(self, ruleset: str, singletons: bool, prefix: str) -> None:
        self.ruleset, self.singletons, self.prefix = ruleset, singletons, prefix
        self._resolver: sieve.Resolver | None = None

    @property
    def resolver(self) -> sieve.Resolver:
        """Loaded late, since a saved pipeline brings its own copy of the ruleset."""
        self._resolver = self._resolver or sieve.load(self.ruleset)
        return self._resolver

    def __call__(self, doc: Doc) -> Doc:
        tokens = [(token.idx, token.idx + len(token)) for token in doc if not token.is_space]
        result = self.resolver(sieve.Document("", doc.text, tokens), singletons=self.singletons)
        for key in list(doc.spans):
            if key.rpartition("_")[0] == self.prefix:
                del doc.spans[key]
        for number, cluster in enumerate(result.clusters, 1):
            spans = [doc.char_span(m.start, m.end, label=m.rule or "") for m in cluster.mentions]
            attrs = {
                "representative": cluster.representative,
                "antecedents": [mention.antecedent for mention in cluster.mentions],
                "reasons": [list(mention.reasons) for mention in cluster.mentions],
            }
            name = f"{self.prefix}_{number}"
            doc.spans[name] = SpanGroup(doc, name=name, spans=spans, attrs=attrs)
        return doc

    def to_disk(self, path: str | Path, exclude: Any = ()) -> None:
        bundle.write(self.resolver.ruleset, self.resolver.registry, Path(path))

    def from_disk(self, path: str | Path, exclude: Any = ()) -> "Component":
        self._resolver = sieve.load(Path(path) / bundle.NAME)
        return self


@Language.factory(
    "sieve",
    default_config={"ruleset": "default", "singletons": False, "prefix": "coref_clusters"},
    assigns=["doc.spans"],
)
def make_component(
    nlp: Language, name: str, ruleset: str, singletons: bool, prefix: str
) -> Component:
    return Component(ruleset, singletons, prefix)
