"""Read a recipe, and train its stages."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import chain
from pathlib import Path
from random import Random

import torch
import yaml

from sieve_encoder import runtime
from sieve_encoder.settings import Settings
from sieve_encoder.training import export, notes
from sieve_encoder.training.checkpoint import Checkpoint
from sieve_encoder.training.gender import Genders
from sieve_encoder.training.loop import Plan, Progress, Trainer
from sieve_encoder.training.proposals import propose
from sieve_encoder.training.sampling import Corpora, Mix, casts

SHIPPED = Path(__file__).parent / "recipe.yaml"


@dataclass(frozen=True)
class Stage:
    """One run. `start`, `teacher` and `proposer` name earlier stages, or shipped encoders."""

    name: str
    network: Settings
    plan: Plan
    start: str | None = None
    teacher: str | None = None
    proposer: str | None = None
    """Finds the rival mentions. Without one, only labelled mentions are candidates.

    A teacher that has taken notes finds them itself, and this one only the names for contrasts.
    """

    stretch: float = 1.0
    """Multiplies how far the weights end from the teacher's, to carry a short run's trend on."""

    @property
    def corpora(self) -> list[str]:
        """The names of those that it draws from."""
        return list(self.plan.mix.shares | self.plan.mix.contrasts)


def stages(path: Path = SHIPPED) -> dict[str, Stage]:
    """A recipe's stages, in order."""
    found = {}
    for name, fields in yaml.safe_load(path.read_text("utf-8"))["stages"].items():
        plan = Plan(**fields["plan"] | {"mix": Mix(**fields["plan"]["mix"])})
        found[name] = Stage(
            name, **fields | {"network": Settings.of(fields["network"]), "plan": plan}
        )
    return found


@dataclass(frozen=True)
class Work:
    """The folder of a recipe's results. For a stage that it lacks, the shipped encoder serves."""

    folder: Path
    base: Path | None = None

    def encoder(self, name: str) -> runtime.Encoder:
        """A stage's encoder, ready to run."""
        found = runtime.load(self.folder / name if (self.folder / name).exists() else name)
        found.prepare(self.base)
        return found

    def checkpoint(self, name: str) -> Checkpoint:
        """A stage's network, ready to train."""
        if (path := self.folder / f"{name}.safetensors").exists():
            return Checkpoint.read(path, self.base)
        return export.recover(runtime.load(name), self.base)


def prepared(stage: Stage, corpora: Corpora, genders: Genders, work: Work) -> Corpora:
    """What the stage draws from, with its rival mentions and its teacher's notes."""
    mix, atoms = stage.plan.mix, 2 * stage.plan.step
    corpora = {name: corpus[:: mix.noted.get(name, 1)] for name, corpus in corpora.items()}
    if stage.proposer:
        wanted = chain(*map(corpora.__getitem__, mix.contrasts if mix.noted else corpora))
        propose(work.checkpoint(stage.proposer), list(wanted), atoms)
    if stage.teacher and mix.noted:
        stocks = casts(corpora, mix, genders, Random(stage.plan.seed))
        corpora = {name: corpora[name] for name in mix.shares} | stocks
        examples = list(chain(*corpora.values()))
        notes.take(work.encoder(stage.teacher), examples, work.folder / f"{stage.teacher}.notes")
        propose(work.checkpoint(stage.teacher), examples, atoms)
    return corpora


def train(
    stage: Stage,
    corpora: Corpora,
    genders: Genders,
    work: Work,
    report: Callable[[Checkpoint, Progress], None],
) -> Checkpoint:
    """Run a stage on `prepared` corpora, or the rest of it, and store its checkpoint."""
    torch.manual_seed(stage.plan.seed)
    start, teacher = (work.checkpoint(n) if n else None for n in (stage.start, stage.teacher))
    weights = start.network.state_dict() if start else {}
    own = Checkpoint.of(stage.network, weights, folder=work.base)
    state = work.folder / f"{stage.name}.state"
    Trainer(own, teacher, stage.plan, state).run(corpora, genders, lambda at: report(own, at))
    if teacher and stage.stretch != 1:
        own.network.stretch(teacher.network.own_weights(), stage.stretch)
    own.write(work.folder / f"{stage.name}.safetensors")
    state.unlink()
    return own
