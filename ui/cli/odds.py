"""The `odds` command. Its flags are whatever the registered systems declare."""

from __future__ import annotations

import inspect
from pathlib import Path
from typing import Annotated, Any

import typer

from simulator import rules
from simulator.errors import InputError
from simulator.fight.system import System
from simulator.files.reading import naming
from simulator.files.scenes import load_scene
from simulator.schema import Data, Field, Kind, complete
from simulator.validation import clean_value, shown
from simulator.wording import percent
from ui.cli.common import JsonOption, SceneArgument, find_fighter, print_json, print_table


def register(app: typer.Typer) -> None:
    """Add the command, with an option for each flag of any system."""
    declared: dict[str, dict[str, Field]] = {}
    for key in rules.SYSTEM_KEYS:
        for field in rules.system(key).odds_flags:
            declared.setdefault(field.key, {})[key] = field

    def command(**given: Any) -> None:
        """Give the exact result of one attack at a scene's start."""
        flags = {key: given.pop(f"flag_{key}") for key in declared}
        _odds(flags={key: value for key, value in flags.items() if value is not None and value is not False}, **given)

    parameters = [
        _parameter("path", SceneArgument),
        _parameter("attacker", Annotated[str, typer.Argument(metavar="ATTACKER", help="The fighter who attacks.")]),
        _parameter("target", Annotated[str, typer.Argument(metavar="TARGET", help="The fighter who is attacked.")]),
        *(_option(key, fields) for key, fields in declared.items()),
        _parameter("as_json", JsonOption, False),
    ]
    vars(command)["__signature__"] = inspect.Signature(parameters)
    command.__annotations__ = {each.name: each.annotation for each in parameters}
    app.command("odds")(command)


def _parameter(name: str, annotation: object, default: object = inspect.Parameter.empty) -> inspect.Parameter:
    return inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, default=default, annotation=annotation)


def _flag(key: str) -> str:
    return "--" + key.replace("_", "-")


def _option(key: str, by_system: dict[str, Field]) -> inspect.Parameter:
    text = " ".join(f"In {system}: {_meaning(field)}" for system, field in by_system.items())
    kinds = {field.kind for field in by_system.values()}
    if kinds == {Kind.BOOL}:
        return _parameter(f"flag_{key}", Annotated[bool, typer.Option(_flag(key), help=text)], False)
    option = typer.Option(_flag(key), help=text, metavar="N" if kinds <= {Kind.INT, Kind.NUMBER} else "NAME")
    return _parameter(f"flag_{key}", Annotated[str | None, option], None)


def _meaning(field: Field) -> str:
    choices = ", ".join(f"{each} (default)" if each == field.default else each for each in field.choices if each)
    return " ".join(
        f"{part.rstrip('.')}." for part in (choices, field.help or ("" if choices else field.label)) if part
    )


def _checked(system: System, given: Data) -> Data:
    fields = {field.key: field for field in system.odds_flags}
    flags = {}
    for key, value in given.items():
        if key not in fields:
            raise InputError(f"{system.key} has no such flag; it has {', '.join(map(_flag, fields))}", _flag(key))
        try:
            flags[key] = clean_value(fields[key], value, _flag(key))
        except InputError:
            if not fields[key].choices:
                raise
            cause = f"{system.key} has no {shown(value)}; choose from {', '.join(filter(None, fields[key].choices))}"
            raise InputError(cause, _flag(key)) from None
    return complete(system.odds_flags, flags)


def _odds(path: Path, attacker: str, target: str, flags: Data, as_json: bool) -> None:
    scene = load_scene(path)
    with naming(path):
        fight = scene.start()
        me = fight.fighters[find_fighter(scene, attacker, "ATTACKER")]
        foe = fight.fighters[find_fighter(scene, target, "TARGET")]
        result = scene.system.odds(fight, me, foe, _checked(scene.system, flags))
    if as_json:
        print_json(result)
    elif not result["legal"]:
        print(f"{me.name} cannot attack {foe.name} so: {result['reason']}")
    else:
        _show(result, me.name, foe.name)


def _show(result: Data, attacker: str, target: str) -> None:
    columns = {f"To {target}": result["target_damage"]}
    if set(result["attacker_damage"]) != {"0"}:
        columns[f"To {attacker}"] = result["attacker_damage"]
    amounts = sorted({amount for column in columns.values() for amount in column}, key=int)
    rows = [
        [amount, *(percent(column[amount], 2) if amount in column else "" for column in columns.values())]
        for amount in amounts
    ]
    rows.append(["Any", *(percent(1 - column.get("0", 0.0), 2) for column in columns.values())])
    rows.append(["Mean", *(f"{sum(int(n) * p for n, p in column.items()):.2f}" for column in columns.values())])
    print_table(("Damage", *columns), rows, f"{attacker} attacks {target}")
    for key, value in result.items():
        if isinstance(value, float):
            print(f"{key.replace('_', ' ').capitalize()}: {percent(value, 2)}")
