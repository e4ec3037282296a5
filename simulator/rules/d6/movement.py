"""Moving and running, and the attacks that interrupt a move."""

from __future__ import annotations

from simulator.board import EPSILON
from simulator.fight import moves, reach
from simulator.fight.display import Mark, listed
from simulator.fight.paths import path_cost
from simulator.fight.state import Fight
from simulator.fight.tables import Table
from simulator.rules.d6 import abilities, attacks, tactics, topics
from simulator.rules.d6.blows import Blow, hindrance
from simulator.rules.d6.checks import STANDING, worked
from simulator.rules.d6.conditions import ENSNARED, HELPLESS, ROOTED, SLOWED
from simulator.rules.d6.sheets import ENEMY_CLOSES, PERSONAL_SPACE_M
from simulator.rules.d6.state import NEVER, Combatant


class Interruption:
    """An enemy's chance to attack a mover that has taken `steps` steps of its path."""

    def __init__(self, steps: int, foe: Combatant, closing: bool) -> None:
        self.steps = steps
        self.foe = foe
        self.closing = closing
        """The last step came into its reach; otherwise the next one moves away from it."""


def speed(me: Combatant) -> float:
    """The metres of its move."""
    move = me.sheet.settings.move_m
    return min(move, PERSONAL_SPACE_M) if me.flags & SLOWED else move


def run_metres(me: Combatant) -> float:
    """The further metres that it can buy with its action."""
    return me.sheet.settings.move_m if me.actions and not me.flags & SLOWED else 0.0


def run(table: Table, me: Combatant) -> None:
    """Spend the action to double the move."""
    me.move_left += run_metres(me)
    me.spend_action()
    if table.logs:
        table.note(f"{me.name} runs, which takes the round's action.", me)


def pay(table: Table, me: Combatant, cost: float) -> None:
    """Take metres from its move, running if it must."""
    if cost > me.move_left + EPSILON:
        run(table, me)
    me.move_left = me.move_left - cost if cost < me.move_left else 0.0
    me.moved = True


def watchers(fight: Fight, me: Combatant) -> list[Combatant]:
    """The enemies who have attacked it this round or last and have an attack left, or who can meet its approach."""
    settings = me.sheet.settings
    braced = ENEMY_CLOSES in settings.triggers
    found = []
    for foe in fight.enemies[me.side]:
        assert isinstance(foe, Combatant)
        if (foe.actions and (foe.attacked_before or foe.attacked) and _engages(foe, me)) or (
            braced and _is_braced(fight, foe)
        ):
            found.append(foe)
    return found


def _engages(foe: Combatant, me: Combatant) -> bool:
    if me.id not in foe.attacked_before and me.id not in foe.attacked:
        return False
    return not foe.flags & HELPLESS and foe.id not in me.slipped and me.sheet.settings.cornered != "never"


def _is_braced(fight: Fight, foe: Combatant) -> bool:
    for ability in foe.sheet.abilities:
        if ability.trigger == ENEMY_CLOSES and abilities.is_ready(fight, foe, ability, foe.actions, foe.mp):
            return True
    return False


def _reaches(fight: Fight, foe: Combatant, me: Combatant, cell: int) -> bool:
    weapon = foe.grip.weapon
    return reach.between(fight, foe, foe.cell, weapon.guard_reach, weapon.mode, cell, me.size, me) != reach.NO


def _boxed_in(fight: Fight, me: Combatant, cell: int) -> bool:
    board = fight.board
    own = board.footprint(cell, me.size)
    free = 0
    for beside in {each for part in own for each in board.neighbours(part) if each not in own}:
        empty = fight.occupant.get(beside, me) is me and board.fits(beside, 1, fight.shut)
        if empty and reach.touches(fight, cell, me.size, beside):
            free += 1
    return free <= 2


def interruptions(fight: Fight, me: Combatant, path: tuple[int, ...]) -> list[Interruption]:
    """The attacks that a path would draw, in order. Each enemy has one chance of each kind."""
    found: list[Interruption] = []
    board = fight.board
    for foe in watchers(fight, me):
        cornering = foe.actions > 0 and _engages(foe, me)
        braced = _is_braced(fight, foe)
        cell = me.cell
        for steps, after in enumerate(path):
            if _reaches(fight, foe, me, cell):
                gap = board.gap(foe.cell, foe.size, cell, me.size)
                away = cornering and board.gap(foe.cell, foe.size, after, me.size) > gap + EPSILON
                if away and (me.sheet.settings.cornered == "engaged" or _boxed_in(fight, me, cell)):
                    found.append(Interruption(steps, foe, False))
                    cornering = False
            elif braced and fight.is_free(me, after) and _reaches(fight, foe, me, after):
                found.append(Interruption(steps + 1, foe, True))
                braced = False
            cell = after
    if len(found) > 1:
        turns = {who: place for place, who in enumerate(fight.order)}
        found.sort(key=lambda each: (each.steps, turns.get(each.foe.id, 0)))
    return found


def move(fight: Fight, table: Table, me: Combatant, path: tuple[int, ...]) -> None:
    """Take a legal path. An attack on the way is met on the last free cell, so that nobody is stopped on an ally."""
    watched = me.score_at != NEVER or me.parry_at != NEVER or ENEMY_CLOSES in me.sheet.settings.triggers
    stops = interruptions(fight, me, path) if watched else []
    if stops and path_cost(fight, me, path) > me.move_left + EPSILON:
        run(table, me)
    done = 0
    for stop in stops:
        halt = stop.steps
        while halt > done and not fight.is_free(me, path[halt - 1]):
            halt -= 1
        if halt > done:
            moves.walk(fight, table, me, path[done:halt])
            done = halt
        if stop.closing:
            attacks.react(fight, table, stop.foe, me, ENEMY_CLOSES)
        else:
            _opportunity(fight, table, stop.foe, me)
        if me.down or me.flags & ROOTED:
            break
    if done < len(path) and not (me.down or me.flags & ROOTED):
        moves.walk(fight, table, me, path[done:] if done else path)
    if me.grip.tactic == ENSNARED or (me.off >= 0 and me.sheet.weapons[me.off].tactic == ENSNARED):
        tactics.check_snares(fight, table)


def break_away_bonus(me: Combatant) -> int:
    """The bonus of its check to break away."""
    return me.sheet.deft + me.sheet.skill("reflexes") - hindrance(me)


def break_away_chance(me: Combatant, target: int) -> float:
    """The chance that it breaks away; a `target` of 0 grants no check."""
    return me.sheet.settings.checks.chance(0, break_away_bonus(me) - target, STANDING) if target else 0.0


def _opportunity(fight: Fight, table: Table, foe: Combatant, me: Combatant) -> None:
    if foe.down or not foe.actions or foe.flags & HELPLESS:
        return
    me.slipped = (*me.slipped, foe.id)
    blow = Blow(foe, me, foe.grip)
    if not table.choose(fight, foe, topics.OPPORTUNITY, blow):
        if table.logs:
            table.note(f"{foe.name} lets {me.name} go.", foe)
        return
    target = table.choose(fight, me, topics.BREAK_AWAY, blow, True)
    if target:
        total = me.sheet.settings.checks.roll(table, 0, break_away_bonus(me), me.id, "Reflexes check to break away")
        if table.logs:
            text = f"{me.name} {'breaks' if total >= target else 'fails to break'} away from {foe.name}"
            table.note(f"{text}: Reflexes {worked(table, total)} against {target}.", me, kind="roll")
        if total >= target:
            table.count("break_aways")
            return
    foe.spend_action()
    table.count("opportunity_attacks")
    if table.logs:
        table.note(f"{foe.name} spends the round's action on an attack of opportunity.", foe, True)
    attacks.strike(fight, table, blow)


def path_marks(fight: Fight, me: Combatant, path: tuple[int, ...]) -> list[Mark]:
    """A mark on each step that would draw an attack."""
    names: dict[int, list[str]] = {}
    for stop in interruptions(fight, me, path):
        names.setdefault(path[stop.steps - 1 if stop.closing else stop.steps], []).append(stop.foe.name)
    return [
        Mark("provoke", cell, f"Provokes {listed(who)}", note=f"This step lets {listed(who)} attack")
        for cell, who in names.items()
    ]
