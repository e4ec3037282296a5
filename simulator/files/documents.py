"""A scene as plain data, checked key by key and brought to its one spelling."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from simulator import limits, rules
from simulator.errors import InputError
from simulator.fight.house_fields import LIST_KEYS
from simulator.fight.system import System
from simulator.files.annotations import clean_annotations
from simulator.files.embedding import clean_picture
from simulator.files.encounter_keys import NATURE, PART, SCENE_KEYS, clean_encounter
from simulator.files.house_lists import clean_lists, match_areas, with_lists
from simulator.files.lessons import clean_lessons
from simulator.files.map_table import clean_map
from simulator.files.plan_lines import clean_lines
from simulator.files.reading import check_format
from simulator.files.studies import clean_studies
from simulator.schema import Data, Field, Kind, complete
from simulator.validation import clean, clean_value, fold, join, keyed, match, shown

FORMAT = 2
HEAD = (
    Field("format", Kind.INT, "Format", FORMAT, low=1, high=1e9),
    Field("name", Kind.TEXT, "Name", "Untitled"),
    Field("description", Kind.TEXT, "What to look at", ""),
    Field("system", Kind.CHOICE, "Rule system", rules.SYSTEM_KEYS[0], choices=rules.SYSTEM_KEYS),
    Field("players", Kind.TEXT, "Players' side", "", "The side that you play when the scene opens."),
)
SEAT = (
    Field("name", Kind.TEXT, "Name", required=True),
    Field("side", Kind.TEXT, "Side", required=True),
    Field("at", Kind.INTS, "Position", low=-1e6, high=1e6, length=2, required=True),
    Field("size", Kind.INT, "Size", 1, "The cells that it covers along each side.", 1, 4),
    Field("hidden", Kind.BOOL, "Hidden from players", False),
)
LOOSE_SEAT = (
    SEAT[0],
    Field("side", Kind.TEXT, "Side"),
    Field("at", Kind.INTS, "Position", length=2),
    *SEAT[3:],
)
"""For a fighter that is on no map, as in a library."""
_TABLES = (
    "rules",
    "map",
    "fighters",
    "annotations",
    "lessons",
    "studies",
    *(field.key for field in SCENE_KEYS),
    *LIST_KEYS,
)


def check_version(document: Mapping[str, Any]) -> None:
    """Refuse a newer format, whatever else the document holds."""
    for key, value in document.items():
        if len(key) < 20 and fold(key) == "format":
            check_format(clean_value(HEAD[0], value, "format") or FORMAT, FORMAT)


def clean_document(document: Mapping[str, Any], map_is_clean: bool = False) -> Data:
    """A scene in its one spelling. Whether its fighters can stand and hold their gear is left to `build_scene`."""
    if isinstance(document, Mapping):
        check_version(document)
    given = keyed(document, [*(field.key for field in HEAD), *_TABLES], "")
    head = clean(HEAD, {key: value for key, value in given.items() if key not in _TABLES})
    result = {"format": FORMAT, **head, "system": complete(HEAD, head)["system"]}
    result |= clean_lists(result["system"], given)
    system = with_lists(result["system"], result)
    if changed := clean(system.settings, given.get("rules", {}), "rules"):
        result["rules"] = changed
    if "map" not in given:
        raise InputError("missing; a scene needs a [map] table with rows", "map")
    fighters = _fighters(system, given.get("fighters", []))
    result["map"] = given["map"] if map_is_clean else clean_map(given["map"])
    result["fighters"] = fighters
    result |= clean_encounter(given, fighters)
    match_areas(result)
    if annotations := clean_annotations(given.get("annotations")):
        result["annotations"] = annotations
    if lessons := clean_lessons(given.get("lessons")):
        result["lessons"] = lessons
    if result.get("players") and fighters:
        sides = dict.fromkeys(fighter["side"] for fighter in fighters)
        result["players"] = match(result["players"], sides, "side", "players")
    if studies := clean_studies(given.get("studies")):
        result["studies"] = studies
    return result


def clean_fighter(system: System, data: object, where: str, placed: bool = True) -> Data:
    """One fighter in its one spelling. Unless it is `placed`, as in a library, it needs no side or position."""
    fields = (SEAT if placed else LOOSE_SEAT) + PART + NATURE + system.sheet
    given = keyed(data, [field.key for field in fields] + ["plan", "picture"], where)
    plan, picture = given.pop("plan", None), given.pop("picture", None)
    result = clean(fields, given, where)
    if plan is not None:
        result["plan"] = _plan(system, plan, join(where, "plan"))
    if picture:
        result["picture"] = clean_picture(picture, join(where, "picture"))
    return result


def _plan(system: System, plan: object, where: str) -> str | list[Data]:
    if isinstance(plan, str):
        return match(plan, ("default", "basic", "expert"), "plan", where)
    return clean_lines(system, plan, where)


def fighter_path(number: int, data: object) -> str:
    """How a message names a fighter: by its name if it has one, or else by its place in the list."""
    name = (
        next((value for key, value in data.items() if key.lower() == "name"), "") if isinstance(data, Mapping) else ""
    )
    return f"fighters[{shown(name) if name and isinstance(name, str) else number}]"


def _fighters(system: System, data: object) -> list[Data]:
    if not isinstance(data, list):
        raise InputError("expected a list of tables; write [[fighters]] above each fighter", "fighters")
    if len(data) > limits.MAX_FIGHTERS:
        raise InputError(f"{len(data):,} fighters; the limit is {limits.MAX_FIGHTERS}", "fighters")
    fighters = [clean_fighter(system, each, fighter_path(n, each)) for n, each in enumerate(data, 1)]
    names: dict[str, int] = {}
    sides: dict[str, str] = {}
    for n, fighter in enumerate(fighters, 1):
        if (first := names.setdefault(fighter["name"].casefold(), n)) != n:
            cause = f"duplicate name: fighter {first} is called {shown(fighter['name'])} too"
            raise InputError(cause, f"fighters[{n}].name")
        fighter["side"] = sides.setdefault(fighter["side"].casefold(), fighter["side"])
    return fighters
