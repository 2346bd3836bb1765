"""The changes that the table expects to mend a ruleset's mistakes."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from sieve.engine.pairs import Bools, Ints
from sieve.engine.state import State
from sieve.extension.functions import Call
from sieve.resolver import Resolver
from sieve.ruleset.specs import LinkSpec
from sieve.workbench.suggesting import plans
from sieve.workbench.suggesting.beam import LONGEST, PRICE, Beam, Node, Reals, Stakes, nearest
from sieve.workbench.suggesting.conditions import NEARBY, Inventory
from sieve.workbench.suggesting.plans import Plan, Suggestion
from sieve.workbench.suggesting.table import Table, pack, unpack
from sieve.workbench.suggesting.trials import Run, Variant

WRONG = 0.8
"""What a wrong link costs, where a right one earns 1."""
UNJUDGED = 0.2
"""What a link costs that partial labels say nothing of, so that passes keep to what is known."""
WIDTH, BROAD = 2, 4
"""The beam's width from a matcher with an index, and from any nearby mention."""
VETOES = 2
"""Those of each sort in a round; each is from the links that the others leave."""
CAUTIONS = (1.0, 2.0, 0.5)
"""Rounds take turns, so that they find different conjunctions."""


class Proposal(NamedTuple):
    """A plan that differs from the present one in one suggestion."""

    gain: float
    """In links."""
    plan: Plan
    changed: Suggestion
    rows: Ints
    """The mentions whose links it is expected to change."""


class Proposer:
    """Looks at what one plan makes of the documents in the table."""

    def __init__(
        self,
        table: Table,
        inventory: Inventory,
        base: Resolver,
        plan: Plan,
        variant: Variant,
        runs: Sequence[Run],
        random: np.random.Generator,
    ) -> None:
        self._table, self._inventory, self._base, self._plan = table, inventory, base, plan
        self._variant, self._runs, self._random = variant, runs, random
        self._names = [each.name for each in variant.passes]
        both = list(zip(runs, table.starts, strict=False))
        linked = np.concatenate([run.antecedents >= 0 for run in runs])
        target = np.concatenate([run.antecedents + start for run, start in both])
        entity = np.concatenate([text.entity for text in table.texts])
        self._judged = np.concatenate([text.judged for text in table.texts])
        self._right = linked & (entity[target] == entity)
        self._value = np.where(self._right, 1, -WRONG * linked).astype(np.float32) * self._judged
        self._chosen = pack(table.candidates == target[:, None]) * linked
        self._waits = np.concatenate(
            [np.sum([mark["undecided"] for mark in run.marks], 0, np.int64) for run in runs]
        )
        """A mention is open to a pass at any place below this."""

    def all(self, round: int, hope: Reals) -> Iterator[Proposal]:
        """`hope` is less for the mentions that failed proposals were to mend."""
        caution = CAUTIONS[round % len(CAUTIONS)]
        yield from self._narrowings(hope)
        yield from self._vetoes(hope, caution)
        yield from self._passes(hope, caution)
        yield from self._widenings()
        yield from self._constraints()

    def _linking(self, place: int, hope: Reals | float = 1.0) -> Stakes:
        """The stakes of a pass at this place."""
        table, value = self._table, self._value
        win = np.float32(hope) * (1 - value) * self._judged
        loss = value + np.where(self._judged, WRONG, UNJUDGED).astype(np.float32)
        return Stakes(table.present * (self._waits > place), table.right * self._judged, win, loss)

    def _unlinking(self, chosen: Bools, hope: Reals) -> Stakes:
        """The stakes of a veto on the links of some mentions."""
        open = self._chosen * (chosen & self._judged)
        return Stakes(open, ~self._table.right, WRONG * hope, np.ones_like(hope))

    def _passes(self, hope: Reals, caution: float) -> Iterator[Proposal]:
        """From each index, and from the nearby mentions: one to run last, and one to overrule."""
        table, seen = self._table, set()
        for place in dict.fromkeys((len(self._names), 0)):
            stakes = self._linking(place, hope)
            indexed = Beam(table, stakes, self._random)
            nearby = Beam(table, stakes, self._random, set(table.indexed))
            searches = [(indexed, seed, WIDTH) for seed in table.indexed]
            for beam, seed, width in (*searches, (nearby, NEARBY, BROAD)):
                node = beam.best([seed], width, caution)
                if node.merit > 0 and (key := frozenset(node.conditions)) not in seen:
                    seen.add(key)
                    yield self._placed(node, hope)

    def _placed(self, found: Node, hope: Reals) -> Proposal:
        """With the selector that chooses best, as late in the order as costs nothing."""
        stakes = self._linking(0, hope)
        node = Beam(self._table, stakes, self._random).node(found.conditions)
        rows, best = node.rows, None
        for select, right in self._choices(node):
            gains = np.where(right & self._judged[rows], stakes.win[rows], -stakes.loss[rows])
            by_wait = np.bincount(self._waits[rows] - 1, gains, len(self._names) + 1)
            totals = by_wait[::-1].cumsum()[::-1] - (PRICE if select else 0)
            place = int(np.flatnonzero(totals >= totals.max() - PRICE / 2)[-1])
            if best is None or totals[place] > best[0]:
                best = float(totals[place]), place, select, gains
        assert best
        gain, place, select, gains = best
        ahead = self._names[:place]
        inherited = [each.name for each in self._base.passes]
        after = max((n + 1 for n, name in enumerate(inherited) if name in ahead), default=0)
        earlier = (each.place for each in self._plan if each.kind == "pass" and each.name in ahead)
        name = plans.name_for(node.conditions, self._plan, self._base)
        new = Suggestion("pass", name, node.conditions, max([after, *earlier]), select)
        touched = rows[(self._waits[rows] > place) & (gains != 0)]
        gain = node._replace(won=gain, lost=0).merit
        return Proposal(gain, plans.with_pass(self._plan, new, ahead), new, touched)

    def _choices(self, node: Node) -> Iterator[tuple[str | None, Bools]]:
        """For the nearest candidate, and then for each selector, whether its choices are right."""
        table, mentions = self._table, self._table.mentions
        plain = nearest(node.words) & table.right[node.rows] != 0
        yield None, plain
        good = node.words & table.right[node.rows]
        mixed = np.flatnonzero((good != 0) & (good != node.words))
        rows, flags, options = node.rows[mixed], unpack(node.words[mixed]), []
        for row, kept, right in zip(rows, flags, unpack(good[mixed]), strict=True):
            others = map(mentions.__getitem__, table.candidates[row, kept].tolist())
            options.append((mentions[row], dict(zip(others, right[kept].tolist(), strict=True))))
        for selector in self._inventory.selectors() if options else ():
            right = plain.copy()
            right[mixed] = [o.get(selector.function(a, iter(o), None), False) for a, o in options]
            yield selector.name, right

    def _amended(self, old: Suggestion | None, new: Suggestion) -> Plan:
        if old is None:
            return (*self._plan, new)
        return tuple(new if each is old else each for each in self._plan)

    def _narrowings(self, hope: Reals) -> Iterator[Proposal]:
        """One more condition for a pass, inherited or new; or an end to an inherited one."""
        specs = {spec.name: spec for _, spec in self._variant.ruleset.passes}
        for place, spec in enumerate(map(specs.__getitem__, self._names)):
            own = (self._waits == place + 1) & (self._value != 0)
            if not isinstance(spec, LinkSpec) or not own.any():
                continue
            passes = (each for each in self._plan if each.kind in ("pass", "narrowing"))
            old = next((each for each in passes if each.name == spec.name), None)
            if not old or old.kind == "narrowing":
                drop = Suggestion("drop", spec.name)
                gain = -float(self._value[own].sum())
                yield Proposal(gain, self._amended(old, drop), drop, np.flatnonzero(own))
            present = old or Suggestion("narrowing", spec.name)
            if len(present.conditions) < LONGEST:
                beam = Beam(self._table, self._unlinking(own, hope), self._random)
                for condition, failing in beam.guards(1):
                    new = replace(present, conditions=(*present.conditions, condition))
                    yield Proposal(failing.merit, self._amended(old, new), new, failing.rows)

    def _widenings(self) -> Iterator[Proposal]:
        """A new pass less one of its conditions."""
        for old in (each for each in self._plan if each.kind == "pass"):
            beam = Beam(self._table, self._linking(self._names.index(old.name)), self._random)
            present = beam.node(old.conditions)
            for condition in old.conditions[1:]:
                node = beam.node([other for other in old.conditions if other != condition])
                new = replace(old, conditions=node.conditions)
                rows = np.setdiff1d(node.rows, present.rows)
                yield Proposal(node.gain - present.gain, self._amended(old, new), new, rows)

    def _vetoes(self, hope: Reals, caution: float) -> Iterator[Proposal]:
        """A description of links, whichever pass makes them, that are mostly wrong.

        A veto on one candidate may only move the link to the next, so anaphors alone come first.
        """
        of_pairs = {c for held in self._table.of_pairs for c in (held, ~held)}
        for barred in of_pairs, set():
            stakes = self._unlinking(self._waits > 0, hope)
            for _ in range(VETOES):
                beam = Beam(self._table, stakes, self._random, barred, beyond=True)
                if (node := beam.best([], WIDTH, caution)).merit <= 0:
                    break
                name = plans.name_for(node.conditions, self._plan, self._base, veto=True)
                new = Suggestion("forbid", name, node.conditions)
                yield Proposal(node.merit, (*self._plan, new), new, node.rows)
                stakes.open[node.rows] = 0

    def _constraints(self) -> Iterator[Proposal]:
        """Make the present links again, and see which of them each constraint would refuse."""
        present = self._variant.ruleset.constraints
        written = {Call.of(each): each for each in self._inventory.constraints()}
        calls = [call for call in written if call not in present]
        tests = self._variant.context.constraints(calls)
        refused: list[list[int]] = [[] for _ in calls]
        for text, run, start in zip(
            self._table.texts, self._runs, self._table.starts, strict=False
        ):
            state = State(text.mentions)
            for anaphor, link in run.marks[-1]["links"].items():
                clusters = state.cluster[anaphor], state.cluster[link.antecedent.index]
                for (_, allows), rows in zip(tests, refused, strict=True):
                    if not allows(*clusters):
                        rows.append(start + anaphor)
                state.link(anaphor, link)
        for call, rows in zip(calls, refused, strict=True):
            new = Suggestion("constraint", call.label, call=written[call])
            gain = -float(self._value[rows].sum()) - PRICE
            yield Proposal(gain, (*self._plan, new), new, np.array(rows, np.int64))
