"""What `threshold` declares: its settings, sheet, overlays, plan orders and flags."""

from __future__ import annotations

from simulator.errors import InputError, suggestion
from simulator.fight.danger import danger_overlay
from simulator.fight.house_fields import ITEM_CATALOGUE, NAME, SHARED_SHEET, THEN, HouseTerms, open_list
from simulator.fight.overlays import REACH, THREAT
from simulator.fight.system import MAX_ROUNDS, Display, Order, Overlay, System, WeaponSkills
from simulator.rules.threshold import odds, stunts
from simulator.rules.threshold.actions import ACTIONS
from simulator.rules.threshold.advice import ThresholdAdvice
from simulator.rules.threshold.conditions import CONDITIONS
from simulator.rules.threshold.display import describe, offers, previews, questions
from simulator.rules.threshold.rules import ThresholdRules
from simulator.rules.threshold.saves import SAVES
from simulator.rules.threshold.sheet import READY_ITEMS, Weapon
from simulator.schema import Data, Field, Kind
from simulator.validation import shipped_catalogue

SKILLS = ("swords", "axes", "hammers", "spears", "knives", "shields", "bows", "brawling", "evade", "crafts")
TRAITS = ("piercing", "subtle", "shield", "special", "thrown", "natural")
_AGI = (("agi", "agl"), ("agility", "agl"), ("strength", "str"), ("constitution", "con"))

WEAPON = (
    Field("name", Kind.TEXT, "Name", "weapon"),
    Field("skill", Kind.CHOICE, "Skill", "brawling", choices=SKILLS, open=True),
    Field("damage", Kind.DICE, "Damage", "d6"),
    Field("attribute", Kind.CHOICE, "Attribute", "str", "Gives the Talent Die.", choices=("str", "agl"), aliases=_AGI),
    Field("reach_m", Kind.NUMBER, "Reach", 2, "Over 2 m strikes past allies and low barriers.", 0.5, 20, "m"),
    Field("range_m", Kind.NUMBER, "Range", 0, "For a bow, or a weapon with the trait thrown.", 0, 500, "m"),
    Field("hands", Kind.INT, "Hands", 1, low=1, high=2),
    Field("str_required", Kind.INT, "STR required", 0, high=99),
    Field("durability", Kind.INT, "Durability", None, "Without one, no parried blow harms it.", high=999),
    Field("traits", Kind.NAMES, "Traits", choices=TRAITS),
    Field("damaged", Kind.BOOL, "Damaged", False),
)
WEAPONS = shipped_catalogue("threshold", "weapons", "weapon", WEAPON, "damage")

SHEET = (
    Field(
        "attributes",
        Kind.TABLE,
        "Attributes",
        fields=tuple(Field(key, Kind.INT, key.upper(), 10, low=1, high=40) for key in ("str", "agl", "con")),
        aliases=_AGI,
        trains=True,
    ),
    Field("hp", Kind.INT, "HP", None, "CON, unless given.", 1, 9999),
    Field("armor", Kind.INT, "Armor Rating", 0, "Leather 1, studded 2, chain 4, plate 6.", high=99),
    Field("skills", Kind.SCORES, "Skills", 5, "An unlisted skill is 5.", 2, 19, choices=SKILLS, open=True, trains=True),
    Field("main_hand", Kind.ENTRY, "Main hand", catalogue=WEAPONS, trains=True),
    Field("off_hand", Kind.ENTRY, "Off hand", None, "Needs 3 more STR; attacks have Disfavor.", catalogue=WEAPONS),
    Field("two_handed_grip", Kind.BOOL, "Two-handed grip", False, "A one-handed weapon then needs 3 less STR."),
    Field("ready", Kind.ENTRIES, "Ready", None, "Free to draw; three at most, with the hands.", catalogue=WEAPONS),
    Field("inventory", Kind.ENTRIES, "Inventory", None, "Taking one out is an action.", catalogue=WEAPONS, length=20),
    *SHARED_SHEET,
)


def _choice(key: str, label: str, choices: tuple[str, ...], help: str) -> Field:
    return Field(key, Kind.CHOICE, label, choices[0], help, choices=choices, ruling=True)


SETTINGS = (
    _choice("contest", "Contests", ("higher", "lower"), "Which of two ordinary successes ranks above the other."),
    _choice(
        "armor",
        "Armor",
        ("threshold", "reduction"),
        "threshold: the attack die must be higher than the Armor Rating. reduction: the rating comes off the damage.",
    ),
    _choice("initiative", "Initiative", ("each_round", "once"), "How often the turn order is drawn."),
    _choice(
        "both_hands",
        "Striking with both hands",
        ("worse_hand", "main_hand"),
        "worse_hand: the lower skill, and the Disfavor of the hand that has more. main_hand: the main hand's alone.",
    ),
    Field("move_m", Kind.NUMBER, "Move", 10, "One move. A dash gives a second.", 0, 100, "m", ruling=True),
    Field("reactions_per_round", Kind.INT, "Reactions a round", 1, "For each fighter.", 0, 10, ruling=True),
    Field(
        "reaction_costs_action",
        Kind.BOOL,
        "A reaction costs the action",
        False,
        "A fighter then either acts or reacts in a round.",
        ruling=True,
    ),
    Field(
        "reach_past",
        Kind.BOOL,
        "Strike past allies",
        True,
        "A reach over 2 m strikes past allies and low barriers.",
        game_rule=True,
    ),
    Field("evade_m", Kind.NUMBER, "Evade move", 2, "How far a won Evade can move.", 0, 20, "m", game_rule=True),
    Field(
        "stunt_tiers",
        Kind.INTS,
        "Stunt Thresholds",
        (3, 6, 9, 12),
        "For a flourish, two actions in one, a condition, and an area. The game gives the 6 and the 12.",
        high=20,
        length=4,
        ruling=True,
    ),
    Field("scatter", Kind.DICE, "Disarm scatter", "d6", "The metres that a disarmed weapon flies.", game_rule=True),
    MAX_ROUNDS,
)

ODDS_FLAGS = (
    Field(
        "reaction",
        Kind.CHOICE,
        "Reaction",
        "none",
        "The target's reaction.",
        choices=("none", "parry", "counter", "evade"),
    ),
    Field("hand", Kind.CHOICE, "Hand", "main", "The hand that attacks.", choices=("main", "off")),
    Field(
        "parry_with", Kind.CHOICE, "Parry with", "main", "The hand that parries or counters.", choices=("main", "off")
    ),
    Field("convert", Kind.BOOL, "Convert", False, "Trade a counterattack for a Parry whenever allowed."),
    Field("stunt", Kind.INT, "Stunt", None, "The Threshold of a stunt that adds no damage.", high=99),
    Field("spend_hp", Kind.INT, "Spend HP", 0, "HP spent to lower the Stunt Threshold."),
)

ORDERS = (
    Order("disarm", "Disarm", "turn", is_trick=True),
    Order("grapple", "Grapple", "turn", is_trick=True),
    Order("stunt_flourish", "Stunt: flourish", "turn"),
    Order("stunt_shove", "Stunt: shove", "turn"),
    Order("stunt_prone", "Stunt: knock prone", "turn"),
    Order("stunt_dazed", "Stunt: daze", "turn"),
    Order("stunt_exhausted", "Stunt: exhaust", "turn"),
    Order("stunt_area", "Stunt: sweep or volley", "turn"),
    Order("parry", "React with a Parry", "reaction"),
    Order("counter", "React with a Counterattack", "reaction"),
    Order("evade", "React with an Evade", "reaction"),
    Order("no_reaction", "Do not react", "reaction"),
    Order("death_clock", "On a Bullseye, strike at the Death Clock", "critical"),
)

_STUNT = (NAME, Field("threshold", Kind.INT, "Threshold", 9, "The attack die must be higher.", 0, 20), THEN)
_CRITICAL = (NAME, Field("roll", Kind.CHOICE, "Roll", "ace", choices=("ace", "bullseye"), required=True), THEN)
HOUSE_TERMS = HouseTerms(
    (open_list("stunts", "Stunts", _STUNT), open_list("criticals", "Critical effects", _CRITICAL)),
    {
        "stunts": tuple(word for each in stunts.listed(list(CONDITIONS)) for word in (each.key, each.name)),
        "criticals": ("trip", "free_attack", "bypass", "death_clock"),
    },
    TRAITS,
    has_criticals=True,
    has_stunts=True,
    advantage="Favor",
    disadvantage="Disfavor",
)

COUNTERS = (
    ("past", "Hits past an ally or barrier"),
    ("critical", "Critical hits"),
    ("parry", "Blows parried"),
    ("counter", "Counterattacks that hit"),
    ("evade", "Blows evaded"),
    ("damaged", "Weapons damaged"),
    ("broken", "Weapons broken"),
    ("stunt", "Stunts that worked"),
    ("disarm", "Disarms"),
    ("grapple", "Grapples"),
)


def check_sheet(sheet: Data) -> list[str]:
    """Refuse gear that cannot be held as the sheet has it, and warn of what works badly."""
    strength, grip = sheet["attributes"]["str"], sheet["two_handed_grip"]
    main, off = (Weapon(sheet[key]) if sheet[key] else None for key in ("main_hand", "off_hand"))
    if off and off.hands == 2:
        raise InputError(f"{off.name} takes both hands, so it goes in main_hand", "off_hand")
    if off and main and main.hands == 2:
        raise InputError(f"no hand is free for {off.name}: {main.name} takes both", "off_hand")
    if off and grip:
        raise InputError(f"no hand is free for {off.name} with a two-handed grip", "off_hand")
    ready = (
        len(sheet["ready"]) + len(sheet["items"]) + sum(1 for weapon in (main, off) if weapon and not weapon.natural)
    )
    if ready > READY_ITEMS:
        key, mend = ("ready", "move some to inventory") if sheet["ready"] else ("items", "take some away")
        raise InputError(f"{ready} items are ready, the hands included; {mend} to leave 3", key)
    warnings = []
    for key, weapon in (("main_hand", main), ("off_hand", off)):
        if weapon and strength < (needed := weapon.needs(grip, key == "off_hand")):
            place = "in the off hand" if key == "off_hand" else "in both hands" if grip else "as it is held"
            if weapon.is_unusable(strength, grip, key == "off_hand"):
                cause = (
                    f"{weapon.name} is too heavy to wield: it needs STR {needed} {place}, and {strength} is under half"
                )
                raise InputError(cause, key)
            warnings.append(f"{key}: {weapon.name} needs STR {needed} {place}, so STR {strength} gives Disfavor")
    carried = [weapon for weapon in (main, off) if weapon]
    for key in ("ready", "inventory"):
        for weapon in map(Weapon, sheet[key]):
            carried.append(weapon)
            if weapon.is_unusable(strength, True, False):
                warnings.append(f"{key}: {weapon.name} is too heavy to wield with STR {strength}")
    used = [*SKILLS, *(weapon.skill for weapon in carried)]
    unused = [skill for skill in sheet["skills"] if skill not in used]
    return warnings + [f'skills: nothing uses "{skill}"{suggestion(skill, used)}' for skill in unused]


def check_settings(settings: Data) -> list[str]:
    """Warn of settings that pull against each other."""
    if settings["contest"] == "lower" and settings["armor"] == "threshold":
        return ['contest = "lower" pulls against armor = "threshold": Disfavor can then help a roll over armor']
    return []


SYSTEM = System(
    key="threshold",
    title="Threshold",
    summary="d20 roll-under melee with Parry, Counterattack, Evade, stunts and disarms",
    settings=SETTINGS,
    sheet=SHEET,
    catalogues=(WEAPONS, ITEM_CATALOGUE),
    overlays=(
        REACH,
        THREAT,
        Overlay("evade", "Evade", "E", (("evade", "Evade cell: foes that reach it"),), previews.evade_marks),
        Overlay("scatter", "Scatter", "D", (("scatter", "Where a disarmed weapon lands"),), previews.scatter_marks),
        danger_overlay(lambda me: me.kit.throw.reach if me.kit.throw else 0.0),
    ),
    conditions=CONDITIONS,
    actions=ACTIONS,
    weapon_skills=WeaponSkills(("main_hand", "off_hand"), "skill", "skills"),
    display=Display(
        offers.offers, previews.preview, questions.QUESTIONS, describe.status, describe.stat_block, offers.aftermath
    ),
    saves=SAVES,
    orders=ORDERS,
    odds_flags=ODDS_FLAGS,
    odds=odds.command,
    counters=COUNTERS,
    check_sheet=check_sheet,
    check_settings=check_settings,
    make_rules=ThresholdRules,
    make_advice=ThresholdAdvice,
    house_terms=HOUSE_TERMS,
)
