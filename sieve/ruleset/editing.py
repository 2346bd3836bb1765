"""Edit a user's ruleset, and save it only if it is sound and nobody else has changed it."""

import os
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

from sieve.data.errors import SieveError, at
from sieve.extension.registry import Registry
from sieve.io.decoding import UTF8, Encoding
from sieve.io.files import atomic, is_among, locked
from sieve.ruleset import loading, paths, source
from sieve.ruleset.checking import check
from sieve.ruleset.extending import Written, dropped
from sieve.ruleset.loading import Ruleset
from sieve.ruleset.writing import dump, inline


class Edit(NamedTuple):
    """In a top-level list, `new` takes the place of `old`. Either may be None."""

    section: str
    old: Any = None
    new: Any = None


class Changed(SieveError):
    """The file no longer holds what was edited."""


def applied(edits: Iterable[Edit], data: Written) -> Written:
    """A file's data after the edits. An `old` that it doesn't hold is inherited, and is dropped."""
    lists: dict[str, list[Any]] = {}

    def items(section: str) -> list[Any]:
        own = dropped(data) if section == "drop" else data.get(section) or []
        return lists.setdefault(section, list(own))

    for section, old, new in edits:
        if old is not None and old in items(section):
            place = items(section).index(old)
            items(section)[place : place + 1] = [] if new is None else [new]
            continue
        if old is not None and section != "passes":
            items("drop").append({section: old})
        elif old is not None and (new is None or new["name"] != old["name"]):
            items("drop").append(old["name"])
        if new is not None and new not in items(section):
            items(section).append(new)
    emptied = {section for section, found in lists.items() if not found}
    return {key: value for key, value in (data | lists).items() if key not in emptied}


class _Text(NamedTuple):
    text: str
    encoding: Encoding = UTF8


@dataclass(frozen=True)
class RulesetFile:
    """A ruleset's text, with that of the files which hold its sections. Editing gives a new one."""

    path: Path
    registry: Registry
    extends: str
    """What it starts from if it is missing or has no keys."""
    texts: dict[Path, _Text]

    @classmethod
    def open(cls, path: Path, registry: Registry, extends: str = "default") -> "RulesetFile":
        """The file as it is on disk, sound or not. Nothing is written."""
        _refuse_shipped(path, registry)
        if path.exists() and not path.is_file():
            raise at(path, None, "is not a file")
        opened = cls(path, registry, extends, {})
        opened.texts[path] = opened._on_disk(path)
        for name in (opened._data_if_any().get(key) for key in paths.SECTIONS):
            if isinstance(name, str) and (other := paths.named(name, path)).is_file():
                opened._held(other)
        return opened

    @property
    def text(self) -> str:
        return self.texts[self.path].text

    @cached_property
    def ruleset(self) -> Ruleset:
        """What it comes to, saved or not."""
        with source.unsaved({path: held.text for path, held in self.texts.items()}):
            return loading.load(self._parsed, str(self.path), self.registry)

    def with_text(self, text: str) -> "RulesetFile":
        """The same file with other contents."""
        own = self.texts[self.path]._replace(text=text)
        return replace(self, texts=self.texts | {self.path: own})

    def edited(self, edits: Iterable[Edit]) -> "RulesetFile":
        """The file after these edits. Lines that they don't concern stay as they are."""
        edits, data = list(edits), self._parsed.data
        if not isinstance(data, dict):
            check(self._parsed, self.registry)
        elsewhere, lists = {}, {}
        for section in {edit.section for edit in edits}:
            if section in paths.SECTIONS and isinstance(data.get(section), str):
                other = elsewhere[section] = paths.named(data[section], self.path)
                lists[section] = source.parse(other, self._held(other).text).data
            if not isinstance((data | lists).get(section) or [], list):
                raise self._parsed.error((section,), f"{section!r} takes a list")
        new = applied(edits, data | lists)
        texts = {
            other: self._holding(other, new.get(section, []))
            for section, other in elsewhere.items()
        }
        new = {key: data[key] for key in data if key in new or key in elsewhere} | {
            key: value for key, value in new.items() if key not in elsewhere
        }
        texts[self.path] = self._holding(self.path, new)
        return replace(self, texts=self.texts | texts)

    def is_new(self) -> bool:
        """Whether the disk has no ruleset here yet."""
        return not self.path.exists() or source.is_blank(source.saved(self.path)[0])

    def is_current(self) -> bool:
        """Whether the disk holds just this."""
        return all(self._on_disk(path).text == held.text for path, held in self.texts.items())

    def save(self, over: "RulesetFile") -> None:
        """Write what differs from `over`, which the disk must still hold."""
        _ = self.ruleset
        target = self.path.resolve()
        if not target.parent.is_dir():
            raise at(self.path, None, "its folder doesn't exist")
        with locked(target.with_name(f".{target.name}.lock"), self.path):
            if not over.is_current():
                raise Changed(f"{self.path}: it has been changed since it was read")
            contents = {
                path: _encoded(path, held)
                for path, held in self.texts.items()
                if not path.exists() or held.text != source.saved(path)[0]
            }
            for path in contents:
                _refuse_shipped(path, self.registry)
                if path.exists() and not os.access(path, os.W_OK):
                    raise at(path, None, "is write-protected")
            for path, content in contents.items():
                with atomic(path) as stream:
                    stream.write(content)

    @cached_property
    def _parsed(self) -> source.Yaml:
        return source.parse(self.path, self.text)

    def _data_if_any(self) -> Written:
        try:
            return self._parsed.data if isinstance(self._parsed.data, dict) else {}
        except SieveError:
            return {}

    def _on_disk(self, path: Path) -> _Text:
        held = _Text(*source.saved(path)) if path.exists() else _Text("")
        if path != self.path or not source.is_blank(held.text):
            return held
        start = dump({"extends": self.extends})
        start = start.replace("\n", "\r\n") if "\r\n" in held.text else start
        return held._replace(text=held.text + "\n" * (held.text[-1:] not in "\r\n") + start)

    def _held(self, path: Path) -> _Text:
        if path not in self.texts:
            self.texts[path] = _Text(*source.saved(path))
        return self.texts[path]

    def _holding(self, path: Path, data: Any) -> _Text:
        """A file's text, changed to hold the data, and read back to be sure that it does."""
        from ruamel.yaml import YAMLError

        from sieve.ruleset.splicing import spliced

        held = self.texts[path]
        if data == (self._parsed if path == self.path else source.parse(path, held.text)).data:
            return held
        try:
            text = spliced(held.text, data, held.encoding.codec)
            if source.parse(path, text).data == data:
                return held._replace(text=text)
            cause = "it would not read back the same"
        except (YAMLError, SieveError) as error:
            cause = " ".join(str(error).split())
        raise at(path, None, f"left as it is, since it can't be edited safely: {cause}")


def _encoded(path: Path, held: _Text) -> bytes:
    try:
        return held.encoding.mark + held.text.encode(held.encoding.codec)
    except UnicodeEncodeError as error:
        cause = f"{inline(held.text[error.start])} can't be saved in {held.encoding.codec}"
        raise at(path, held.text.count("\n", 0, error.start) + 1, cause) from None


def _refuse_shipped(path: Path, registry: Registry) -> None:
    if is_among(path, registry.rulesets.values()):
        raise at(path, None, "is shipped with Sieve or a plugin; name a file that extends it")
