"""The `legal` ruleset, which is YAML alone, and the example plugin that builds on it."""

import pytest

import sieve as api
from conftest import ROOT
from sieve.testing import assert_resolves


@pytest.fixture(scope="module")
def legal():
    return api.load("legal")


@pytest.mark.parametrize(
    "marked",
    [
        '[Tom Reyes]1, hereinafter called the "Tenant", has signed. [The Tenant]1 shall pay.',
        "[Orla Finch]1 (“Shipper”) hires [Halden Inc.]2 (“Carrier”). [Shipper]1 pays [Carrier]2.",
        '[Pine LLC]1 ("Pine" or the "Company") makes tools. [The Company]1 shall deliver them.',
        '[Birch Ltd]1, a subsidiary of Acme (the "Buyer"), agrees. [The Buyer]1 shall pay.',
        'Ada rents [the flat]1 (the "Premises"). She shall keep [the Premises]1 clean.',
        '[Acme Corp.]1 (the "Supplier") sells bolts. [THE SUPPLIER]1 GIVES NO WARRANTY.',
        "[Lessor]1 owns the van. [Lessee]2 drives it. [Lessor]1 may visit [Lessee]2.",
        "[The Contractor]1 shall replace any part which [it]1 damages.",
        "[Seller]1 warrants that [it]1 has title to [the Goods]2.",
        "[Buyer]1 may reject [the Product]2 if [it]2 is defective.",
        "[Each party]1 shall bear [its]1 own costs.",
        "[Seller]1 pays [Buyer]2. [Each party]3 shall keep [its]3 records.",
        '[Pine Inc.]1, a Delaware corporation ("Pine" or the "Buyer"), agrees. [Buyer]1 shall pay.',
        "[Franchisor]1 may inspect [the Store]2 in [its]1 sole discretion.",
    ],
)
def test_terms_and_parties(legal, marked):
    assert_resolves(legal, marked)


def test_a_party_keeps_its_capital_in_a_rewrite(legal):
    text = "Distributor is liable for every parcel that it loses."
    assert legal.rewrite(text).text == text.replace(" it ", " Distributor ")


def test_a_named_condition_is_the_reason(legal):
    result = legal('Acme Corp. (the "Supplier") sells bolts. The Supplier shall deliver.')
    assert "defined as this term" in result.clusters[0].mentions[-1].reasons


def test_the_example_plugin_holds_to_its_examples(monkeypatch):
    monkeypatch.syspath_prepend(ROOT / "plugins" / "example")
    import sieve_contracts

    used = api.load("contracts", plugins={"contracts": sieve_contracts})
    for marked in used.ruleset.sources[-1].data["examples"]:
        assert_resolves(used, marked)
    own = {"name": "terms", "match": ["defined_term"], "select": "named_party"}
    result = used.changed({"passes": [own]})('Acme (the "Seller") agrees. The Seller shall pay.')
    assert result.clusters[0].mentions[-1].rule == "terms"
