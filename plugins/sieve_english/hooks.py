"""The English rules, as a plugin."""

from sieve.plugin import Functions, Naming, Wording, hookimpl
from sieve_english import (
    agreement,
    cast,
    chapters,
    characters,
    collection,
    constraints,
    cues,
    discourse,
    entities,
    features,
    forms,
    heads,
    names,
    namesakes,
    naming,
    narrator,
    phrasing,
    placeholders,
    rewriting,
    scene_cues,
    speakers,
    strings,
    syntax,
    utterances,
)


@hookimpl
def sieve_attributes() -> Functions:
    modules = forms, agreement, strings, names, namesakes, syntax, speakers, narrator, constraints
    return [
        attribute
        for module in (*modules, entities, chapters, characters)
        for attribute in module.ATTRIBUTES
    ]


@hookimpl
def sieve_matchers() -> Functions:
    modules = strings, names, agreement, syntax, speakers, discourse
    return [matcher for module in modules for matcher in module.MATCHERS]


@hookimpl
def sieve_constraints() -> Functions:
    return [
        *constraints.CONSTRAINTS,
        speakers.one_person_a_voice,
        narrator.unnamed_narrator,
        characters.distinct_characters,
    ]


@hookimpl
def sieve_selectors() -> Functions:
    return [discourse.most_salient]


@hookimpl
def sieve_head_finders() -> Functions:
    return [heads.before_preposition, heads.dependency, heads.tree_rules]


@hookimpl
def sieve_features() -> Functions:
    return features.FEATURES


@hookimpl
def sieve_rewriters() -> Functions:
    return [rewriting.names, rewriting.annotations, placeholders.placeholders]


@hookimpl
def sieve_entity_matchers() -> Functions:
    return [*entities.ENTITY_MATCHERS, *cast.ENTITY_MATCHERS, *collection.ENTITY_MATCHERS]


@hookimpl
def sieve_cues() -> Functions:
    return [*cues.CUES, *scene_cues.CUES]


@hookimpl
def sieve_outliners() -> Functions:
    return [utterances.outline]


@hookimpl
def sieve_namings() -> list[Naming]:
    return [naming.NAMING]


@hookimpl
def sieve_wordings() -> list[Wording]:
    return [phrasing.WORDING]
