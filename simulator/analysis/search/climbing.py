"""The search for the best build. It moves points in any amounts at once, so an idle step cannot stop it."""

from __future__ import annotations

import math
import random
from collections.abc import Callable, Iterator, Sequence
from itertools import chain, islice, product, zip_longest
from typing import Final

import attrs

from simulator.analysis.search.racing import Measure, Race, Record
from simulator.analysis.search.spending import Purchase, Shop
from simulator.analysis.study import Preparing

FINALISTS: Final = 4
_FIGHTS_FOR_EACH: Final = 250
"""Where the search has so many fights for every build that there is, it races them all."""
_ROUNDS: Final = ((0.17, 3), (0.15, 2), (0.14, 1), (0.13, 1))
"""For each round of moves: its share of the fights, and how many leaders it starts from."""
_OPENING: Final = 0.24
_FINER: Final = 0.3
"""The weight of the finer measure beside that of wins."""


def best_builds(
    shop: Shop, measure: Measure[Purchase], fights: int, seed: int, show: Callable[[dict[Purchase, Record]], object]
) -> Preparing[list[Purchase]]:
    """The best few builds that really differ, best first, within about `fights`."""
    differ, lots = _Differing(shop), random.Random(seed)
    race = Race(measure, _merit, max(50, fights // 40), differ, show)
    most = max(FINALISTS, fights // _FIGHTS_FOR_EACH)
    if len(every := list(islice(_every_build(shop), most + 1))) <= most:
        return list((yield from race.run(every, fights, FINALISTS)))
    openings = [_openings(shop, each) for each in shop.loadouts()]
    lots.shuffle(openings)
    opening = attrs.evolve(race, differ=lambda one, other: one.gear != other.gear or len(openings) < FINALISTS)
    leaders = list((yield from opening.run(_in_turn(openings), int(fights * _OPENING), FINALISTS)))
    found = list(leaders)
    for share, starts in _ROUNDS:
        moves = [list(_moves(shop, each)) for each in leaders[:starts]]
        for each in moves:
            lots.shuffle(each)
        leaders = list((yield from race.run(_in_turn(moves), int(fights * share), FINALISTS, leaders[:starts])))
        found = [*leaders, *found]
    last = 1 - _OPENING - sum(share for share, _ in _ROUNDS)
    return list((yield from race.run(found, int(fights * last), FINALISTS, leaders[:1])))


def _merit(_: Purchase, record: Record) -> float:
    return ((1 - _FINER) * record.hits + _FINER * record.score) / record.fights


@attrs.frozen
class _Differing:
    """Builds really differ in the main hand, in whether the other is full, or in a third of their points."""

    shop: Shop

    def __call__(self, one: Purchase, other: Purchase) -> bool:
        scores = zip(one.steps, other.steps, self.shop.scores, strict=True)
        moved = sum(abs(a - b) * price.cost for a, b, price in scores) / 2
        return self._arms(one) != self._arms(other) or moved >= max(0.5, self.shop.points / 3)

    def _arms(self, purchase: Purchase) -> tuple[object, ...]:
        held = zip(self.shop.hands[1:], purchase.gear[1:], strict=False)
        return purchase.gear[0], *(bool(self.shop.fighter.get(key) if new is None else new) for key, new in held)


def _in_turn(lists: Sequence[Sequence[Purchase]]) -> list[Purchase]:
    return [each for each in chain.from_iterable(zip_longest(*lists)) if each is not None]


def _raised(purchase: Purchase, score: int, by: int) -> Purchase:
    steps = purchase.steps
    return Purchase((*steps[:score], steps[score] + by, *steps[score + 1 :]), purchase.gear)


def _every_build(shop: Shop) -> Iterator[Purchase]:
    """All legal builds that have no point left to spend."""

    def spread(purchase: Purchase, scores: list[int]) -> Iterator[Purchase]:
        if scores:
            room = shop.room(purchase, scores[0])
            least = shop.left(purchase) - sum(shop.room(purchase, n) * shop.scores[n].cost for n in scores[1:])
            for steps in range(room, max(0, min(room, least // shop.scores[scores[0]].cost)) - 1, -1):
                yield from spread(_raised(purchase, scores[0], steps), scores[1:])
        elif not any(shop.room(purchase, n) for n in shop.useful(purchase)) and shop.trouble(purchase) is not None:
            yield purchase

    for loadout in shop.loadouts():
        if shop.trouble(_able(shop, loadout)) is not None:
            yield from spread(loadout, shop.useful(loadout))


def _filled(shop: Shop, purchase: Purchase, first: Sequence[int]) -> Purchase:
    """With its last points dealt out in turn to the `first` scores, and then to any."""
    for scores in (first, shop.useful(purchase)):
        while any(shop.room(purchase, score) > 0 for score in scores):
            for score in scores:
                purchase = _raised(purchase, score, int(shop.room(purchase, score) > 0))
    return purchase


def _able(shop: Shop, purchase: Purchase) -> Purchase:
    """With the fewest further points in one score that rid its sheet of the most warnings."""

    def trouble(way: Purchase) -> float:
        return math.inf if (count := shop.trouble(way)) is None else count

    ways = [purchase]
    for score in shop.useful(purchase) if trouble(purchase) else ():
        steps = [_raised(purchase, score, by) for by in range(1, shop.room(purchase, score) + 1)]
        if steps and trouble(steps[-1]) < trouble(purchase):
            ways.append(next(each for each in steps if trouble(each) <= trouble(steps[-1])))
    return min(ways, key=lambda way: (trouble(way), -shop.left(way)))


def _openings(shop: Shop, loadout: Purchase) -> list[Purchase]:
    """A few ways to spend the points with some gear, once it can be wielded: on its skill, evenly, or on one score."""
    able, useful, skills = _able(shop, loadout), shop.useful(loadout), shop.system.weapon_skills
    if shop.trouble(able) is None:
        return []
    wanted = f"{skills.sheet_key}.{shop.skill(loadout)}"
    own = [n for n in useful if shop.scores[n].path == wanted]
    ways = [own, useful, *([*own, n] for n in useful if n not in own)]
    return [each for first in ways if shop.trouble(each := _filled(shop, able, first)) is not None][:5]


def _moves(shop: Shop, purchase: Purchase) -> Iterator[Purchase]:
    """The builds that move any number of steps from one score or from all to another, or that change one hand."""
    useful, found = shop.useful(purchase), []
    for source in useful:
        for steps in range(1, purchase.steps[source] + 1):
            less = _raised(purchase, source, -steps)
            found += [_filled(shop, _raised(less, n, shop.room(less, n)), [source]) for n in useful if n != source]
    for target in useful:
        more = purchase
        while shop.room(Purchase(shop.as_it_is.steps, more.gear), target) > more.steps[target]:
            more = _afforded(shop, _raised(more, target, 1), target)
            found.append(_filled(shop, more, ()))
    for slot in range(len(shop.hands)):
        for choice in shop.choices(slot, second_weapon=True):
            found += islice(_rearmed(shop, purchase, slot, choice), 1)
    return (each for each in dict.fromkeys(found) if shop.trouble(each) is not None)


def _afforded(shop: Shop, purchase: Purchase, kept: int) -> Purchase:
    """With steps taken from its largest other scores until the points suffice."""
    while shop.left(purchase) < 0 and (others := [n for n, own in enumerate(purchase.steps) if own and n != kept]):
        purchase = _raised(purchase, max(others, key=purchase.steps.__getitem__), -1)
    return purchase


def _rearmed(shop: Shop, purchase: Purchase, slot: int, choice: str | bool | None) -> Iterator[Purchase]:
    """With something else in a hand, and the later slots changed if need be. Idle skills' points go to the new one."""
    later = [[now, *shop.choices(n)[:: -1 if n < len(shop.hands) else 1][:2]] for n, now in enumerate(purchase.gear)]
    for rest in product(*later[slot + 1 :]):
        bare = Purchase(shop.as_it_is.steps, (*purchase.gear[:slot], choice, *rest))
        if shop.left(bare) >= 0 and shop.trouble(able := _able(shop, bare)) is not None:
            useful = shop.useful(bare)
            steps = tuple(max(own * (n in useful), able.steps[n]) for n, own in enumerate(purchase.steps))
            needed = max(range(len(steps)), key=able.steps.__getitem__) if any(able.steps) else -1
            fresh = [n for n in useful if n not in shop.useful(purchase)]
            yield _filled(shop, _afforded(shop, Purchase(steps, bare.gear), needed), fresh)
