"""Bring batches to a network: built in other processes for a GPU, and in this one for a CPU."""

import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass
from itertools import starmap
from typing import Any

import torch
from torch import Tensor
from torch.utils.data import DataLoader, IterableDataset, get_worker_info

from sieve_encoder.training.batches import Batch
from sieve_encoder.training.examples import Example

WORKERS = 12
Maker = Callable[[int, int], Iterator[Batch]]
"""Gives one worker's batches, from its number and the number of workers."""


def device() -> torch.device:
    """The GPU, if there is one."""
    return torch.device("cuda" if torch.cuda.is_available() else "cpu")


def half_precision() -> bool:
    """Whether the device computes in bfloat16 itself; where it is emulated, it is slow."""
    if torch.cuda.is_available():
        return torch.cuda.is_bf16_supported(including_emulation=False)
    return any(torch.cpu.get_capabilities().get(f"{x}_bf16") for x in ("avx512", "amx"))


def precision() -> AbstractContextManager[object]:
    """The quickest arithmetic that the device has."""
    return torch.autocast(device().type, torch.bfloat16, enabled=half_precision())


def _mapped(value: Any, kind: type, change: Callable[[Any], Any]) -> Any:
    """A batch, or a part of one, with each item of this kind changed."""
    if isinstance(value, kind):
        return change(value)
    if isinstance(value, list | tuple):
        items = [_mapped(item, kind, change) for item in value]
        return items if isinstance(value, list) else type(value)(*items)
    return value


@dataclass
class _Slot:
    """Where a tensor lies in a run of bytes."""

    where: slice
    dtype: torch.dtype
    shape: torch.Size


class _Source(IterableDataset):
    """Sends each batch as one tensor, since every tensor costs a handshake between processes."""

    def __init__(self, make: Maker) -> None:
        self.make = make

    def __iter__(self) -> Iterator[tuple[Any, Tensor]]:
        worker = get_worker_info()
        return map(self._joined, self.make(worker.id, worker.num_workers))

    @staticmethod
    def _joined(batch: Batch) -> tuple[Any, Tensor]:
        data = bytearray()

        def put(tensor: Tensor) -> _Slot:
            start = len(data)
            data.extend(tensor.numpy().tobytes() + bytes(-tensor.nbytes % 64))
            return _Slot(slice(start, start + tensor.nbytes), tensor.dtype, tensor.shape)

        return _mapped(batch, Tensor, put), torch.frombuffer(data, dtype=torch.uint8)


def _parted(slots: Any, data: Tensor) -> Batch:
    data = data.to(device(), non_blocking=True)
    return _mapped(slots, _Slot, lambda slot: data[slot.where].view(slot.dtype).view(slot.shape))


def moved(batch: Batch) -> Batch:
    """The batch on the device."""
    return _mapped(batch, Tensor, lambda tensor: tensor.to(device()))


def feed(make: Maker, workers: int | None = None) -> Iterator[Batch]:
    """The workers' batches in turn, on the device."""
    gpu = torch.cuda.is_available()
    if workers is None:
        workers = min(WORKERS, os.cpu_count() or 1) if gpu and hasattr(os, "fork") else 0
    if not workers:
        return map(moved, make(0, 1))
    options = {"pin_memory": gpu, "multiprocessing_context": "fork"}
    return starmap(_parted, DataLoader(_Source(make), None, num_workers=workers, **options))


def filled(groups: Iterable[Sequence[Example]], atoms: int) -> Iterator[list[Sequence[Example]]]:
    """The groups in order, in lists of at least so many atoms; the last may have fewer."""
    found: list[Sequence[Example]] = []
    size = 0
    for group in groups:
        found.append(group)
        size += sum(len(example.atoms.forms) for example in group)
        if size >= atoms:
            yield found
            found, size = [], 0
    if found:
        yield found
