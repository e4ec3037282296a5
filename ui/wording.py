"""Keys, values and rule settings, as the window and its exports word them."""

from __future__ import annotations

from simulator.fight.system import System
from simulator.schema import Data, Field, Kind, complete

_INITIALS = ("hp", "mp", "str", "agl", "con")


def words(name: str) -> str:
    """A key or a catalogue name as a label."""
    text = " ".join(word.upper() if word in _INITIALS else word for word in name.replace("_", " ").split(" "))
    return text[:1].upper() + text[1:]


def plain(value: object) -> str:
    """A number or text as it is typed."""
    return "" if value is None else f"{value:.10g}" if isinstance(value, float) else str(value)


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
