"""Copy a user's ruleset, with every file that it needs, into a folder that can be moved."""

import json
from copy import deepcopy
from pathlib import Path

from sieve.files import atomic
from sieve.registry import Registry
from sieve.ruleset.loading import Ruleset

NAME = "ruleset.yaml"


def write(ruleset: Ruleset, registry: Registry, folder: Path) -> None:
    """Write `NAME` and its parts. Installed rulesets stay references, and follow upgrades."""
    installed = {path: name for name, path in registry.rulesets.items()}
    own = [source for source in ruleset.sources if source.path not in installed]
    parent = next(
        (installed[s.path] for s in reversed(ruleset.sources) if s.path in installed), None
    )
    files: dict[str, bytes] = {}

    def carried(home: Path, name: str) -> str:
        copy = f"{len(files)}-{Path(name).name}"
        files[copy] = (home.parent / Path(name).expanduser()).read_bytes()
        return copy

    for source in own:
        data = deepcopy(source.data) | ({"extends": parent} if parent else {})
        places = [(data, "entities"), (data, "never_merge")]
        places += [
            (words, "file") for words in data.get("lists", {}).values() if isinstance(words, dict)
        ]
        places += [(spec.get("rank", {}), "model") for spec in data.get("passes", ())]
        for holder, key in places:
            if isinstance(holder.get(key), str):
                holder[key] = carried(source.path, holder[key])
        parent = NAME if source is own[-1] else f"{len(files)}-{source.path.stem}.yaml"
        files[parent] = json.dumps(data, indent=1, ensure_ascii=False).encode()  # JSON is YAML.
    files.setdefault(NAME, json.dumps({"extends": parent}).encode())
    folder.mkdir(parents=True, exist_ok=True)
    for name, content in files.items():
        with atomic(folder / name) as stream:
            stream.write(content)
