"""The examples in the manual's pages on declarations and conditions hold."""

import re

import pytest

from conftest import ROOT
from sieve.testing import assert_examples

BLOCKS = {
    f"{page}-{number}": block
    for page in ("declarations", "conditions", "contracts")
    for number, block in enumerate(
        re.findall(r"```yaml\n(.*?)```", (ROOT / f"docs/{page}.md").read_text("utf-8"), re.DOTALL)
    )
}


@pytest.mark.parametrize("name", BLOCKS)
def test_the_examples_hold(name, write):
    write("more-vessels.txt", "ketch")
    assert_examples(write("example.yaml", BLOCKS[name]))
