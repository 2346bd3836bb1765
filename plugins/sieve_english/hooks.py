"""The English rules, as a plugin."""

from sieve.plugin import Functions, Naming, Wording, hookimpl
from sieve_english import (
    agents,
    agreement,
    cast,
    chapters,
    characters,
    clauses,
    collection,
    constraints,
    cues,
    descriptions,
    discourse,
    entities,
    features,
    forms,
    heads,
    idioms,
    names,
    namesakes,
    naming,
    narrator,
    phrasing,
    placeholders,
    questions,
    relations,
    rewriting,
    salience,
    scene_cues,
    short_forms,
    speakers,
    strings,
    syntax,
    utterances,
)


@hookimpl
def sieve_attributes() -> Functions:
    modules = [forms, agreement, strings, names, namesakes, syntax, speakers, narrator, constraints]
    modules += [entities, chapters, characters, relations, agents, descriptions, idioms]
    return [attribute for module in modules for attribute in module.ATTRIBUTES]


@hookimpl
def sieve_matchers() -> Functions:
    modules = strings, names, agreement, syntax, speakers, discourse, clauses, descriptions, agents
    return [matcher for module in (*modules, questions, short_forms) for matcher in module.MATCHERS]


@hookimpl
def sieve_constraints() -> Functions:
    return [
        *constraints.CONSTRAINTS,
        *agents.CONSTRAINTS,
        speakers.one_person_a_voice,
        narrator.unnamed_narrator,
        characters.distinct_characters,
    ]


@hookimpl
def sieve_selectors() -> Functions:
    return salience.SELECTORS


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
