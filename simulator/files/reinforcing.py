"""Adding a fighter to a fight that is under way."""

from __future__ import annotations

import copy

import attrs

from simulator.errors import IllegalAction
from simulator.fight.actions import GM_ENTER, Action
from simulator.fight.session import Session
from simulator.fight.state import Fight
from simulator.files.building import build_scene
from simulator.files.documents import clean_fighter
from simulator.files.encounter_keys import PART_KEYS
from simulator.files.fight_states import dump_fight_state, load_fight_state
from simulator.files.placing import add_fighters
from simulator.schema import Data, without


def with_fighter_added(session: Session, sheet: Data, side: str, cell: int) -> Session:
    """A session that goes on from the moment on show, with the GM bringing a new fighter in on `cell`.

    Its scene has the newcomer as its last fighter, in reserve, and so absent from every earlier moment. A refusal
    raises `IllegalAction`, and a bad sheet `InputError`. `session` is left as it was.
    """
    old = session.scene
    if not 0 <= cell < old.board.width * old.board.height:
        raise IllegalAction("That is off the map")
    fighter = clean_fighter(old.system, without(sheet, *PART_KEYS), "", placed=False) | {"reserve": True}
    scene = build_scene(
        add_fighters(old.document, old.board, [fighter], side, cell, unsafe=old.encounter.pit_cells), old.board
    )
    result = copy.copy(session)
    result.scene, result.moments = scene, []
    before: Fight | None = None
    for moment in session.moments[: session.index + 1]:
        earlier = result.moments[-1].fight if result.moments else None
        fight = load_fight_state(scene, dump_fight_state(moment.fight, before), earlier)
        result.moments.append(attrs.evolve(moment, fight=fight))
        before = moment.fight
    allies = [id for id, entry in enumerate(old.entries) if entry.side == scene.entries[-1].side]
    if allies and session.humans.issuperset(allies):
        result.humans = session.humans | {len(old.entries)}
    result.act(Action(GM_ENTER, target=len(old.entries), cell=cell))
    return result
