"""What is to be played, as plain data, and how fight number N of it begins. Workers and replays both start here."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, Final

import attrs

from simulator.analysis.scenes import variant, with_fighter
from simulator.fight import carrying, turns
from simulator.fight.actions import Action
from simulator.fight.fighter import Fighter
from simulator.fight.play import Note, PlayTable, StaleTape
from simulator.fight.scene import Scene
from simulator.fight.session import Moment, Session
from simulator.fight.state import Fight
from simulator.fight.tables import SampleTable, Table, fight_seed
from simulator.files.building import build_scene
from simulator.files.fight_states import load_fight_state
from simulator.files.plan_lines import EXPERT, Line, write_lines
from simulator.schema import Data

MAX_SEED: Final = 2**64
_LANE: Final = 100
"""The bit at which a lane's number goes into a seed: above all that `fight_seed` uses."""
Fit = tuple[tuple[Line, ...], ...]
"""For each fighter, the plan lines that follow its own. Empty, it adds none to anyone's."""


def with_lines(fighter: Data, lines: Sequence[Data]) -> Data:
    """A fighter with further lines at the end of its plan."""
    plan = [{"when": "always", "do": EXPERT.key}] if fighter.get("plan") == EXPERT.key else fighter.get("plan")
    return {**fighter, "plan": [*(plan if isinstance(plan, list) else ()), *lines]} if lines else fighter


def seed_of(seed: int, index: int, lane: int = 0, resting: bool = False) -> int:
    """The dice of one fight. Each lane (a further matchup, a later stage) and each rest has a stream of its own."""
    return fight_seed(seed, index) + ((2 * lane + resting) << _LANE)


@attrs.frozen(eq=False)
class Position:
    """A moment of a fight: the state between two steps, and the part of the next step that has been played."""

    state: Data
    action: tuple[Any, ...] = ()
    tape: tuple[Note, ...] = ()

    def settled(self, scene: Scene) -> Fight:
        """The state, as a fight of `scene`."""
        return load_fight_state(scene, self.state)

    def resume(self, scene: Scene, settled: Fight, seed: int) -> list[Moment]:
        """The state with new dice to come, and the end of the unfinished step, if there is one."""
        fight = settled.copy()
        fight.seed, fight.draws = seed, 0
        if not self.action:
            return [Moment(fight)]
        action, table = Action(*self.action), PlayTable(fight.copy(), scene.bot, self.tape)
        try:
            turns.perform(table.fight, table, action)
        except StaleTape:
            return [Moment(fight)]
        return [Moment(fight), Moment(table.fight, tuple(table.events), action, tuple(table.tape))]


@attrs.frozen(eq=False)
class Arm:
    """One scene of a batch, and the side whose wins are studied."""

    document: Data = attrs.field(repr=False)
    side: int
    rest: bool = False
    """In a gauntlet, the party rests before this stage."""
    fitted: Fit = attrs.field(default=(), repr=False)

    def scene(self) -> Scene:
        """The scene as it is played, with the fitted lines written into the fighters' plans."""
        fighters = list(self.document["fighters"])
        for id, lines in enumerate(self.fitted):
            fighters[id] = with_lines(fighters[id], write_lines(lines))
        return build_scene({**self.document, "fighters": fighters})


@attrs.frozen(eq=False)
class Batch:
    """Scenes whose fight number N is played on the same dice."""

    arms: tuple[Arm, ...]
    seed: int
    lane: int = 0
    detailed: bool = True
    """Fighters and rules are tallied too, not only outcomes."""
    position: Position | None = None
    """Where fights start, if not at the beginning."""
    party: tuple[str, ...] = ()
    """If given, the arms are stages that these fighters, named in lower case, go through for as long as they win."""
    moved: tuple[int, int] | None = None
    """A fighter, and another cell for it to start on. It spares a worker a new scene, with cold caches, per cell."""
    watched: int = 0
    """The fighters' habits are noted in the fights whose number is below this."""
    tries: tuple[tuple[Fit, int], ...] = attrs.field(default=(), repr=False)
    """If given, these are the fights, of the one arm: each a fit, and the number of the dice to play it on."""


Past = dict[str, tuple[Fight, Fighter]]
"""Each member of a party as its latest fight left it."""


def remember(past: Past, party: Sequence[str], fight: Fight) -> None:
    """Note how a stage left the party."""
    for fighter in fight.fighters:
        if (name := fighter.name.casefold()) in party:
            past[name] = fight, fighter


def carry_in(fight: Fight, past: Past, resting: Table | None) -> None:
    """Bring the party's wounds and wear to the start of a stage, and rest it if there is a table to do that on."""
    members = [fighter for fighter in fight.fighters if fighter.name.casefold() in past]
    for fighter in members:
        carrying.carry_over(fight, fighter, *past[fighter.name.casefold()])
    if resting is not None:
        for fighter in members:
            fight.rules.rest(fight, resting, fighter)


def replay(batch: Batch, arm: int, index: int) -> Session:
    """A session in which bots play the fight that was counted."""
    if batch.party:
        return _replay_stage(batch, arm, index)
    scene, seed = batch.arms[arm].scene(), seed_of(batch.seed, index, batch.lane)
    if batch.moved is not None:
        id, cell = batch.moved
        fighter = {**scene.document["fighters"][id], "at": list(scene.board.xy(cell))}
        scene = variant(scene, with_fighter(scene.document, id, fighter))
    session = Session(scene, seed)
    if batch.position is not None:
        session.moments = batch.position.resume(scene, batch.position.settled(scene), seed)
    return session


def _replay_stage(batch: Batch, last: int, index: int) -> Session:
    past: Past = {}
    for stage, arm in enumerate(batch.arms[: last + 1]):
        scene, seed = arm.scene(), seed_of(batch.seed, index, stage)
        fight = scene.start(seed_of(batch.seed, index, stage, resting=True))
        table = PlayTable(fight, scene.bot)
        carry_in(fight, past, table if arm.rest else None)
        fight.seed, fight.draws = seed, 0
        if stage < last:
            turns.play_out(fight, SampleTable(seed), scene.bot)
            remember(past, batch.party, fight)
    session = Session(scene, seed)
    session.moments = [Moment(fight, tuple(table.events))]
    return session
