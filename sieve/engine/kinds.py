"""The built-in kinds of pass, which register as any plugin's do."""

from sieve.engine.linking import LinkPass
from sieve.engine.merging import MergePass
from sieve.engine.ranking import RankPass
from sieve.engine.speakers.speaking import SpeakersPass
from sieve.extension.hooks import Functions, hookimpl


@hookimpl
def sieve_pass_kinds() -> Functions:
    return [LinkPass, RankPass, MergePass, SpeakersPass]
