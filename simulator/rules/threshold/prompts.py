"""The choices within an attack, worded for a person, with the odds of each answer."""

from __future__ import annotations

from simulator.fight import moves, reach
from simulator.fight.display import Odds, Option, Preview, Question, damage_odds, metres, percent
from simulator.fight.state import Fight
from simulator.rules.threshold import attacks, blows, deciding, odds, terms
from simulator.rules.threshold.blows import Blow
from simulator.rules.threshold.gear import UNBREAKABLE, Wield
from simulator.rules.threshold.rolls import Test, keeps_blow, traded
from simulator.rules.threshold.status import Warrior
from simulator.rules.threshold.telling import STUNT_NAMES
from simulator.rules.threshold.weighing import Scales


def ask(scales: Scales, fight: Fight, me: Warrior, topic: str, about: object) -> Question:
    """The question for a topic."""
    if not isinstance(about, Blow):
        assert isinstance(about, Warrior)
        return _reversal(scales, me, about)
    if topic == terms.REACTION:
        return _reaction(scales, fight, about)
    if topic == terms.TRADE:
        return _trade(scales, about)
    if topic == terms.BULLSEYE_EFFECT:
        return _bullseye(scales, about)
    return _ace(fight, about) if topic == terms.ACE_EFFECT else _evade_to(fight, me)


def disfavor(sources: list[str], who: str = "") -> tuple[str, ...]:
    """Sources of Disfavor, as modifiers."""
    return tuple([f"Disfavor{f' for {who}' if who else ''}: {source}" for source in sources])


def attack_modifiers(blow: Blow) -> tuple[str, ...]:
    """Everything that changes an attack roll."""
    prone = blow.target.prone and not blow.wield.missile and not blow.beside
    return disfavor(blow.wield.attack_disfavor) + ((f"Favor: {blow.target.name} is prone",) if prone else ())


def attack_figures(blow: Blow) -> str:
    """Such as "Skill 12 · 2d6 · must beat armor 2"."""
    kit = blow.target.kit
    parts = [f"Skill {blow.stroke.test.skill}", blow.wield.dice.text]
    if kit.body.armor:
        parts.append(f"must beat armor {kit.rating}" if kit.rating else f"less armor {kit.reduction}")
    return " · ".join(parts)


def blow_odds(blow: Blow, found: odds.Chances) -> Odds:
    """A blow's chances, to show."""
    further = [("Stunt", percent(found.stunt))] if blow.stroke.stunt else []
    if found.item_harmed > 0:
        further.append(("Item harmed", percent(found.item_harmed)))
    return damage_odds(found.damage, blow.target.hp, found.back, blow.attacker.hp, tuple(further))


def success(test: Test) -> float:
    """The chance that a roll succeeds."""
    weights = test.roll.weights()
    return sum([ways for face, ways in weights.items() if test.ranks[face]]) / sum(weights.values())


def _durability(wield: Wield) -> str:
    return "" if wield.weapon.durability == UNBREAKABLE else f" · Durability {wield.durability}"


def _reaction(scales: Scales, fight: Fight, blow: Blow) -> Question:
    me, foe = blow.target, blow.attacker
    best = deciding.reaction(scales, fight, blow, "")
    options = []
    for reaction in terms.REACTIONS:
        wield = me.kit.hands[reaction & 1]
        if reaction >= terms.PARRY and wield is None:
            continue
        label, detail, modifiers = _reaction_words(fight, blow, reaction, wield or me.kit.main)
        refusal = blows.reaction_refusal(fight, blow, reaction)
        preview = None
        if not refusal:
            marks = reach.refuge_marks(fight, me, attacks.evade_cells(fight, me)) if reaction == terms.EVADE else []
            preview = Preview(blow_odds(blow, odds.chances(fight, blow, reaction)), modifiers, tuple(marks))
        options.append(Option(reaction, label, detail, refusal, preview, best=reaction == best))
    options.sort(key=lambda option: bool(option.refusal))
    line = reach.sight(fight, foe, me, blow.wield.reach, blow.wield.mode, "")
    stroke = blow.stroke
    stunt = [f"stunt: {STUNT_NAMES[stroke.stunt]}, if the die is over {stroke.threshold}"] if stroke.stunt else []
    detail = " · ".join([attack_figures(blow), *stunt, *attack_modifiers(blow)])
    marks = [] if line.refusal else [line.mark()]
    return Question(me.id, f"{foe.name} attacks from {metres(line.distance)}", detail, tuple(options), tuple(marks))


def _reaction_words(fight: Fight, blow: Blow, reaction: int, wield: Wield) -> tuple[str, str, tuple[str, ...]]:
    me = blow.target
    if reaction == terms.TAKE_IT:
        return "Take it", "Keeps the reaction", ()
    if reaction == terms.EVADE:
        safe = len([cell for cell in attacks.evade_cells(fight, me) if not reach.threats_at(fight, me, cell)])
        cells = "1 cell is" if safe == 1 else f"{safe or 'no'} cells are"
        return "Evade", f"Skill {me.kit.evade.skill} · {cells} out of reach", disfavor(me.kit.agility_disfavor)
    means = f" with {wield.weapon.name}" if me.off >= 0 else ""
    if reaction < terms.COUNTER:
        return f"Parry{means}", f"Skill {wield.guard.skill}{_durability(wield)}", disfavor(wield.guard_disfavor)
    back = blows.aimed(me, blow.attacker, wield.hand, "", 0)
    return f"Counterattack{means}", attack_figures(back), attack_modifiers(back)


def _trade(scales: Scales, blow: Blow) -> Question:
    both = keeps_blow(blow.outcome)
    best = deciding.trade(scales, blow)
    wield = blows.hand_of(blow.target.kit, blow.reaction)
    words = (
        (0, "Hit only" if both else "Keep the blow", "Both blows land together"),
        (
            1,
            "Parry and hit" if both else "Parry instead",
            f"The {wield.weapon.name} takes the blow{_durability(wield)}",
        ),
    )
    options = []
    for value, label, detail in words:
        found = odds.Chances(blow, blow.reaction, {traded(blow.outcome) if value else blow.outcome: 1.0})
        options.append(Option(value, label, detail, preview=Preview(blow_odds(blow, found)), best=value == best))
    title = "A Bullseye can parry too" if both else "The counterattack has the lower die"
    return Question(blow.target.id, title, f"{blow.attacker.name}'s attack succeeds as well", tuple(options))


def _bullseye(scales: Scales, blow: Blow) -> Question:
    target = blow.target
    best = deciding.bullseye(scales, blow)
    plain = odds.damage_of(blow, blow.bits, False)
    ends = [chance for dealt, chance in plain.items() if dealt // 2 + max(0, dealt - target.hp) >= target.clock]
    clock = damage_odds(plain, min(target.hp, 2 * target.clock), further=(("Dead", percent(sum(ends, 0.0))),))
    options = (
        Option(
            terms.BYPASS,
            "Bypass armor, double damage",
            blow.wield.doubled.text,
            preview=Preview(damage_odds(odds.damage_of(blow, blow.bits, True), target.hp)),
            best=best == terms.BYPASS,
        ),
        Option(
            terms.DEATH_CLOCK,
            "Strike at the Death Clock",
            f"{blow.wield.dice.text}, and half of it again off a Death Clock of {target.clock}",
            preview=Preview(clock),
            best=best == terms.DEATH_CLOCK,
        ),
    )
    return Question(blow.attacker.id, f"A Bullseye on {target.name}", "Choose its extra effect", options)


def _ace(fight: Fight, blow: Blow) -> Question:
    me, target = blow.attacker, blow.target
    best = deciding.ace(fight, blow)
    options = []
    wield = attacks.present_wield(blow)
    for foe in attacks.free_targets(fight, blow):
        assert wield is not None
        free, value = blows.aimed(me, foe, wield.hand, "", 0), terms.FREE_ATTACK + foe.id
        line = reach.sight(fight, me, foe, wield.reach, wield.mode, "").mark()
        preview = Preview(blow_odds(free, odds.chances(fight, free, terms.TAKE_IT)), attack_modifiers(free), (line,))
        label = f"Free attack on {foe.name}"
        options.append(Option(value, label, attack_figures(free), preview=preview, best=value == best))
    test = target.kit.agility
    falls = Preview(Odds((("Falls", percent(1 - success(test))),)), disfavor(target.kit.agility_disfavor, target.name))
    refusal = "" if attacks.can_trip(blow) else f"{target.name} is {'down' if target.down else 'prone already'}"
    detail = f"{target.name} rolls against AGL {test.skill}"
    options.append(Option(terms.TRIP, "Knock prone", detail, refusal, falls, best=best == terms.TRIP))
    options.append(Option(terms.NO_EFFECT, "No extra effect"))
    return Question(me.id, f"An Ace on {target.name}", "Choose its extra effect", tuple(options))


def _evade_to(fight: Fight, me: Warrior) -> Question:
    best = deciding.evade_to(fight, me)
    marks = reach.refuge_marks(fight, me, attacks.evade_cells(fight, me))
    here = reach.refuge_marks(fight, me, [me.cell])[0]
    options = [Option(me.cell, "Stay here", here.note, best=best == me.cell)]
    for mark in marks:
        label = f"To {moves.place_name(fight, mark.cell)}"
        options.append(Option(mark.cell, label, mark.note, cell=mark.cell, best=mark.cell == best))
    detail = f"Up to {metres(me.book.evade)}. Each ring counts the enemies who still reach it."
    return Question(me.id, "The Evade wins: choose a cell", detail, tuple(options), tuple(marks))


def _reversal(scales: Scales, me: Warrior, foe: Warrior) -> Question:
    best = deciding.reversal(scales, me, foe)
    detail = f"No roll. {foe.name} acts with Disfavor; {me.name} attacks only with Brawling or Subtle weapons"
    options = (Option(1, f"Grapple {foe.name}", detail, best=best == 1), Option(0, "Stay free", best=best == 0))
    return Question(me.id, f"{foe.name}'s grapple fails", f"{me.name} may take the hold instead", options)
