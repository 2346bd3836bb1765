"""What saves a long text's memory changes nothing that a rule or a user sees."""

import pickle
from dataclasses import replace

import pytest

import sieve
from sieve.data import document as documents
from sieve.data.dependents import Dependents

TEXT = '"Have you seen my hat?" Anna asked Ben. He had not, so she bought a new one at the shop.'


def test_dependents():
    found = Dependents([1, -1, 3, 1, 1], 5)
    assert list(found) == [[], [0, 3, 4], [], [2], []]
    assert (found[-2], found[1:3]) == ([2], [[0, 3, 4], []])
    assert list(Dependents((), 2)) == [[], []]


@pytest.fixture
def compacted(monkeypatch):
    resolver = sieve.load()
    usual = resolver.annotate(TEXT)
    monkeypatch.setattr(documents, "_LONG", 1)
    return resolver, usual, resolver.annotate(TEXT)


def test_a_run_needs_no_list_of_tokens(compacted):
    resolver, usual, compact = compacted
    assert resolver(compact) == resolver(usual)
    assert "tokens" not in vars(compact)


def test_the_tokens_are_there_for_whoever_reads_them(compacted):
    _, usual, compact = compacted
    copies = pickle.loads(pickle.dumps(compact)), replace(compact, id="other")
    assert [each.tokens for each in (*copies, compact)] == [usual.tokens] * 3


def test_the_last_result_of_a_run_is_the_same_and_frees_the_vectors():
    resolver = sieve.load()
    state = resolver.run(TEXT)
    assert resolver.result(state) == resolver.result(state, last=True)
    assert "vectors" not in state.mentions.document.labels
