"""Entity matchers that weigh what a whole book shows. Outside a text, they find nothing against."""

from collections import Counter
from itertools import islice, product

from sieve.plugin import Cluster, Functions, Mention, Mentions, Profile, sharing
from sieve_english.characters import Character, character, forms
from sieve_english.names import Name
from sieve_english.utterances import Spoken, utterance

_OFTEN = 14
_CROWD = 30
_PAUSE = 40
"""Tokens of narration across which a turn still answers the one before."""


def _in_text(entity: Profile) -> Character:
    return character(entity.mention.cluster) if entity.mention else Character()


def _never_together(first: Character, second: Character) -> bool:
    turns = sum(u.previous in second.says or u.following in second.says for u in first.says)
    together = len(first.sentences & second.sentences) + turns / 2
    both_narrated = min(first.narrated, second.narrated) >= _OFTEN
    # A narrator keeps to "Mr. Hale" or "Mrs. Hale", so even a little counts against another name.
    if both_narrated and (first.formal or second.formal) and not first.shares_short_name(second):
        both = (first, second), (second, first)
        return together + sum(utterance(m) in a.says for a, b in both for m in b.mentions) < 3
    return together < 3 + 0.08 * min(len(first.sentences), len(second.sentences))


def _by_word(mentions: Mentions) -> dict[str, dict[Name, Character]]:
    found: dict[str, dict[Name, Character]] = {}
    for name, own in mentions.shared(forms).items():
        for word in name.words:
            found.setdefault(word, {})[name] = own
    return found


def _namesakes(who: Character, word: str) -> list[tuple[Name, Character]]:
    found = who.mentions[0].peers.shared(_by_word).get(word, {})
    return [(name, each) for name, each in islice(found.items(), _CROWD) if name not in who.names]


def _likelier(short: Character, full: Character) -> bool:
    for name in short.short_names:
        word = name.words[0]
        others = [each for each in _namesakes(short, word) if each[0] not in full.names]
        family = [each for form, each in others if len(form.words) > 1 and form.words[-1] == word]
        fullest = sum(full.names[form] for form in full.full_names)
        if word in full.given_names and word not in full.surnames and full.full_names:
            if sum(each.names.total() for each in family) > fullest:
                return False
        elif not short.standings and full.gender == "female" != short.gender:
            if any(each.gender == "male" for _, each in others):
                return False
        elif word in full.surnames and not full.names[name]:
            men = (each for each in family if each.gender != "female" != full.gender)
            if any(each.names.total() > 2 * fullest for each in men) and not short.formal:
                return False
            rival = "mr" not in short.standings or any(e.gender == short.gender for e in family)
            spelt_out = sum(n for form, n in full.names.items() if form.titles == name.titles)
            if rival and name.titles and _OFTEN <= spelt_out < short.names[name] / 2:
                return False
    return True


def _named_speaker(spoken: Spoken) -> Mention | None:
    speakers = (tag.speaker for tag in spoken.tags if tag.speaker)
    return next((each for each in speakers if each.stage_name or each.paradigm == "i"), None)


def _answerers(who: Character) -> list[Mention]:
    """The named speakers, or "I", of the turns next to those that call it by name."""
    found = []
    for mention in who.mentions:
        for side in ("previous", "following") if mention.is_vocative else ():
            spoken = utterance(mention)
            for step in range(3):
                last, spoken = spoken, getattr(spoken, side)
                if (
                    not last
                    or not spoken
                    or max(last.start - spoken.end, spoken.start - last.end) > _PAUSE
                ):
                    break
                if step != 1 and (speaker := _named_speaker(spoken)):
                    found.append(speaker)
                    break
    return found


def _answerer(called: Character) -> Cluster | None:
    """Whoever answers to a name that is said to people's faces, and that the narrator avoids."""
    total = called.names.total()
    if total < 4 or len(called.says) > 0.05 * total or called.narrated > 0.45 * total:
        return None
    votes = Counter(mention.cluster for mention in _answerers(called))
    fitting = [
        (count if other.names else 2 * count, cluster)
        for cluster, count in votes.most_common(5)
        if called.gender_fits(other := character(cluster))
        and called.titles_fit(other)
        and _never_together(called, other)
        and (other.names or called.narrated <= 0.1 * total or 2 * count > max(votes.total(), 12))
    ]
    fitting.sort(key=lambda vote: -vote[0])
    if not fitting or fitting[0][0] < max(3, 0.05 * total):
        return None
    return None if len(fitting) > 1 and fitting[0][0] < 1.5 * fitting[1][0] else fitting[0][1]


def never_together(entity: Profile, other: Profile) -> bool:
    """They seldom share a sentence, take turns, or speak of each other, as two people would."""
    return _never_together(_in_text(entity), _in_text(other))


def likelier_reading(entity: Profile, other: Profile) -> bool:
    """The short name isn't better taken for someone else's: "Mr. Hale" for the elder brother of
    "Mr. John Hale", or a bare "Hale" for a man rather than for "Miss Hale"."""
    ours, theirs = _in_text(entity), _in_text(other)
    return _likelier(ours, theirs) and bool(theirs.full_names or _likelier(theirs, ours))


def rarely_narrated(entity: Profile, other: Profile) -> bool:
    """One of them is named mostly in speech, or their first names start alike: "Kit", "Kitty"."""
    both = _in_text(entity), _in_text(other)
    pairs = (sorted(pair, key=len) for pair in product(*(each.given_names for each in both)))
    alike = any(b.startswith(a) or (a[:3] == b[:3] and len(b) - len(a) > 1) for a, b in pairs)
    return alike or any(4 * each.narrated <= each.names.total() for each in both)


def _called_and_answering(entity: Profile) -> list[Cluster]:
    if not entity.mention:
        return []
    return [entity.mention.cluster, *filter(None, [_answerer(_in_text(entity))])]


@sharing(_called_and_answering)
def answers_to(entity: Profile, other: Profile) -> bool:
    """The other, who may be the narrator, answers when this name is called, and the narration
    seldom uses it."""
    assert other.mention is not None
    named_narrator = _in_text(other).names and "narrator" in other.mention.cluster.union("stance")
    return not named_narrator and _answerer(_in_text(entity)) is other.mention.cluster


ENTITY_MATCHERS: Functions = [never_together, likelier_reading, rarely_narrated, answers_to]
