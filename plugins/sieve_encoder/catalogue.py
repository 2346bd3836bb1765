"""List, fetch and remove encoders, and hand one to the trainer."""

import shutil
from collections.abc import Callable, Iterator
from functools import partial
from importlib.util import find_spec
from pathlib import Path

from sieve.plugin import Adaptation, Listing, SieveError
from sieve_encoder.runtime import Encoder, built_folder, load, shipped
from sieve_encoder.settings import LIBRARIES, SETTINGS


def _size(folder: Path) -> int:
    return sum(path.stat().st_size for path in folder.glob("*"))


def _listing(encoder: Encoder) -> Listing:
    settings, folder = encoder.settings, encoder.built
    state = "fetched" if folder.is_dir() else "not fetched"
    state = state if settings.rank else "ready"
    return Listing(settings.name, settings.base.repository, state, _size(folder), folder)


def _built() -> list[Encoder]:
    """All in the cache: the shipped ones, their earlier versions, and the user's own."""
    return [Encoder(path.parent) for path in sorted(built_folder().glob(f"[!.]*/{SETTINGS}"))]


class Catalogue:
    """The encoders in the package and in the user's cache."""

    def listed(self) -> Iterator[Listing]:
        found = [_listing(load(name)) for name in shipped()]
        yield from found
        for each in _built():
            if each.folder not in (listing.folder for listing in found):
                name, base = each.settings.name, each.settings.base.repository
                state = "another version" if name in shipped() else "fetched"
                yield Listing(name, base, state, _size(each.folder), each.folder)

    def fetch(self, model: str, base: Path | None) -> Listing:
        encoder = load(model)
        encoder.prepare(base)
        return _listing(encoder)

    def remove(self, model: str) -> int:
        folders = [each.folder for each in _built() if each.settings.name == model]
        if not folders:
            if not (encoder := load(model)).settings.rank:
                raise SieveError(f"the encoder {model!r} is used as it is; nothing was fetched")
            folders = [encoder.built] * encoder.built.is_dir()
        freed = sum(map(_size, folders))
        for folder in folders:
            # Out of sight first, so that a run cut short leaves no half of an encoder.
            doomed = folder.with_name(f".{folder.name}.removed")
            shutil.rmtree(doomed, ignore_errors=True)
            shutil.rmtree(folder.rename(doomed))
        return freed

    def adapter(self, model: str) -> Callable[[Adaptation], None]:
        if not all(map(find_spec, ("torch", *LIBRARIES))):
            raise SieveError('training an encoder needs `pip install "coref-sieve[train]"`')
        from sieve_encoder.training.adapting import adapt

        return partial(adapt, load(model))
