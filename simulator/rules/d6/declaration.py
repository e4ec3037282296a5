"""What the `d6` system declares: its settings, sheet, catalogues, plan orders and counters."""

from __future__ import annotations

from simulator.board import Board
from simulator.errors import InputError, suggestion
from simulator.fight.danger import danger_overlay
from simulator.fight.house_fields import ITEM_CATALOGUE, NAME, SHARED_SHEET, THEN, HouseTerms, open_list
from simulator.fight.overlays import REACH, THREAT
from simulator.fight.scene_data import Entry
from simulator.fight.state import Rules
from simulator.fight.system import MAX_ROUNDS, Display, Order, System, WeaponSkills
from simulator.rules.d6 import conditions, odds, terms
from simulator.rules.d6.actions import ACTIONS
from simulator.rules.d6.advice import D6Advice
from simulator.rules.d6.display import describe, offers, previews, questions
from simulator.rules.d6.rules import D6Rules
from simulator.rules.d6.saves import SAVES
from simulator.rules.d6.sheet import ADVANTAGES, CLASS_ATTRIBUTES, FREQUENCIES, TRIGGERS
from simulator.rules.d6.tactics import TACTICS
from simulator.schema import Data, Field, Kind, whole_entry
from simulator.validation import shipped_catalogue

_STARTING_POINTS, _STARTING_MOST = 10, 6
_BARE_HANDS = (("bare hands", "unarmed"), ("brawling", "unarmed"))
_SKILLS = (*CLASS_ATTRIBUTES, "perception", "reflexes", "healing")
_TACTICS = ("none", *(tactic.key for tactic in TACTICS))
_EFFECTS = tuple(conditions.shot_effects(list(conditions.CONDITIONS)))


def _choice(
    key: str, label: str, choices: tuple[str, ...], help: str, ruling: bool = False, game_rule: bool = False
) -> Field:
    return Field(key, Kind.CHOICE, label, choices[0], help, choices=choices, ruling=ruling, game_rule=game_rule)


WEAPONS = shipped_catalogue(
    "d6",
    "weapons",
    "weapon",
    (
        Field("name", Kind.TEXT, "Name", ""),
        Field(
            "class",
            Kind.CHOICE,
            "Class",
            "edged",
            "Picks the attribute and the skill: Deft for Light, Small, Flexible and Missile, and otherwise Mighty.",
            choices=tuple(CLASS_ATTRIBUTES),
            aliases=_BARE_HANDS,
        ),
        Field("damage", Kind.DICE, "Damage", 1, "A fixed number, or dice."),
        Field("reach_m", Kind.NUMBER, "Reach", 2, "Over 2 m, it strikes past allies and low barriers.", 0.5, 1000, "m"),
        Field(
            "tactic",
            Kind.CHOICE,
            "Tactic",
            "none",
            "Only a wielder with the class's skill can use it.",
            choices=_TACTICS,
            listed_in="tactics",
        ),
        Field("defense", Kind.INT, "Defense", 0, "What it adds to defense while in hand, as a shield does.", 0, 20),
    ),
    "class",
)
ABILITIES = shipped_catalogue(
    "d6",
    "abilities",
    "ability",
    (
        Field("name", Kind.TEXT, "Name", ""),
        _choice("trigger", "Trigger", tuple(TRIGGERS), "What sets off its reaction."),
        _choice("frequency", "How often", tuple(FREQUENCIES), "Every time, or once in each of these."),
        Field("spends_action", Kind.BOOL, "Spends the action", False, "The reaction uses the round's action."),
        _choice("effect", "Effect", ("attack", "absorb"), "Attack the enemy who set it off, or take less damage."),
        _choice("roll", "Attack roll", tuple(ADVANTAGES), "How the reaction's attack is rolled."),
        Field("amount", Kind.INT, "Damage absorbed", 1, "For the effect absorb.", 1, 999),
        Field("mp_cost", Kind.INT, "MP cost", 0, "What each reaction costs.", 0, 99),
        Field("mp_needed", Kind.INT, "MP needed", 0, "It reacts only with this many MP left.", 0, 99),
        Field("defense_mp", Kind.INT, "MP for defense", 0, "Buys advantage on one defense score; 0 if not.", 0, 99),
    ),
    "trigger",
)

_BODY_TABLE = tuple(
    {"part": part, "effects": effects}
    for part, effects in (
        ("head", ["blinded", "deafened"]),
        ("chest", ["stunned"]),
        ("leg or foot", ["slowed"]),
        ("hand", ["hurt in the hand"]),
        ("arm", ["hurt in the arm"]),
        ("gut", ["bleeding"]),
    )
)
_BODY_ROW = (
    Field("part", Kind.TEXT, "Part", required=True),
    Field(
        "effects",
        Kind.NAMES,
        "Effects",
        (),
        "Of several, the attacker picks one.",
        choices=_EFFECTS,
        listed_in="conditions",
    ),
    Field("note", Kind.TEXT, "Note", "", "Your own words for the log."),
)
SETTINGS = (
    Field("exploding", Kind.BOOL, "Exploding sixes", True, "A 6 on a check is rolled again and added, up to 5 times."),
    Field("move_m", Kind.NUMBER, "Move", 4, "A turn's move. A run doubles it.", 2, 100, "m", ruling=True),
    Field("attacks", Kind.INT, "Attacks per action", 1, "For fighters whose sheet does not say.", 1, 20),
    _choice(
        "defense_lasts",
        "A defense score lasts",
        ("turn", "round"),
        "How long one defense score or parry stands against every attack on the fighter.",
        game_rule=True,
    ),
    Field(
        "parry_costs_action",
        Kind.BOOL,
        "A parry costs the action",
        True,
        "A parry spends the round's action, so a fighter who has acted cannot parry.",
    ),
    _choice(
        "cornered",
        "Cornered means",
        ("engaged", "boxed_in", "never"),
        "When moving away draws an attack. Engaged: the enemy has the mover in reach, and attacked it this round or "
        "last. Boxed in: also, at most two cells beside the mover are free.",
        True,
    ),
    Field(
        "break_away_target",
        Kind.INT,
        "Break-away target",
        7,
        "A Deft check with Reflexes that reaches this avoids an attack of opportunity; 0 grants no check.",
        0,
        40,
        ruling=True,
    ),
    _choice(
        "fatal_peril",
        "Fatal peril",
        ("if_hp_lost", "always", "never"),
        "When a vital shot that hits puts its target down. The window asks the GM; bots follow this.",
        True,
    ),
    _choice(
        "effects_last",
        "Called-shot effects last",
        tuple(conditions.DURATIONS),
        "How long the effect of a hit on a body part lasts. The window asks the GM; bots follow this.",
        game_rule=True,
    ),
    Field(
        "body_table",
        Kind.TABLES,
        "Body Roll Table",
        list(_BODY_TABLE),
        "The parts that a called shot can name, one for each face of the die.",
        fields=_BODY_ROW,
        length=20,
    ),
    MAX_ROUNDS,
)

_ATTRIBUTES = (
    Field("mighty", Kind.INT, "Mighty", 0, "Blunt, Edged, Heavy and bare hands; HP and wounds.", 0, 30, trains=True),
    Field("deft", Kind.INT, "Deft", 0, "Light, Small, Flexible and Missile; defense.", 0, 30, trains=True),
    Field("smart", Kind.INT, "Smart", 0, "Stabilising a dying ally.", 0, 30, trains=True),
)
SHEET = (
    Field("attributes", Kind.TABLE, "Attributes", help="10 points at the start, none above 6.", fields=_ATTRIBUTES),
    Field("hp", Kind.INT, "HP", None, "Mighty + 1, unless given.", 1),
    Field(
        "skills",
        Kind.NAMES,
        "Skills",
        (),
        "Each adds 2. A weapon class's skill also unlocks the weapon's tactic.",
        choices=_SKILLS,
        open=True,
        aliases=(*_BARE_HANDS, ("medicine", "healing")),
        trains=True,
    ),
    Field("defense", Kind.INT, "Defense", None, "Deft plus a shield, unless given.", 0, 99),
    Field("armor_points", Kind.INT, "Armor points", 0, "They take damage before HP does.", trains=True),
    Field("soak", Kind.INT, "Soak", 0, "Comes off each hit while any armor points are left.", 0, 999, trains=True),
    Field("mp", Kind.INT, "MP", 0, "Abilities need and spend them.", 0, 999),
    Field("attacks", Kind.INT, "Attacks", None, "In one attack action; the scene's setting, unless given.", 1, 20),
    Field("main_hand", Kind.ENTRY, "Main hand", help="It also parries and reacts.", catalogue=WEAPONS, trains=True),
    Field("off_hand", Kind.ENTRY, "Off hand", help="A shield, or a second weapon.", catalogue=WEAPONS),
    Field("abilities", Kind.ENTRIES, "Abilities", (), "They grant reactions.", catalogue=ABILITIES, length=12),
    *SHARED_SHEET,
)
_TACTIC = (
    NAME,
    THEN,
    Field("resisted", Kind.BOOL, "Resisted", False, "A Mighty check that reaches the attack total stops it."),
    Field(
        "extra", Kind.BOOL, "On top of damage", False, "Otherwise it takes the place of damage, unless it adds some."
    ),
)
HOUSE_TERMS = HouseTerms(
    (open_list("tactics", "Tactics", _TACTIC),), {"tactics": _TACTICS}, traits=tuple(CLASS_ATTRIBUTES)
)

ORDERS = (
    Order("defend", "Make a defense check", "reaction"),
    Order("spend_mp", "Spend MP on the defense check", "reaction"),
    Order("parry", "Parry", "reaction"),
    Order("use_tactic", "Use the weapon's tactic", "tactic", is_trick=True),
    Order("deal_damage", "Deal damage, not the tactic", "tactic"),
    Order("no_called_shots", "Make no called shots", "shot"),
    Order("aim_to_kill", "Aim at a vital part", "shot"),
    Order("aim_to_blind", "Aim to blind", "shot"),
    Order("aim_to_deafen", "Aim to deafen", "shot"),
    Order("aim_to_stun", "Aim to stun", "shot"),
    Order("aim_to_slow", "Aim to slow", "shot"),
    Order("aim_at_hand", "Aim at the hand", "shot"),
    Order("aim_at_arm", "Aim at the arm", "shot"),
    Order("aim_to_bleed", "Aim to cause bleeding", "shot"),
    Order("aim_anywhere", "Aim at a rolled part", "shot"),
    Order("use_abilities", "Take every reaction that an ability grants", "ability"),
    Order("save_abilities", "Take no reaction that an ability grants", "ability"),
    Order("take_opportunities", "Make every attack of opportunity", "opportunity"),
    Order("let_go", "Make no attack of opportunity", "opportunity"),
    Order("dodge", "Dodge", "turn"),
    Order("keep_action", "Keep the action for a parry or a reaction", "turn"),
    Order("stabilise", "Stabilise dying allies first", "turn"),
)


def _check_sheet(sheet: Data) -> list[str]:
    warnings = []
    scores = sheet["attributes"].values()
    if sum(scores) > _STARTING_POINTS or max(scores) > _STARTING_MOST:
        warnings.append(
            f"attributes: more than a new character's {_STARTING_POINTS} points, none above {_STARTING_MOST}"
        )
    for skill in sheet["skills"]:
        if skill not in _SKILLS:
            warnings.append(f'skills: no rule uses "{skill}"{suggestion(skill, _SKILLS)}')
    for hand in ("main_hand", "off_hand"):
        weapon = sheet[hand]
        if weapon and weapon["class"] == "missile" and weapon["reach_m"] <= terms.PERSONAL_SPACE_M:
            warnings.append(f"{hand}: a missile weapon needs its range as reach_m")
    for n, ability in enumerate(sheet["abilities"], 1):
        if ability["effect"] == "absorb" and ability["trigger"] != terms.DAMAGED:
            raise InputError(f'the effect "absorb" needs the trigger "{terms.DAMAGED}"', f"abilities[{n}].trigger")
        if max(ability["mp_cost"], ability["mp_needed"]) > sheet["mp"]:
            warnings.append(f"mp: too few for the reaction of {ability['name'] or f'ability {n}'}")
    return warnings


def _check_settings(settings: Data) -> list[str]:
    rows = len(settings["body_table"])
    if not rows:
        raise InputError("needs at least one row", "body_table")
    return [] if rows == 6 else [f"body_table: with {rows} rows, a part is rolled on a d{rows}"]


def _make_rules(system: System, board: Board, entries: tuple[Entry, ...], settings: Data) -> Rules:
    return D6Rules(system, board, entries, settings, whole_entry(system.catalogues[0], "unarmed"))


SYSTEM = System(
    key="d6",
    title="d6",
    summary="A d6 attack check against a defense score that stands for the turn, after the game OSR+.",
    settings=SETTINGS,
    sheet=SHEET,
    catalogues=(WEAPONS, ABILITIES, ITEM_CATALOGUE),
    overlays=(REACH, THREAT, danger_overlay()),
    conditions=conditions.CONDITIONS,
    actions=ACTIONS,
    weapon_skills=WeaponSkills(("main_hand",), "class", "skills"),
    display=Display(
        offers.offers,
        previews.preview,
        questions.QUESTIONS,
        describe.status,
        describe.stat_block,
        offers.aftermath,
        previews.path_marks,
    ),
    saves=SAVES,
    orders=ORDERS,
    odds_flags=(
        _choice("reaction", "Reaction", ("defend", "parry"), "How the target meets the attack."),
        _choice("called_shot", "Called shot", ("none", "part", "vital"), "Aim at a body part, or at a vital one."),
        Field("spend_mp", Kind.BOOL, "Spend MP", False, "The target buys advantage on its defense check."),
    ),
    odds=odds.command,
    counters=(
        ("past_ally_hits", "Hits past an ally or barrier"),
        ("parries", "Blows parried"),
        ("ripostes", "Ripostes"),
        ("reactions", "Other reactions"),
        ("mp_defenses", "Defense checks with MP"),
        ("dodges", "Dodges"),
        ("tactics", "Tactics in place of damage"),
        ("disarms", "Disarms"),
        ("bleeds", "Bleeding from a weapon"),
        ("called_shots", "Called shots"),
        ("fatal_perils", "Fatal perils"),
        ("opportunity_attacks", "Attacks of opportunity"),
        ("break_aways", "Break-aways"),
        ("stabilised", "Allies stabilised"),
    ),
    check_sheet=_check_sheet,
    check_settings=_check_settings,
    make_advice=D6Advice,
    make_rules=_make_rules,
    house_terms=HOUSE_TERMS,
)
