"""Knowtator 2 projects are told from other XML by their root."""

import pytest

from sieve.plugin import read_samples

TEXT = "Ada lost her red, old key."
PROJECT = """<?xml version="1.0" encoding="UTF-8"?>
<knowtator-project>
  <document id="a" text-file="a.txt">
    <annotation id="0"><span id="s0" start="0" end="3">Ada</span></annotation>
    <annotation id="1"><span id="s1" start="9" end="12">her</span></annotation>
    <annotation id="2"><span start="13" end="16"/><span start="22" end="25"/></annotation>
    <graph-space>
      <vertex id="v0" annotation="0"/><vertex id="v1" annotation="1"/>
      <vertex id="v2" annotation="2"/>
      <triple id="e0" subject="v0" object="v1" property="Coreferring strings"/>
      <triple id="e1" subject="v0" object="v2" property="Coreferring strings"/>
      <triple id="e2" subject="v1" object="v0" property="APPOS Head"/>
    </graph-space>
  </document>
</knowtator-project>
"""


def test_identity_chains_without_mentions_that_have_a_gap(write):
    write("in/a.txt", TEXT), write("in/other.xml", '<?xml version="1.0"?>\n<TEI/>')
    (sample,) = read_samples([write("in/a.xml", PROJECT).parent])
    assert (sample.id, sample.document.text, sample.gold) == ("a", TEXT, [[(0, 3), (9, 12)]])


@pytest.mark.parametrize(
    "project, text, cause",
    [
        (PROJECT, "\n" + TEXT, "the span s0 doesn't point at its words"),
        (PROJECT.replace('annotation="1"', ""), TEXT, "the edge e0 leads to no annotation"),
        ('<?xml version="1.0"?>\n<TEI/>', TEXT, "an XML file, which Sieve doesn't read"),
    ],
)
def test_refusals(sieve, write, project, text, cause):
    write("a.txt", text)
    assert cause in sieve("evaluate", write("a.xml", project)).refusal()
