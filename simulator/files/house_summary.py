"""Each of a scene's house rules and list entries in a sentence, for the Rules tab and the GM's page."""

from __future__ import annotations

from simulator.fight.house_words import condition_sentence, effects_words, rule_sentence
from simulator.fight.system import System
from simulator.files.house_edits import shipped_entries
from simulator.files.house_lists import list_fields
from simulator.schema import Data, Field, Kind, complete
from simulator.wording import capitalised, plain

NOUNS = {
    "house_rules": "rule",
    "conditions": "condition",
    "stunts": "stunt",
    "criticals": "critical effect",
    "tactics": "tactic",
    "maneuvers": "Maneuver",
    "items": "item",
    "weapons": "weapon",
}
"""What one entry of each list is called."""


def entry_sentence(system: System, key: str, entry: Data) -> str:
    """What a clean entry of the list `key` does. For a built-in weapon, that is what the scene changes."""
    terms = system.house_terms
    if key == "house_rules":
        return rule_sentence(terms, entry)
    if key == "conditions":
        return capitalised(condition_sentence(terms, entry))
    fields = next(each.fields for each in list_fields(system) if each.key == key)
    base = shipped_entries(system.key, key).get(entry["name"].casefold(), {})
    if key == "weapons":
        given = [_fact(each, entry[each.key]) for each in fields[1:] if each.key in entry]
        return " · ".join(given) or "As built in"
    whole = complete(fields, base | entry)
    facts = [_fact(each, whole[each.key]) for each in fields[1:] if each.key != "then" and whole[each.key] is not False]
    effects = effects_words(terms, whole["then"], "item" if key == "items" else "blow")
    if effects == "nothing":
        return "It has no use of its own" if key == "items" else " · ".join([*facts, "no effect of its own"])
    return f"{' · '.join(facts)}: {effects}" if facts else capitalised(effects)


def _fact(field: Field, value: object) -> str:
    if field.kind is Kind.BOOL:
        return field.label if value else f"Not {field.label.lower()}"
    text = ", ".join(map(str, value)) or "none" if isinstance(value, list) else plain(value).replace("_", " ")
    return f"{field.label} {text} {field.unit}".strip()
