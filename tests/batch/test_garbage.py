import gc
import weakref

import pytest

from sieve.batch import garbage


class Ring:
    def __init__(self):
        self.next = self


@pytest.fixture(autouse=True)
def thawed():
    yield
    gc.unfreeze()


def test_one_long_document_is_freed_before_the_next_is_begun():
    with garbage.set_aside():
        first = weakref.ref(Ring())
        assert not gc.isenabled()
    assert first() and gc.isenabled()
    with garbage.set_aside():
        assert first() is None


def test_the_collector_runs_again_after_an_error():
    with pytest.raises(ZeroDivisionError), garbage.set_aside():
        _ = 1 / 0
    assert gc.isenabled()


def test_with_room_to_spare_it_waits_to_be_collected():
    with garbage.set_aside():
        first = weakref.ref(Ring())
    with garbage.set_aside(spare=10**9):
        assert first()
    garbage.collect()
    assert first() is None
