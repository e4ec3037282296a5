"""What a called shot does once it has hit: fatal peril, and the Body Roll Table. `terms.SHOTS` has its penalties."""

from __future__ import annotations

from typing import ClassVar, Final

from simulator.fight import damage
from simulator.fight.choices import Choice, yes_or_no
from simulator.fight.conditions import Ending
from simulator.fight.tables import Table
from simulator.rules.d6 import tactics
from simulator.rules.d6.blows import Blow
from simulator.rules.d6.conditions import DURATIONS
from simulator.rules.d6.sheet import Settings
from simulator.rules.d6.terms import NO_EFFECT, PRECISE, ROLLED, VITAL, NamedEffect

ANOTHER_EFFECT: Final = Ending("another_effect", "")
"""In place of a duration: the GM wants a different effect."""


class PerilChoice(Choice[bool]):
    """Whether a vital shot is a fatal peril."""

    topic: ClassVar[str] = "peril"
    gm: ClassVar[bool] = True

    def __init__(self, blow: Blow) -> None:
        super().__init__(blow.target)
        self.blow = blow

    def answers(self) -> dict[str, bool]:
        return yes_or_no("fatal", "only_damage")


class PartEffectChoice(Choice[NamedEffect]):
    """Which of a body part's effects the attacker picks."""

    topic: ClassVar[str] = "pick_effect"

    def __init__(self, blow: Blow) -> None:
        super().__init__(blow.attacker)
        self.blow = blow

    def answers(self) -> dict[str, NamedEffect]:
        return {effect.name: effect for effect in self.blow.part().effects}


class OtherEffectChoice(Choice[NamedEffect]):
    """The effect that the GM makes up."""

    topic: ClassVar[str] = "other_effect"
    gm: ClassVar[bool] = True

    def __init__(self, blow: Blow) -> None:
        super().__init__(blow.target)
        self.blow = blow

    def answers(self) -> dict[str, NamedEffect]:
        return {NO_EFFECT.name: NO_EFFECT, **self.blow.target.settings.effects}


class DurationChoice(Choice[Ending]):
    """How long an effect lasts. For one that is not timed, any duration accepts it."""

    topic: ClassVar[str] = "duration"
    gm: ClassVar[bool] = True

    def __init__(self, blow: Blow, effect: NamedEffect) -> None:
        super().__init__(blow.target)
        self.blow = blow
        self.effect = effect

    def answers(self) -> dict[str, Ending]:
        return {**DURATIONS, ANOTHER_EFFECT.key: ANOTHER_EFFECT}


def is_fatal(settings: Settings, gets_past_armor: bool) -> bool:
    """Whether, by the setting, a vital shot that hits is a fatal peril."""
    return settings.fatal_peril == "always" or (settings.fatal_peril == "if_hp_lost" and gets_past_armor)


def follow_through(table: Table, blow: Blow) -> None:
    """Bring the effect of a called shot on a target that its damage left standing."""
    if blow.shot is VITAL:
        _weigh_peril(table, blow)
    elif blow.shot is PRECISE:
        effect = table.choose(OtherEffectChoice(blow))
        if effect is NO_EFFECT:
            _bring(table, blow, effect, None)
        else:
            _put_to_gm(table, blow, effect)
    else:
        _put_to_gm(table, blow, _effect_of_part(table, blow))


def _weigh_peril(table: Table, blow: Blow) -> None:
    """The GM decides whether a vital shot is a fatal peril, which puts the target down."""
    target = blow.target
    if table.choose(PerilChoice(blow)):
        table.count("fatal_perils")
        if table.logs:
            table.note(f"The blow is a fatal peril for {target.name}.", target, True)
        damage.fall(blow.fight, table, target)
    elif table.logs:
        table.note("The blow is not enough for a fatal peril.", target)


def _effect_of_part(table: Table, blow: Blow) -> NamedEffect:
    """The part is named, or rolled on the table. Of several effects, the attacker picks one."""
    me = blow.attacker
    if blow.shot is ROLLED:
        blow.row = table.roll(me.settings.body_die, me.id, "body part") - 1
        if table.logs:
            text = f"{me.name} rolls {blow.row + 1} on the Body Roll Table: the {blow.part().name}."
            table.note(text, me, kind="roll")
    part = blow.part()
    if part.note and table.logs:
        table.note(f"A hit on the {part.name}: {part.note}", blow.target)
    if len(part.effects) > 1:
        return table.choose(PartEffectChoice(blow))
    return part.effects[0] if part.effects else NO_EFFECT


def _put_to_gm(table: Table, blow: Blow, effect: NamedEffect) -> None:
    """The GM picks how long an effect lasts, or picks another effect."""
    ends = table.choose(DurationChoice(blow, effect))
    while ends is ANOTHER_EFFECT:
        effect = table.choose(OtherEffectChoice(blow))
        if not effect.is_timed:
            break
        ends = table.choose(DurationChoice(blow, effect))
    _bring(table, blow, effect, ends if effect.is_timed else None)


def _bring(table: Table, blow: Blow, effect: NamedEffect, ends: Ending | None) -> None:
    if effect is not NO_EFFECT:
        tactics.bring(table, blow, effect, ends)
    elif table.logs:
        table.note("The hit has no further effect.", blow.target)
