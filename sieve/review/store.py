"""The user's ruleset: the only store. Whatever is changed elsewhere is taken up, and kept."""

from collections.abc import Callable, Collection
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from threading import RLock
from typing import NamedTuple

from sieve.data.document import Span
from sieve.data.errors import SieveError, at
from sieve.extension.registry import Registry
from sieve.io.cache import Cache
from sieve.resolver import Resolver
from sieve.review import confinement
from sieve.review.merging import merged
from sieve.ruleset.editing import Edit, RulesetFile


class Clash(SieveError):
    """Typed text and the file differ in the same lines. `merged` has both, and is of `base`."""

    def __init__(self, message: str, merged: str, base: str) -> None:
        super().__init__(message)
        self.merged, self.base = merged, base


class Cause(NamedTuple):
    """Why there is a new revision, and the spans that were corrected directly, if any."""

    message: str
    document: int | None = None
    spans: Collection[Span] = ()


class Revision(NamedTuple):
    """A ruleset on disk. With a `fault`, the resolver is that of the last sound one."""

    number: int
    file: RulesetFile
    resolver: Resolver
    fault: str | None = None


class _Step(NamedTuple):
    message: str
    before: RulesetFile
    after: RulesetFile


class Store:
    """Every tab shares its history. The page sees a text with Unix line ends, whatever it has."""

    def __init__(self, path: Path, extends: str, registry: Registry, cache: Cache | None) -> None:
        self._cache, self._lock = cache, RLock()
        file = RulesetFile.open(path, registry, extends)
        self.current = Revision(0, file, self._resolver(file))
        self.causes = [Cause("")]
        """One for each revision."""
        self.history: dict[str, list[_Step]] = {"undo": [], "redo": []}
        self._allowed, self._stamps = confinement.uses(file), self._stamped()

    def _resolver(self, file: RulesetFile) -> Resolver:
        return Resolver(file.ruleset, file.registry, self._cache).check_models()

    def _stamped(self) -> list[object]:
        """Changes with the files that the ruleset names."""
        own = self.current.file.path
        named = (p for p in self.current.resolver.ruleset.files() if p != own and p.exists())
        return [(path, path.stat().st_mtime_ns, path.stat().st_size) for path in named]

    def _take(self, file: RulesetFile, made: Resolver, fault: str | None, cause: Cause) -> None:
        self.causes.append(cause)
        self.current = Revision(self.current.number + 1, file, made, fault)
        with suppress(SieveError, OSError):
            self._stamps = self._stamped()

    def refreshed(self) -> Revision:
        """The revision that the disk holds now."""
        with self._lock:
            _, old, resolver, old_fault = self.current
            with suppress(SieveError, OSError):
                if not old_fault and old.is_current() and self._stamps == self._stamped():
                    return self.current
            file, fault = old, None
            try:
                file = RulesetFile.open(old.path, old.registry, old.extends)
                self._allowed |= confinement.uses(file)
                resolver = self._resolver(file)
            except (SieveError, OSError) as error:
                fault = str(error)
            if not fault or (fault, file.text) != (old_fault, old.text):
                self._take(file, resolver, fault, Cause("The ruleset changed outside this page."))
            return self.current

    def _save(self, new: RulesetFile, cause: Cause) -> _Step:
        """Nothing is written unless it works, and the disk still holds the current revision."""
        old, resolver = self.current.file, self._resolver(new)
        new.save(over=old)
        self._take(new, resolver, None, cause)
        return _Step(cause.message, old, new)

    def _do(self, new: RulesetFile, cause: Cause) -> None:
        if new.texts != self.current.file.texts:
            self.history["undo"].append(self._save(new, cause))
            self.history["redo"].clear()

    def correct(self, edits: Callable[[Resolver], list[Edit]], cause: Cause) -> None:
        """Save the edits that a correction needs in the ruleset as it now is."""
        with self._lock:
            _, file, resolver, fault = self.refreshed()
            if fault:
                raise SieveError(f"mend the ruleset first: {fault}")
            self._do(file.edited(edits(resolver)), cause)

    def travel(self, way: str) -> str:
        """`undo` or `redo` one step, and only that: edits from elsewhere stay."""
        with self._lock:
            if not self.history[way]:
                return f"There is nothing to {way}."
            now, (message, before, after) = self.refreshed().file, self.history[way][-1]
            texts = dict(now.texts)
            for path in before.texts.keys() & after.texts.keys():
                base, wanted = after.texts[path].text, before.texts[path].text
                if base == wanted:
                    continue
                made = path in texts and merged(base, wanted, texts[path].text)
                if not made or made.clash:
                    self.history[way].pop()
                    cause = f"those lines have been edited since, so the {way} is skipped"
                    raise at(path, None, f"{cause}: {message}")
                texts[path] = texts[path]._replace(text=made.text)
            told = f"{'Undone' if way == 'undo' else 'Redone'}: {message}"
            step = self._save(replace(now, texts=texts), Cause(told))
            self.history[way].pop()
            self.history["redo" if way == "undo" else "undo"].append(step._replace(message=message))
            return told

    def text(self) -> str:
        return self.current.file.text.replace("\r\n", "\n")

    def checked(self, text: str) -> RulesetFile:
        """The file with text from the page, if that is sound and stays in its folder."""
        old = self.current.file
        typed = old.with_text(text.replace("\n", "\r\n") if "\r\n" in old.text else text)
        confinement.confine(typed, self._allowed)
        self._resolver(typed)
        return typed

    def retype(self, text: str, base: str) -> str:
        """Save text from the page, where it was an edit of `base`. Returns what the file holds."""
        with self._lock:
            path = self.refreshed().file.path
            made = merged(base, text, self.text())
            if made.clash:
                line = made.text[: made.text.index("<<<<<<< ")].count("\n") + 1
                cause = "the file was changed here too; keep what you want of both, and save again"
                raise Clash(str(at(path, line, cause)), made.text, self.text())
            try:
                typed = self.checked(made.text)
            except SieveError as error:
                raise Clash(str(error), made.text, self.text()) from None
            self._do(typed, Cause("Saved the rules."))
            return self.text()
