# not compiled
"""Comparing choices by their exact odds, in any system."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from itertools import accumulate

from simulator.fight.actions import Action
from simulator.fight.display import Odds, Offer, Option, Preview, Question, at_least, mean_of

_Chances = tuple[tuple[int, float], ...]
_NOISE = 1e-9


def best_variant(plain: Offer, offers: Sequence[Offer], preview: Callable[[Action], Preview]) -> Offer:
    """The form of an attack that leads the menu: `plain`, unless one that costs no more is better and never worse."""
    best = plain
    for offer in offers:
        if _is_free_variant(offer, plain) and _improves(preview(offer.action), preview(best.action)):
            best = offer
    return best


def _is_free_variant(offer: Offer, plain: Offer) -> bool:
    one, other = offer.action, plain.action
    alike = (one.kind, one.target, one.path) == (other.kind, other.target, other.path)
    return alike and not (offer.refusal or offer.aim or offer.spends) and offer.is_free >= plain.is_free


def _improves(one: Preview, other: Preview) -> bool:
    """Whether every amount of damage is at least as likely to be reached, one is likelier, and the risk is no more."""
    if one.odds is None or other.odds is None or not other.odds.damage:
        return False
    dealt, back = _leads(one.odds.damage, other.odds.damage), _leads(other.odds.damage_back, one.odds.damage_back)
    riskier = one.risk is not None and one.risk[1] > (other.risk[1] if other.risk else 0.0) + _NOISE
    return min([*dealt, *back], default=0.0) > -_NOISE and max(dealt, default=0.0) > _NOISE and not riskier


def _leads(one: _Chances, other: _Chances) -> list[float]:
    """For each amount of damage, how much likelier `one` is than `other` to reach it."""
    first, second = dict(one), dict(other)
    amounts = sorted((first.keys() | second.keys()) - {0}, reverse=True)
    return list(accumulate(first.get(amount, 0.0) - second.get(amount, 0.0) for amount in amounts))


def is_beaten(option: Option, question: Question) -> bool:
    """Whether another answer shows less risk of going down, or shows better figures and no worse one."""
    own = option.preview.odds if option.preview else None
    if own is None:
        return False
    others = [each.preview.odds for each in question.options if each.preview and not each.refusal]
    return any(other is not None and _beats(other, own, question.defends) for other in others)


def _beats(one: Odds, other: Odds, defends: bool) -> bool:
    if not (one.damage and other.damage):
        return _likelier(one, other)
    gains = [first - second for first, second in zip(_scores(one, defends), _scores(other, defends), strict=True)]
    return gains[0] > 0 or (min(gains) >= 0 and max(gains) > 0)


def _scores(odds: Odds, defends: bool) -> list[float]:
    """Its figures as they are shown, signed so that more is better for the chooser. Its own risk is first."""
    sides = (odds.damage, odds.lethal), (odds.damage_back, odds.lethal_back)
    scores = []
    for sign, (damage, lethal) in zip((-1, 1), sides if defends else sides[::-1], strict=True):
        chances = dict(damage)
        figures = 100 * at_least(chances, max(lethal, 1)), 100 * at_least(chances, 1), mean_of(chances)
        scores += [sign * round(figure + _NOISE, 1) for figure in figures]
    return scores


def _likelier(one: Odds, other: Odds) -> bool:
    """Without damage to go by, the first figure is the chance of success."""
    if not (one.figures and other.figures) or one.figures[0][0] != other.figures[0][0]:
        return False
    first, second = one.figures[0][1], other.figures[0][1]
    return first.endswith("%") and float(first.strip("<>%")) > float(second.strip("<>%"))
