"""Copy a user's ruleset, with every file that it needs, into a folder that can be moved."""

import json
from pathlib import Path

from sieve.extension.decorators import OnDisk
from sieve.extension.registry import Registry
from sieve.io.files import atomic
from sieve.ruleset import paths
from sieve.ruleset.loading import Ruleset

NAME = "ruleset.yaml"


def files(ruleset: Ruleset, registry: Registry) -> dict[str, bytes]:
    """`NAME` and its parts. Installed rulesets stay references, and follow upgrades."""
    installed = {path: name for name, path in registry.rulesets.items()}
    own = [source for source in ruleset.sources if source.path not in installed]
    parent = next(
        (installed[s.path] for s in reversed(ruleset.sources) if s.path in installed), None
    )
    found: dict[str, bytes] = {}

    def carried(home: Path, name: str, mark: OnDisk) -> str:
        path = paths.named(name, home)
        copy = f"{len(found)}-{path.name}"
        for file in mark.files(str(path)):
            found[f"{copy}/{file.name}" if path.is_dir() else copy] = file.read_bytes()
        return copy

    for source in own:
        # Unlike a deep copy, this parts the values that YAML's aliases share.
        data = json.loads(json.dumps(source.data)) | ({"extends": parent} if parent else {})
        if confidence := paths.confidence(data, source.path.parent):
            data["confidence"] = confidence
        for place in paths.everywhere(data, registry):
            if not place.path.startswith(paths.SHIPPED):
                place.move(carried(source.path, place.path, place.mark))
        parent = NAME if source is own[-1] else f"{len(found)}-{source.path.stem}.yaml"
        found[parent] = json.dumps(data, indent=1, ensure_ascii=False).encode()  # JSON is YAML.
    found.setdefault(NAME, json.dumps({"extends": parent}).encode())
    return found


def write(bundle: dict[str, bytes], folder: Path) -> None:
    """Put a bundle's files into a folder."""
    for name, content in bundle.items():
        inner = Path(name).parent.name
        path = folder / (inner if inner != ".." else "") / Path(name).name
        path.parent.mkdir(parents=True, exist_ok=True)
        with atomic(path) as stream:
            stream.write(content)
