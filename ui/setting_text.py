"""Rule settings, as the window and its exports word them."""

from __future__ import annotations

from simulator.fight.system import System
from simulator.schema import Data, Field, Kind, complete
from simulator.wording import plain, words


def changed_settings(system: System, settings: Data) -> Data:
    """Those that differ from their defaults."""
    now, usual = complete(system.settings, settings), complete(system.settings, {})
    return {key: value for key, value in settings.items() if now[key] != usual[key]}


def as_text(field: Field, value: object) -> str:
    """The value of a setting, with its unit."""
    if field.kind is Kind.BOOL:
        return "on" if value else "off"
    if isinstance(value, dict):
        return ": ".join(as_text(each, value[each.key]) for each in field.fields if value.get(each.key))
    if isinstance(value, list | tuple):
        return ("; " if field.kind is Kind.TABLES else ", ").join(as_text(field, each) for each in value)
    return f"{words(plain(value)) if field.kind is Kind.CHOICE else plain(value)} {field.unit}".strip()
