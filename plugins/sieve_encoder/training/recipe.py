"""Read a recipe, and train its stages."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import torch
import yaml

from sieve_encoder.settings import Settings
from sieve_encoder.training.checkpoint import Checkpoint
from sieve_encoder.training.gender import Genders
from sieve_encoder.training.loop import Plan, Progress, Trainer
from sieve_encoder.training.proposals import propose
from sieve_encoder.training.sampling import Corpora, Mix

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
    """Finds the rival mentions. Without one, only labelled mentions are candidates."""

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


def train(
    stage: Stage,
    corpora: Corpora,
    genders: Genders,
    earlier: Callable[[str], Checkpoint],
    work: Path,
    report: Callable[[Checkpoint, Progress], None],
    base: Path | None = None,
) -> Checkpoint:
    """Run a stage, or the rest of it, and store its checkpoint in the folder `work`."""
    torch.manual_seed(stage.plan.seed)
    start, teacher = (earlier(name) if name else None for name in (stage.start, stage.teacher))
    if stage.proposer:
        examples = [example for corpus in corpora.values() for example in corpus]
        propose(earlier(stage.proposer), examples, 2 * stage.plan.step)
    own = Checkpoint.of(stage.network, start.network.state_dict() if start else {}, folder=base)
    state = work / f"{stage.name}.state"
    Trainer(own, teacher, stage.plan, state).run(corpora, genders, lambda at: report(own, at))
    if teacher and stage.stretch != 1:
        for name, weight in own.network.own_weights().items():
            weight.lerp_(teacher.network.get_parameter(name).data, 1 - stage.stretch)
    own.write(work / f"{stage.name}.safetensors")
    state.unlink()
    return own
