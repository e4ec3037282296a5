"""How bots get about. Each function gives a legal move or door action, or None if that would not help.

`stride` is how far the fighter can go and still attack; `farthest` is how far it will go when no attack is in range.
"""

from __future__ import annotations

from typing import Final

from simulator.board import DOOR_COST_M, EPSILON, LOW, Line
from simulator.bots.plans import by_luck, nearest
from simulator.fight import moves
from simulator.fight.actions import DOOR, Action, move_along
from simulator.fight.paths import FAR, Goal, Search, Walk, blocked, step_to
from simulator.fight.reach import MISSILE, NO, PAST, between, threats_at, touches
from simulator.fight.state import Fight, Fighter

_STRIKES: Final = 0
_TOO_FAR: Final = 1
_BARRED: Final = 2
_SIDESTEP_M: Final = 6.0
_DETOUR_M: Final = 24.0
"""How far out of its way a bot looks for a path round a crowd, before it tries the whole map."""


class _Toward(Goal):
    """A goal within `reach` of a box of cells."""

    def __init__(self, fight: Fight, me: Fighter, box: tuple[int, int, int, int], reach: float) -> None:
        self.fight = fight
        self.me = me
        self.reach = reach
        self.left, self.top = box[0] - me.size + 1, box[1] - me.size + 1
        self.right, self.bottom = box[2], box[3]
        # An alternating path can be one diagonal cheaper than the ruler says.
        self.slack = reach + (fight.board.cell_m if fight.board.diagonal == "alternating" else 0.0)

    def estimate(self, cell: int) -> float:
        board = self.fight.board
        x, y = board.xs[cell], board.ys[cell]
        dx = self.left - x if x < self.left else x - self.right if x > self.right else 0
        dy = self.top - y if y < self.top else y - self.bottom if y > self.bottom else 0
        left = board.span(dx, dy) - self.slack
        return left if left > 0 else 0.0

    def pull(self, cell: int) -> int:
        dx = 2 * self.fight.board.xs[cell] - self.left - self.right
        dy = 2 * self.fight.board.ys[cell] - self.top - self.bottom
        return dx * dx + dy * dy


def _box(fight: Fight, fighters: list[Fighter]) -> tuple[int, int, int, int]:
    xs, ys = fight.board.xs, fight.board.ys
    left, top, right, bottom = 1 << 20, 1 << 20, 0, 0
    for other in fighters:
        x, y = xs[other.cell], ys[other.cell]
        left, top = min(left, x), min(top, y)
        right, bottom = max(right, x + other.size - 1), max(bottom, y + other.size - 1)
    return left, top, right, bottom


class _Strike(_Toward):
    """A cell from which one of `foes` can be struck, if need be after opening a door."""

    def __init__(self, fight: Fight, me: Fighter, foes: list[Fighter], reach: float, mode: int, ties: bool) -> None:
        super().__init__(fight, me, _box(fight, foes), reach)
        self.foes = foes
        self.mode = mode
        self.ties = ties
        self.least = FAR
        self.posts: dict[int, int] = {}
        """For each of the nearest foes, by id, the cell to strike it from."""

    def met(self, cell: int, cost: float) -> bool:
        ahead = self.estimate(cell)
        if cost + ahead > self.least + EPSILON:
            return True
        if ahead > EPSILON:
            return False
        for foe in self.foes:
            if foe.id not in self.posts and (
                between(self.fight, self.me, cell, self.reach, self.mode, foe.cell, foe.size, foe) != NO
                or door_between(self.fight, self.me, cell, foe, self.reach) >= 0
            ):
                self.posts[foe.id] = cell
                self.least = cost
        return bool(self.posts) and (not self.ties or len(self.posts) == len(self.foes))


class _Beside(_Toward):
    """A cell on or adjacent to a footprint."""

    def __init__(self, fight: Fight, me: Fighter, cell: int, size: int) -> None:
        x, y = fight.board.xy(cell)
        super().__init__(fight, me, (x, y, x + size - 1, y + size - 1), fight.board.span(1, 1))
        self.cell = cell
        self.size = size

    def met(self, cell: int, cost: float) -> bool:
        return self.estimate(cell) <= EPSILON and touches(self.fight, cell, self.me.size, self.cell, self.size)


def door_between(fight: Fight, me: Fighter, cell: int, foe: Fighter, reach: float) -> int:
    """A shut door beside `cell` that is all that parts `me` there from `foe`; -1 if there is none."""
    board = fight.board
    if fight.shut and board.gap(cell, me.size, foe.cell, foe.size) <= reach + EPSILON:
        for own in board.footprint(cell, me.size):
            for door in board.doors_near(own):
                for other in board.footprint(foe.cell, foe.size) if fight.shut >> door & 1 else ():
                    if (
                        board.distance(own, other) <= reach + EPSILON
                        and board.line(own, other, fight.shut).obstacle
                        and not board.line(own, other, fight.shut ^ 1 << door).obstacle
                    ):
                        return door
    return -1


def follow(fight: Fight, me: Fighter, path: tuple[int, ...], budget: float) -> Action | None:
    """As much of `path` as `budget` pays for and ends on a free cell; failing that, open the door in its way."""
    steps = Walk(fight, me).along(path, budget)
    while steps and not fight.is_free(me, path[steps - 1]):
        steps -= 1
    if steps:
        return move_along(path[:steps])
    step = step_to(fight.board, me.cell, me.size, path[0]) if path and fight.shut else None
    if step is not None and step.doors & fight.shut and budget > DOOR_COST_M - EPSILON:
        for door in moves.doors_beside(fight, me):
            if (step.doors & fight.shut) >> door & 1:
                return Action(DOOR, item=door)
    return None


def _searched(fight: Fight, me: Fighter, goal: _Strike, limit: float, farthest: float) -> Action | None:
    search = Search(fight, me, limit, goal)
    if not goal.posts:
        return None
    foe = by_luck(fight, [foe for foe in goal.foes if foe.id in goal.posts])
    post = goal.posts[foe.id]
    if post != me.cell:
        return follow(fight, me, search.path(post), farthest)
    door = door_between(fight, me, me.cell, foe, goal.reach)
    return Action(DOOR, item=door) if door >= 0 and farthest > DOOR_COST_M - EPSILON else None


def hunt(fight: Fight, me: Fighter, reach: float, mode: int, farthest: float) -> Action | None:
    """Close on the nearest enemy by path, as the `basic` plan does; where a crowd bars the way, queue behind it."""
    if farthest < fight.board.cell_m - EPSILON:
        return None
    foes = [foe for foe in fight.foes(me) if _could_meet(fight, me, foe, reach, mode)]
    if not foes:
        return None
    goal = _Strike(fight, me, foes, reach, mode, True)
    action = _searched(fight, me, goal, FAR / 2, farthest)
    if goal.posts:
        return action
    return advance(fight, me, nearest(fight, me, foes), reach, mode, farthest)


def _could_meet(fight: Fight, me: Fighter, foe: Fighter, reach: float, mode: int) -> bool:
    return fight.board.can_meet(me.cell, me.size, foe.cell, foe.size, reach, mode > 0)


def _guided(fight: Fight, me: Fighter, foe: Fighter, reach: float, mode: int, farthest: float) -> tuple[list[int], int]:
    """Follow the signposts to `foe`. Gives the path, and whether it STRIKES, is TOO_FAR or is BARRED."""
    rules, occupant, size = fight.rules, fight.occupant, me.size
    guides = rules.guides
    guide, links, offsets = guides.toward(me.cell, size, foe.cell), guides.links[size], guides.offsets
    posts = rules.zones.of(foe.cell, reach) if size == 1 and foe.size == 1 and reach <= rules.zones.longest else None
    half = 4 if fight.luck & 1 else 0
    path: list[int] = []
    cell, left, odd = me.cell, farthest + EPSILON, me.odd
    while True:
        step = (links[cell] or guides.link(cell, size)).get(cell + offsets[guide[cell] >> half & 15])
        if step is None:
            return path, _TOO_FAR if path else _BARRED
        cell = step.to
        path.append(cell)
        left -= step.odd_cost if odd else step.cost
        if step.diagonal:
            odd = not odd
        if step.doors:
            left -= DOOR_COST_M * (step.doors & fight.shut).bit_count()
        if cell in occupant or size > 1:
            if blocked(occupant, me.side, step):
                return path, _BARRED
            if left >= 0 and not fight.is_free(me, cell):
                continue
        if left < 0:
            return path, _TOO_FAR
        if (posts is None or cell in posts) and between(fight, me, cell, reach, mode, foe.cell, foe.size, foe):
            return path, _STRIKES


def _beeline(fight: Fight, me: Fighter, goal: int, budget: float) -> tuple[int, ...]:
    """A path to `goal` that heads straight for it and sidesteps what is in the way; empty if that finds none."""
    guides, occupant, size, board = fight.rules.guides, fight.occupant, me.size, fight.board
    links, xs, ys, width = guides.links[size], board.xs, board.ys, board.width
    path: list[int] = []
    cell, left, odd = me.cell, budget + EPSILON, me.odd
    while cell != goal:
        exits = links[cell] or guides.link(cell, size)
        dx, dy = xs[goal] - xs[cell], ys[goal] - ys[cell]
        across, along = (1 if dx > 0 else -1 if dx else 0), (width if dy > 0 else -width if dy else 0)
        step = exits.get(cell + across + along)
        if step is None or step.doors or ((step.to in occupant or size > 1) and blocked(occupant, me.side, step)):
            turn = 1 if fight.luck & 1 else -1
            if not dx:
                sidesteps = (along + turn, along - turn)
            elif not dy:
                sidesteps = (across + width * turn, across - width * turn)
            else:
                sidesteps = (across, along) if 2 * dx * dx + turn > 2 * dy * dy else (along, across)
            step = exits.get(cell + sidesteps[0])
            if step is None or step.doors or blocked(occupant, me.side, step):
                step = exits.get(cell + sidesteps[1])
            if step is None or step.doors or blocked(occupant, me.side, step) or step.to in path:
                return ()
        left -= step.odd_cost if odd else step.cost
        if left < 0:
            return ()
        if step.diagonal:
            odd = not odd
        cell = step.to
        path.append(cell)
    return tuple(path)


def _post(fight: Fight, me: Fighter, foe: Fighter, reach: float, mode: int) -> int:
    """The empty cell nearest to `me` that strikes `foe`, or -1. Both are of size 1."""
    board, occupant = fight.board, fight.occupant
    xs, ys = board.xs, board.ys
    x, y, flip = xs[me.cell], ys[me.cell], fight.luck & 1
    best, least = -1, 1 << 30
    zone = fight.rules.zones.of(foe.cell, reach)
    for cell in zone:
        if cell not in occupant:
            dx, dy = xs[cell] - x, ys[cell] - y
            apart = dx * dx + dy * dy
            if apart < least + flip and board.terrain[cell] < LOW:
                line = zone[cell]
                if not (line.cells or line.obstacle or line.doors) or between(
                    fight, me, cell, reach, mode, foe.cell, 1, foe
                ):
                    best, least = cell, apart
    return best


def _round_the_crowd(
    fight: Fight, me: Fighter, foe: Fighter, reach: float, mode: int, stride: float, farthest: float
) -> Action | None:
    """A way to strike `foe`, or else the next nearest enemies, when the straight way is taken."""
    foes = fight.enemies[me.side]
    open_to, way = None, None
    for _ in range(3):
        if me.size > 1 or foe.size > 1 or reach > fight.rules.zones.longest:
            open_to = open_to or foe
            break
        post = _post(fight, me, foe, reach, mode)
        if post >= 0:
            open_to = open_to or foe
            path = _beeline(fight, me, post, farthest + _SIDESTEP_M)
            if path:
                if Walk(fight, me).along(path, stride or farthest) == len(path):
                    return move_along(path)
                way = way or path
        if len(foes) == 1:
            break
        foes = foes.copy()
        foes.remove(foe)
        foe = nearest(fight, me, foes)
    action = None if way is None else follow(fight, me, way, farthest)
    if action is not None or (open_to is None and not fight.shut):
        return action
    foe = open_to or foe
    limit = fight.board.distance(me.cell, foe.cell) + _DETOUR_M
    return _searched(fight, me, _Strike(fight, me, [foe], reach, mode, False), limit, farthest)


def close_in(
    fight: Fight, me: Fighter, foe: Fighter, reach: float, mode: int, stride: float, farthest: float
) -> Action | None:
    """Go to where `foe`, which is not yet in reach, can be struck, stopping as far from it as the weapon allows.

    If others crowd it, go round them or for another enemy; if it cannot be got at, for whoever can.
    """
    if farthest < fight.board.cell_m - EPSILON:
        return None
    path, result = _guided(fight, me, foe, reach, mode, farthest)
    if result == _STRIKES:
        return move_along(tuple(path))
    if result == _BARRED:
        if not path:
            return hunt(fight, me, reach, mode, farthest)
        action = _round_the_crowd(fight, me, foe, reach, mode, stride, farthest)
        if action is not None:
            return action
    steps = len(path) - 1
    while steps and (me.size > 1 or path[steps - 1] in fight.occupant) and not fight.is_free(me, path[steps - 1]):
        steps -= 1
    action = move_along(tuple(path[:steps])) if steps else follow(fight, me, tuple(path), farthest)
    if action is None and not me.moved and (fight.round + me.id) % 2:
        return hunt(fight, me, reach, mode, farthest)
    return action


def go_beside(fight: Fight, me: Fighter, cell: int, size: int, limit: float, budget: float) -> Action | None:
    """Head for a cell on or adjacent to a footprint, such as a dropped weapon, if a path of `limit` leads there."""
    if size == 1 and me.size == 1:
        path = _beeline(fight, me, cell, limit)
        if len(path) > 1 and path[-2] not in fight.occupant:
            return follow(fight, me, path[:-1], budget)
    search = Search(fight, me, limit, _Beside(fight, me, cell, size))
    return follow(fight, me, search.path(search.found), budget) if search.found >= 0 else None


def keep_off(fight: Fight, me: Fighter, foe: Fighter, reach: float, mode: int, stride: float) -> Action | None:
    """Step back to a cell that still strikes `foe` and that fewer enemies reach, behind an ally if there is one."""
    board, rules, occupant = fight.board, fight.rules, fight.occupant
    if stride < board.cell_m - EPSILON:
        return None
    now = _threatened(fight, me)
    if now == 0:
        return None
    dangers = _dangers(fight, me, 4.0)
    small = me.size == 1 and foe.size == 1 and reach <= rules.zones.longest
    posts = rules.zones.of(foe.cell, reach) if small else None
    best, best_score = -1, 0
    for cell in board.around(me.cell, min(stride, 4.0)):
        if (posts is not None and cell not in posts) or (cell in occupant and me.size == 1):
            continue
        score = now * 2
        for danger in dangers:
            if cell in danger:
                score -= 2
        if score < best_score or score <= 0 or board.terrain[cell] >= LOW:
            continue
        if not small and not (board.fits(cell, me.size, fight.shut) and fight.is_free(me, cell)):
            continue
        result = between(fight, me, cell, reach, mode, foe.cell, foe.size, foe)
        if result == PAST:
            score += 1
        if result != NO and (score > best_score or (score == best_score and _flipped(fight, me, cell, best))):
            best, best_score = cell, score
            if score > now * 2:
                break
    path = _beeline(fight, me, best, stride) if best >= 0 else ()
    return move_along(path) if path else None


def _threatened(fight: Fight, me: Fighter) -> int:
    """How many enemies' melee weapons cover `me`, by terrain alone."""
    rules = fight.rules
    if rules.largest > 1:
        return len([danger for danger in _dangers(fight, me, 0.0) if me.cell in danger])
    count = 0
    around = rules.zones.of(me.cell, min(4.0, rules.zones.longest))
    for foe in fight.enemies[me.side]:
        if foe.cell in around:
            reach, mode = rules.reach_of(fight, foe)
            if mode != MISSILE and (reach >= 4.0 or fight.board.distance(me.cell, foe.cell) <= reach + EPSILON):
                count += 1
    return count


def _flipped(fight: Fight, me: Fighter, cell: int, best: int) -> bool:
    """Whether luck prefers `cell` to an equally good and equally near one, so that no direction is favoured."""
    return bool(fight.luck & 1) and fight.board.distance(me.cell, cell) <= fight.board.distance(me.cell, best)


def _dangers(fight: Fight, me: Fighter, within: float) -> list[dict[int, Line]]:
    """For each enemy near enough to matter: the cells that its melee weapon covers, by terrain alone."""
    board, rules = fight.board, fight.rules
    xs, ys = board.xs, board.ys
    x, y = xs[me.cell], ys[me.cell]
    near = int((within + 4.0) / board.cell_m) + rules.largest - 1
    found = []
    for foe in fight.enemies[me.side]:
        if -near <= xs[foe.cell] - x <= near and -near <= ys[foe.cell] - y <= near:
            reach, mode = rules.reach_of(fight, foe)
            if mode != MISSILE:
                zone = rules.zones.of(foe.cell, min(reach, rules.zones.longest))
                if foe.size > 1 or me.size > 1:
                    zone = _wide_zone(fight, me, foe, min(reach, rules.zones.longest))
                found.append(zone)
    return found


def _wide_zone(fight: Fight, me: Fighter, foe: Fighter, reach: float) -> dict[int, Line]:
    """A zone between footprints: the top-left cells on which `me` is covered from any cell of `foe`."""
    board = fight.board
    zone = {}
    for part in board.footprint(foe.cell, foe.size):
        for cell, line in fight.rules.zones.of(part, reach).items():
            for dy in range(min(me.size, board.ys[cell] + 1)):
                for dx in range(min(me.size, board.xs[cell] + 1)):
                    zone[cell - dy * board.width - dx] = line
    return zone


def safest(fight: Fight, me: Fighter, cells: list[int]) -> int:
    """The one of `cells` that the fewest enemies reach, and then the farthest from the nearest of them."""
    ranked = []
    for cell in cells:
        room = min([fight.board.gap(cell, me.size, foe.cell, foe.size) for foe in fight.foes(me)], default=0.0)
        turn = cell if fight.luck & 1 else -cell
        ranked.append((len(threats_at(fight, me, cell)), -room, cell != me.cell, turn))
    return abs(min(ranked)[3])


def fall_back(fight: Fight, me: Fighter, budget: float) -> Action | None:
    """Get as far from the enemy as `budget` allows."""
    search = Search(fight, me, budget)
    cell = safest(fight, me, list(search.costs))
    return move_along(search.path(cell)) if cell != me.cell else None


def advance(fight: Fight, me: Fighter, foe: Fighter, reach: float, mode: int, budget: float) -> Action | None:
    """Head for `foe` by the signposts alone, with no search for a way round other fighters."""
    return follow(fight, me, tuple(_guided(fight, me, foe, reach, mode, budget)[0]), budget)
