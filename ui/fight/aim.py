"""What the user is looking at and aiming at. None of it is part of the fight."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Hashable

import attrs
from PySide6.QtCore import QObject, Signal

from simulator.fight import menu, reach
from simulator.fight.actions import END, Action
from simulator.fight.comparing import best_variant
from simulator.fight.display import Event, Mark, Offer, Preview
from simulator.fight.fighter import Fighter
from simulator.fight.session import Moment
from ui.fight.bridge import Bridge
from ui.fight.gm_clicks import GmClick, placing
from ui.fight.keys import Keys


def _name(offer: Offer) -> Hashable:
    """What an offer does, whoever the enemy is that it is aimed at."""
    action = offer.action
    return action.kind, action.option, action.hand, action.item, action.amount, offer.aim


class Aim(QObject):
    """The selected fighter, the acting fighter's target, and an offer that waits for a click on the board."""

    followed = Signal(object)
    """It has caught up with `Bridge.changed`, whose events it passes on. No other signal is sent for that change."""
    selected_changed = Signal()
    target_changed = Signal()
    armed_changed = Signal()
    """An offer was armed or put away, its further targets changed, or `gm_click` did."""
    tried = Signal(object)
    """The armed action as the pointer would complete it, or None."""

    def __init__(self, bridge: Bridge, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.bridge = bridge
        self.selected = -1
        self.singled_out = False
        """The user made the selection; otherwise it only follows whose turn it is."""
        self.target = -1
        self.armed: Offer | None = None
        self.armed_by: object = None
        """The card that armed it."""
        self.gm_click: GmClick | None = None
        """A change by the GM that waits for a click on the board."""
        self.pinned = False
        """The selection stays put as turns pass."""
        self.keys: defaultdict[tuple[int, str], Keys] = defaultdict(Keys)
        """For each fighter: those of its turn, and those of each topic of question."""
        self._chosen: dict[int, int] = {}
        """The target that the user last picked for each fighter."""
        self._moment: Moment | None = None
        self._offers: dict[int, list[Offer]] = {}
        self._previews: dict[tuple[object, ...], Preview] = {}
        bridge.began.connect(self.keys.clear)
        bridge.replaced.connect(self._reset)
        bridge.changed.connect(self._follow)

    @property
    def actor(self) -> Fighter | None:
        """The fighter whose turn the user is playing now, if any."""
        bridge = self.bridge
        ready = bridge.asking and not bridge.moment.paused
        return bridge.fight.fighters[bridge.fight.actor] if ready else None

    def _reset(self) -> None:
        self._chosen, self.selected = {}, -1

    def _follow(self, events: tuple[Event, ...]) -> None:
        bridge, me = self.bridge, self.actor
        self.armed = self.gm_click = None
        if bridge.moment is not self._moment:
            self._moment, self._offers, self._previews = bridge.moment, {}, {}
        self.target = -1 if me is None else self._default_target(me)
        if self.selected < 0 or (not self.pinned and bridge.fight.actor >= 0):
            self.selected = max(bridge.fight.actor, 0) if bridge.fight.fighters else -1
            self.singled_out = False
        self.followed.emit(events)

    def offers(self, target: int | None = None) -> list[Offer]:
        """The menu, aimed at the picked target or another; End turn is left out."""
        target = self.target if target is None else target
        if target not in self._offers:
            self._offers[target] = [each for each in menu.offers(self.bridge.fight, target) if each.action.kind != END]
        return self._offers[target]

    def spent(self) -> bool:
        """Whether the acting fighter has no action left, and nothing that it may do to its target without one."""
        possible = [offer for offer in self.offers() if not offer.refusal]
        able = self.actor is not None and self.actor.actions > 0
        return not able and not any(offer.action.target == self.target for offer in possible)

    def preview(self, action: Action) -> Preview:
        """What an action would bring now."""
        key = attrs.astuple(action)
        if key not in self._previews:
            self._previews[key] = menu.preview(self.bridge.fight, action)
        return self._previews[key]

    def strike(self, target: int) -> Offer | None:
        """The best plain attack on a fighter, which is the first card and what a click on the fighter does."""
        plain = self._plain_attack(target)
        return plain if plain is None or plain.refusal else best_variant(plain, self.offers(target), self.preview)

    def menu(self) -> list[tuple[Hashable, Offer]]:
        """The offers with the attack first, each under a name that is the same in every turn.

        A variant that leaves its group to lead the menu takes the plain attack's name, so that one key always attacks.
        """
        offers, plain, lead = self.offers(), self._plain_attack(self.target), self.strike(self.target)
        if plain is None or lead is None:
            return [(_name(offer), offer) for offer in offers]
        named = [(_name(offer), offer) for offer in offers if offer is not lead]
        if lead is plain or not lead.group:
            named.insert(0, (_name(lead), lead))
        else:
            named = [(("plain", name) if offer is plain else name, offer) for name, offer in named]
            named.insert(0, (_name(plain), attrs.evolve(lead, group="")))
        usual = self._aimed_at(self.target)[0]
        return sorted(named, key=lambda each: not (each[1] is usual and usual.refusal))

    def _aimed_at(self, target: int) -> list[Offer]:
        return [each for each in self.offers(target) if each.action.target == target >= 0 and not each.aim]

    def _plain_attack(self, target: int) -> Offer | None:
        """The menu's first kind of action aimed at a fighter, in a legal form if it has one, such as a charge."""
        aimed = self._aimed_at(target)
        alike = [
            each
            for each in aimed
            if each.action.path or (each.action.kind, each.group) == (aimed[0].action.kind, aimed[0].group)
        ]
        return next((each for each in alike if not each.refusal), alike[0] if alike else None)

    def line_to(self, target: int) -> list[Mark]:
        """The line of that attack, which names what it passes or why it cannot be made."""
        me, offer = self.actor, self.strike(target)
        if me is None or offer is None:
            return []
        style = "blocked" if offer.refusal else "line"
        lines = [mark for mark in self.preview(offer.action).marks if mark.style == style]
        return lines or [Mark(style, me.cell, offer.refusal, to=self.bridge.fight.fighters[target].cell)]

    def can_target(self, id: int) -> bool:
        """Whether it is a person's turn, and this is an enemy who stands."""
        me, other = self.actor, self.bridge.fight.fighters[id]
        return me is not None and other.side != me.side and other.in_fight

    def select(self, id: int) -> None:
        """Select a fighter."""
        self.selected, self.singled_out = id, True
        self.selected_changed.emit()

    def pick(self, id: int) -> None:
        """Make a fighter the target."""
        if self.actor is not None and id != self.target:
            self._chosen[self.actor.id] = self.target = id
            self.armed = None
            self.target_changed.emit()

    def cycle(self, step: int) -> None:
        """Pick the next or the previous enemy, in order of distance."""
        ids = [foe.id for foe in self._by_distance(self.actor)] if self.actor else []
        if ids:
            self.pick(ids[(ids.index(self.target) + step) % len(ids)] if self.target in ids else ids[0])

    def arm(self, offer: Offer | None, by: object = None) -> None:
        """Let the board supply what an offer lacks; None puts it away."""
        self.armed, self.armed_by, self.gm_click = offer, by, None
        self.armed_changed.emit()

    def start_placing(self) -> None:
        """Let the next click on the board move the selected fighter, or bring it in."""
        self.await_click(placing(self.bridge, self.selected))

    def await_click(self, change: GmClick) -> None:
        """Stop the bots, and give the next click on the board to the GM."""
        self.bridge.hold()
        self.armed, self.gm_click = None, change
        self.armed_changed.emit()

    def _by_distance(self, me: Fighter) -> list[Fighter]:
        fight = self.bridge.fight
        return sorted(fight.foes(me), key=lambda foe: fight.board.gap(me.cell, me.size, foe.cell, foe.size))

    def _default_target(self, me: Fighter) -> int:
        """The nearest enemy that can be struck, or else the nearest. An earlier pick stands unless it is worse."""
        fight, foes = self.bridge.fight, self._by_distance(me)
        struck = {foe.id for foe in reach.in_reach(fight, me, me.reach, me.mode)}
        fitting = [foe.id for foe in foes if foe.id in struck] or [foe.id for foe in foes]
        chosen = self._chosen.get(me.id, -1)
        return chosen if chosen in fitting else next(iter(fitting), -1)
