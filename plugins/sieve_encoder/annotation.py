"""Run the network over a document's windows and decode what it says."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from math import log
from typing import Any

import numpy as np
from numpy.typing import NDArray

from sieve.plugin import Document, Span, tracked
from sieve_encoder import naming, pairs, phrases, spans
from sieve_encoder.atoms import GLUED, PARAGRAPH, Atoms, Ints, Window
from sieve_encoder.phrases import Parse
from sieve_encoder.runtime import Encoder
from sieve_encoder.settings import GENDERS, TYPES
from sieve_encoder.vectors import packed

PLAUSIBLE_TYPE = 0.03
SURE_GENDER = 0.9
_COLUMNS = "tokens", "sentence_starts", "tags", "heads", "deps"
Part = dict[str, NDArray[Any]]


@cache
def _type_sets() -> list[str]:
    return [
        " ".join(name for n, name in enumerate(TYPES) if mask >> n & 1)
        for mask in range(1 << len(TYPES))
    ]


class Annotation:
    """The work on one document. Each window is run alone, so no result depends on a batch."""

    def __init__(self, encoder: Encoder, document: Document, scheme: str, threshold: float) -> None:
        self.encoder, self.document, self.scheme = encoder, document, scheme
        self.threshold = log(threshold / (1 - threshold))
        self.atoms, self.offsets = Atoms.read(document.text, document.tokens)
        gaps = np.array(self.atoms.gaps, np.int64)
        # Whether each atom starts a word, and a sentence: 1, 0, or -1 for the network to say.
        self.given = np.stack(
            [np.where(gaps == GLUED, -1, 1), np.where(gaps == PARAGRAPH, 1, -1)], 1
        )
        self.cuts: list[int] | None = None
        self.wanted: list[Span] | None = None
        turns = np.searchsorted(self.offsets[:, 0], [turn.start for turn in document.turns])
        self.given[turns[turns < len(gaps)]] = 1
        if document.tokens:
            self._keep_given()
        else:
            self.given[list(naming.inner_stops(self.atoms))] = 0
            for stop in naming.closing_stops(self.atoms):
                self.given[stop, 0] = self.given[stop + 1, 1] = 1
        starts, ends = np.array(document.candidates, np.int64).reshape(-1, 2).T
        firsts = np.searchsorted(self.offsets[:, 1], starts, "right").tolist()
        afters = np.searchsorted(self.offsets[:, 0], ends).tolist()
        self.candidates = sorted((a, b) for a, b in zip(firsts, afters, strict=True) if a < b)
        self.spare: dict[Span, Part] = {}

    def _keep_given(self) -> None:
        document = self.document
        firsts = np.searchsorted(self.offsets[:, 0], [start for start, _ in document.tokens or ()])
        self.given[:, 0] = 0
        self.given[firsts, 0] = 1
        if document.sentence_starts:
            self.cuts = firsts[document.sentence_starts].tolist()
            self.given[:, 1] = 0
            self.given[self.cuts, 1] = 1
        if document.spans is not None:
            edges = [*firsts.tolist(), len(self.given)]
            self.wanted = [(edges[start], edges[end]) for start, end in document.spans]

    def fields(self, threads: int) -> dict[str, Any]:
        """The fields that the document lacks, and the labels."""
        windows = list(
            self.encoder.vocabulary.windows(self.atoms, self.encoder.settings.window, self.cuts)
        )
        if not windows:
            return {"tokens": [], "sentence_starts": [], "tags": [], "spans": [], "labels": {}}
        if self.wanted and self._lacks_only_labels():
            windows = [window for window in windows if self._wanted_in(window)]
            return {"labels": _labels(self._run(windows, threads)), "candidate_labels": {}}
        return self._join(self._run(windows, threads))

    def _lacks_only_labels(self) -> bool:
        given = (getattr(self.document, name) is not None for name in _COLUMNS)
        return all(given) and not self.document.candidates

    def _run(self, windows: list[Window], threads: int) -> Part:
        if threads > 1 and len(windows) > 1:
            with ThreadPoolExecutor(threads) as pool:
                return _stacked(pool.map(self._window, windows))
        return _stacked(map(self._window, tracked(windows)))

    def _wanted_in(self, window: Window) -> list[Span]:
        wanted = self.wanted or []
        first, end = (bisect_left(wanted, (atom, 0)) for atom in (window.start, window.end))
        return wanted[first:end]

    def _window(self, window: Window) -> Part:
        given = self.given[window.start : window.end].copy()
        given[0, 1] = 1
        if not self.document.tokens or not given[:, 0].any():
            given[0, 0] = 1
        vectors, starts, tags, heads, deps, scores = self.encoder.run(
            "words", **window.inputs, given=given
        )
        heads = _without_cycles(heads)
        if self.wanted is None:
            own = spans.scheme_scores(scores, self.scheme)
            parse = self._parse(window, starts, tags, heads, deps)
            found = spans.choose(own, self.threshold, phrases.one_for_a_head(parse))
            inside = np.array(phrases.settled(found, parse, self.scheme), np.int64).reshape(-1, 2)
            at = inside[:, 0], inside[:, 1] - inside[:, 0] - 1
            linked = scores[-1][at] if self.scheme == "ontonotes" else own[at]
            odds = np.stack([np.maximum(own[at], self.threshold), linked], 1)
            mentions = inside + window.start
        else:
            mentions = np.array(self._wanted_in(window), np.int64).reshape(-1, 2)
            inside = np.minimum(mentions, window.end) - window.start
            odds = np.full((len(inside), 2), 10.0)
        part = {"starts": starts, "tags": tags, "heads": heads + window.start, "deps": deps}
        self._describe_candidates(window, vectors, starts[:, 0], mentions)
        return part | self._describe(vectors, inside, mentions, odds)

    def _describe(self, vectors: NDArray[Any], inside: Ints, mentions: Ints, odds: Any) -> Part:
        scheme = np.array([pairs.SCHEMES.index(self.scheme)])
        padded = np.vstack([inside, [[0, 1]]])  # The graph can't take an empty array.
        described = self.encoder.run("mentions", atoms=vectors, spans=padded, scheme=scheme)
        part = dict(zip(("vectors", "types", "genders"), (d[:-1] for d in described), strict=True))
        table = pairs.describe(self.atoms, [(start, end) for start, end in mentions.tolist()])
        return part | {"vectors": packed(part["vectors"]), "odds": odds, "table": table}

    def _describe_candidates(
        self, window: Window, vectors: NDArray[Any], is_word: NDArray[Any], mentions: Ints
    ) -> None:
        """Those that are no mentions yet, as whole words; each alone, so none sways another."""
        first, last = (bisect_left(self.candidates, (n, 0)) for n in (window.start, window.end))
        for start, end in self.candidates[first:last]:
            while start > window.start and not is_word[start - window.start]:
                start -= 1
            while end < window.end and not is_word[end - window.start]:
                end += 1
            span = np.array([[start, end]], np.int64)
            if not (mentions == span).all(1).any():
                inside, sure = np.minimum(span, window.end) - window.start, np.full((1, 2), 10.0)
                self.spare[start, end] = self._describe(vectors, inside, span, sure)

    def _parse(self, window: Window, starts: Ints, tags: Ints, heads: Ints, deps: Ints) -> Parse:
        names = self.encoder.settings
        return Parse(
            self.atoms.forms[window.start : window.end],
            [*starts[:, 0].tolist(), True],
            starts[:, 1].tolist(),
            list(map(names.tags.__getitem__, tags.tolist())),
            heads.tolist(),
            list(map(names.deps.__getitem__, deps.tolist())),
        )

    def _join(self, whole: Part) -> dict[str, Any]:
        document, names = self.document, self.encoder.settings
        is_word = self.given[:, 0] == 1 if document.tokens else whole["starts"][:, 0]
        firsts, token_of = np.flatnonzero(is_word), is_word.cumsum() - 1
        ends = self.offsets[np.append(firsts[1:], len(is_word)) - 1, 1]
        heads = token_of[whole["heads"][firsts]]
        roots = heads == np.arange(len(heads))
        deps = np.where(roots, names.deps.index("root"), whole["deps"][firsts])
        mentions = token_of[whole["table"][:, :2] - [0, 1]] + [0, 1]
        found = {
            "tokens": list(zip(self.offsets[firsts, 0].tolist(), ends.tolist(), strict=True)),
            "sentence_starts": sorted(set(token_of[whole["starts"][:, 1]].tolist())),
            "tags": [names.tags[n] for n in whole["tags"][firsts].tolist()],
            "heads": np.where(roots, -1, heads).tolist(),
            "deps": [names.deps[n] for n in deps.tolist()],
            "spans": list(map(tuple, mentions.tolist())),
        }
        missing = {name: value for name, value in found.items() if getattr(document, name) is None}
        spare = sorted(self.spare)
        return missing | {
            "labels": _labels(whole),
            "candidates": [
                (self.offsets.item(a, 0), self.offsets.item(b - 1, 1)) for a, b in spare
            ],
            "candidate_labels": _labels(_stacked(map(self.spare.__getitem__, spare)))
            if spare
            else {},
        }


def _stacked(parts: Iterable[Part]) -> Part:
    """Concatenate as the parts come, so that a novel's vectors are never held twice."""
    buffers: dict[str, bytearray] = defaultdict(bytearray)
    for part in parts:
        for key, array in part.items():
            buffers[key] += array.tobytes()
    return {
        k: np.frombuffer(buffers[k], a.dtype).reshape(-1, *a.shape[1:]) for k, a in part.items()
    }


def _labels(whole: Part) -> dict[str, Any]:
    types, genders = whole["types"], whole["genders"]
    confidence, chained = (1 / (1 + np.exp(-whole["odds"].clip(-20, 20)))).round(3).T.tolist()
    masks = (types > PLAUSIBLE_TYPE) @ (1 << np.arange(types.shape[1]))
    gender = np.where(genders.max(1, initial=0) > SURE_GENDER, genders.argmax(1), 0)
    return {
        "confidence": confidence,
        "chained": chained,
        "type": [TYPES[n] for n in types.argmax(1).tolist()],
        "types": list(map(_type_sets().__getitem__, masks.tolist())),
        "gender": [GENDERS[n] for n in gender.tolist()],
        "vectors": whole["vectors"],
        "table": whole["table"],
    }


def _without_cycles(heads: Ints) -> Ints:
    """Each word chose its head alone, so some may form a ring: make its first word a root."""
    above, lowest = heads, np.minimum(heads, np.arange(len(heads)))
    for _ in range(8):
        above, lowest = above[above], np.minimum(lowest, lowest[above])
    roots = lowest[above]
    heads[roots] = roots
    return heads
