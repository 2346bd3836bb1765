"""Word lists that hold every form of a verb."""


def verbs(text: str) -> frozenset[str]:
    """These verbs with their regular endings, and some that no text has. List irregular forms."""
    found = set()
    for verb in text.split():
        stems = verb, verb.removesuffix("e"), verb + verb[-1], verb.removesuffix("y") + "i"
        found |= {verb, verb + "s", *(s + end for s in stems for end in ("es", "ed", "ing"))}
    return frozenset(found)
