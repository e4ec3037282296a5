"""Saved fights: a scene and every moment of a fight on it, as JSON. The format is in docs/files.md."""

from __future__ import annotations

import json
import re
import zlib
from pathlib import Path

import attrs

from simulator import limits
from simulator.errors import IllegalAction, InputError
from simulator.fight import menu
from simulator.fight.actions import Action
from simulator.fight.display import Event
from simulator.fight.play import CHOSEN, DRAWN, TYPED, WAIVED, Note
from simulator.fight.saves import Holds, Saved
from simulator.fight.scene import Scene
from simulator.fight.session import CHOICE, DICE, Moment, Session
from simulator.fight.state import Fight
from simulator.files import fight_format_1
from simulator.files.building import build_scene
from simulator.files.fight_states import (
    blaming,
    changes,
    dump_fields,
    dump_fight_state,
    like,
    load_fields,
    load_fight_state,
    rows,
    table,
    within,
)
from simulator.files.json_reading import parse_json
from simulator.files.opening import FIGHT_MARK, FileKind
from simulator.files.reading import NewerFormat, check_format, naming, read_text, refuse_newer
from simulator.files.writing import check_target, write_atomically
from simulator.schema import Data
from simulator.validation import inside, shown

__all__ = ["FORMAT", "SUFFIX", "dump_fight_state", "load_fight", "load_fight_state", "save_fight"]

FORMAT = 2
SUFFIX = ".fight.json"
_MANY_ROWS = re.compile(rf'"rows":\s*\[(?:\s*"[^"]*",){{{4 * limits.MAX_MAP_SIDE}}}')
_ACTION = (
    Saved("kind", "kind", Holds.TEXT),
    Saved("target", "target", Holds.FIGHTER),
    Saved("others", "others", Holds.FIGHTERS),
    Saved("cell", "cell", Holds.CELL),
    Saved("path", "path", Holds.CELLS),
    Saved("hand", "hand", Holds.TEXT),
    Saved("item", "item", Holds.NUMBER),
    Saved("option", "option", Holds.TEXT),
    Saved("amount", "amount", Holds.NUMBER),
    Saved("text", "text", Holds.TEXT),
)
_EVENT = (
    Saved("kind", "kind", Holds.TEXT),
    Saved("text", "text", Holds.TEXT),
    Saved("who", "who", Holds.FIGHTER),
    Saved("target", "target", Holds.FIGHTER),
    Saved("cells", "cells", Holds.CELLS),
    Saved("amount", "amount", Holds.NUMBER),
    Saved("notable", "notable", Holds.FLAG),
    Saved("gist", "gist", Holds.TEXT),
    Saved("upkeep", "upkeep", Holds.FLAG),
    Saved("overlay", "overlay", Holds.TEXT),
)
_NO_ACTION, _NO_EVENT = dump_fields(_ACTION, Action("")), dump_fields(_EVENT, Event("", ""))
"""What is left out of the file."""


def save_fight(session: Session, path: Path | str) -> None:
    """Write a fight atomically, with the moments after the one on show too."""
    moments, earlier = [], None
    for moment in session.moments:
        moments.append(_dump_moment(moment, earlier))
        earlier = moment.fight
    head = {
        "format": FORMAT,
        "kind": FIGHT_MARK,
        "humans": sorted(session.humans),
        "typed": session.typed,
        "typed_players_only": session.typed_players_only,
        "index": session.index,
        "checksum": _checksum(moments),
    }
    lines = ",\n".join(map(_json, moments))
    content = f'{_json(head)[:-1]},\n"scene":{_json(session.scene.document)},\n"moments":[\n{lines}\n]}}\n'.encode()
    if len(content) > limits.MAX_FILE_BYTES:
        cause = f"the fight would be larger than the limit of {limits.MAX_FILE_BYTES // 10**6} MB"
        raise InputError(cause, file=str(path))
    refuse_newer(Path(path), FORMAT)
    check_target(Path(path), FileKind.FIGHT)
    write_atomically(Path(path), content)


def _json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))


def _checksum(moments: object) -> int:
    return zlib.crc32(json.dumps(moments, sort_keys=True).encode())


def _dump_moment(moment: Moment, earlier: Fight | None) -> Data:
    data = {
        "action": moment.action and changes(dump_fields(_ACTION, moment.action), _NO_ACTION),
        "tape": moment.tape,
        "events": [changes(dump_fields(_EVENT, event), _NO_EVENT) for event in moment.events],
        "paused": moment.paused,
        "human": moment.human,
        "state": dump_fight_state(moment.fight, earlier),
    }
    return {key: value for key, value in data.items() if value}


def load_fight(path: Path | str) -> Session:
    """Read a saved fight, on the moment that was on show, or raise `InputError`."""
    with naming(path):
        notices: list[str] = []
        text = read_text(Path(path), warnings=notices)
        refuse_newer(Path(path), FORMAT)
        _check_counts(text)
        data = parse_json(text)
        version = like(0, data.get("format", 1), "format")
        check_format(version, FORMAT)
        if data.get("kind") != FIGHT_MARK:
            raise InputError("is neither a saved fight nor a map that Melee Lab can import")
        scene = _scene(data.get("scene"))
        scene = attrs.evolve(scene, warnings=(*notices, *scene.warnings))
        listed = data.get("moments")
        if not isinstance(listed, list) or not listed:
            raise InputError("expected a list with at least the start of the fight", "moments")
        moments: list[Moment] = []
        current = fight_format_1.migrate(listed, scene.system.saves.format_1) if version < 2 else listed
        for number, each in enumerate(current, 1):
            with inside(f"moments[{number}]"):
                moments.append(_load_moment(scene, table(each, ""), moments[-1].fight if moments else None))
        humans, index = (
            like((), data.get("humans", ()), "humans"),
            like(0, data.get("index", len(moments) - 1), "index"),
        )
        within(humans, 0, len(scene.entries) - 1, "humans")
        within(index, 0, len(moments) - 1, "index")
        session = Session(scene, humans=humans, start=moments[0].fight)
        session.moments, session.index = moments, index
        session.typed = like(False, data.get("typed", False), "typed")
        session.typed_players_only = like(False, data.get("typed_players_only", False), "typed_players_only")
        if data.get("checksum") != _checksum(listed):
            _try_out(session)
    return session


def _check_counts(text: str) -> None:
    """Refuse an oversized scene before it is parsed. Little else in the file has these keys."""
    if _MANY_ROWS.search(text, 0, 1 << 20):
        raise InputError(f"more than the limit of {limits.MAX_MAP_SIDE}×{limits.MAX_MAP_SIDE} cells", "scene.map.rows")
    if text.count('"from":') > limits.MAX_SEGMENTS:
        raise InputError(f"more than the limit of {limits.MAX_SEGMENTS:,} segments", "scene.map.segments")
    if text.count('"side":') > 4 * limits.MAX_FIGHTERS:
        raise InputError(f"more than the limit of {limits.MAX_FIGHTERS} fighters", "scene.fighters")


def _scene(data: object) -> Scene:
    try:
        return build_scene(table(data, ""))
    except InputError as error:
        kind = NewerFormat if isinstance(error, NewerFormat) else InputError
        raise kind(error.cause, f"scene.{error.field}".rstrip(".")) from None


def _load_moment(scene: Scene, data: Data, earlier: Fight | None) -> Moment:
    action = None
    if "action" in data:
        action = Action(**load_fields(scene, _ACTION, _NO_ACTION | table(data["action"], "action"), "action"))
    events = tuple(
        Event(**load_fields(scene, _EVENT, _NO_EVENT | each, "events"))
        for each in rows(data.get("events", []), "events")
    )
    paused = data.get("paused", "")
    if paused not in ("", CHOICE, DICE) or (paused and (action is None or earlier is None)):
        raise InputError(f"this moment cannot wait for {shown(paused)}", "paused")
    with inside("state"):
        fight = load_fight_state(scene, data.get("state", {}), earlier)
    return Moment(
        fight, events, action, _tape(data.get("tape", ())), paused, like(False, data.get("human", False), "human")
    )


def _tape(data: object) -> tuple[Note, ...]:
    tape: tuple[Note, ...] = like((), data, "tape")
    for note in tape:
        last = str if isinstance(note, tuple) and note[:1] == (CHOSEN,) else int
        shaped = isinstance(note, tuple) and tuple(map(type, note)) == (str, str, last)
        if not shaped or note[0] not in (DRAWN, TYPED, CHOSEN, WAIVED):
            raise InputError("expected a list of dice and answers", "tape")
    return tape


def _try_out(session: Session) -> None:
    """The moments were changed after they were saved: see that each can be shown and played on from."""
    rules, shown_before = session.scene.rules, set[int]()
    for place, moment in enumerate(session.moments):
        fight, where = moment.fight, f"moments[{place + 1}].state"
        if not moment.paused and len(fight.occupant) != sum(each.size**2 for each in fight.fighters if each.in_fight):
            raise InputError("two fighters stand on one cell", where)
        trial = Session(session.scene, start=fight)
        trial.moments, trial.index = session.moments[: place + 1], place
        with blaming(where):
            for fighter in fight.fighters:
                if id(fighter) not in shown_before:
                    shown_before.add(id(fighter))
                    rules.status(fight, fighter)
            if place == session.index and not moment.paused and fight.actor >= 0:
                menu.offers(fight)
            try:
                trial.step()
            except IllegalAction as error:
                raise ValueError from error
