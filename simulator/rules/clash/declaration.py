# not compiled
"""What `clash` declares: its settings, sheet, overlays, plan orders and flags."""

from __future__ import annotations

from simulator.errors import InputError
from simulator.fight.danger import danger_overlay
from simulator.fight.house_fields import ITEM_CATALOGUE, NAME, SHARED_SHEET, THEN, HouseTerms, open_list
from simulator.fight.overlays import REACH, THREAT
from simulator.fight.system import MAX_ROUNDS, Display, Order, Overlay, System, WeaponSkills
from simulator.rules.clash import odds
from simulator.rules.clash.actions import ACTIONS
from simulator.rules.clash.advice import ClashAdvice
from simulator.rules.clash.aims import FIXED_KEYS
from simulator.rules.clash.conditions import CONDITIONS
from simulator.rules.clash.display import describe, offers, overlays, previews, questions
from simulator.rules.clash.maneuvers import MANEUVERS
from simulator.rules.clash.rules import ClashRules
from simulator.rules.clash.saves import SAVES
from simulator.rules.clash.sheet import MOST_GIFTS
from simulator.rules.clash.terms import THREATS, Maneuver
from simulator.schema import Data, Field, Kind
from simulator.validation import shipped_catalogue

PROWESSES = ("strength", "awareness", "attunement", "intellect", "presence")
DEFENSES = ("reflex", "vigor", "will")
TRAITS = ("intimate", "thrown", "missile", "precise", "two-handed", "natural")
DAMAGE_TYPES = ("physical", "fire", "cold", "lightning", "poison", "psychic")
_DAMAGE_TYPE = Field(
    "damage_type",
    Kind.CHOICE,
    "Damage type",
    "physical",
    "Resistance and Vulnerability go by it.",
    choices=DAMAGE_TYPES,
    open=True,
)

WEAPON = (
    Field("name", Kind.TEXT, "Name", "weapon"),
    Field("damage", Kind.DICE, "Damage", 1, "Each Degree adds a die of the first size, or 1 to flat damage."),
    _DAMAGE_TYPE,
    Field(
        "prowess",
        Kind.CHOICE,
        "Prowess",
        None,
        "Strength if left out, or Awareness for a Missile or Precise weapon.",
        choices=PROWESSES,
    ),
    Field("skilled", Kind.BOOL, "Skilled", False, "Its owner adds Mastery to attacks with it."),
    Field("reach_m", Kind.NUMBER, "Reach", 2, "Beyond 2 m it strikes past allies and low barriers.", 0.5, 500, "m"),
    Field(
        "range_m",
        Kind.NUMBER,
        "Range",
        None,
        "For a Thrown (10 m if left out) or Missile (40 m) weapon.",
        0.5,
        500,
        "m",
    ),
    Field(
        "traits",
        Kind.NAMES,
        "Traits",
        None,
        "Intimate rolls damage in close quarters. Precise uses Awareness. Natural cannot be disarmed.",
        choices=TRAITS,
        aliases=(("ranged", "missile"), ("2h", "two-handed")),
    ),
    Field("shield", Kind.INT, "Shield bonus", 0, "Added to Reflex for a Response. A shield is not a weapon.", 0, 5),
    Field("more_targets", Kind.INT, "More targets", 0, "How many it may strike beyond the main one.", 0, 20),
    Field("area_m", Kind.NUMBER, "Area", 0, "The radius of the area that it may strike.", 0, 40, "m"),
)
INTENT = (
    Field("damage", Kind.DICE, "Damage", None, "Dice that each loser suffers."),
    _DAMAGE_TYPE,
    Field(
        "maneuver",
        Kind.CHOICE,
        "Maneuver",
        None,
        "One that each loser suffers.",
        choices=tuple(maneuver.key for maneuver in MANEUVERS),
        listed_in="maneuvers",
        aliases=(("find the gap", "gap"), ("push", "shove")),
    ),
    Field(
        "condition",
        Kind.CHOICE,
        "Condition",
        None,
        "One that each loser gains.",
        choices=tuple(each.name for each in CONDITIONS if each.given),
        listed_in="conditions",
    ),
    Field("more_targets", Kind.INT, "More targets", None, "How many it may take beyond the main one.", 0, 20),
    Field("area_m", Kind.NUMBER, "Area", None, "The radius of the area that it may fill.", 0, 40, "m"),
    Field("ward", Kind.INT, "Ward", None, "Resistance to all damage, through the next round.", 0, 50),
)
GIFT = (
    Field("name", Kind.TEXT, "Name", "Gift"),
    Field("range_m", Kind.NUMBER, "Range", 20, "Only walls and shut doors block it.", 0.5, 500, "m"),
    Field("defense", Kind.CHOICE, "Defense", "reflex", "What its targets Test with.", choices=DEFENSES),
    Field("intents", Kind.TABLES, "Intents", None, "Its effects, which all happen together.", fields=INTENT, length=12),
)
WEAPONS = shipped_catalogue("clash", "weapons", "weapon", WEAPON, "damage")
GIFTS = shipped_catalogue("clash", "gifts", "Gift", GIFT, "intents")


def _score(key: str, help: str, trains: bool = True) -> Field:
    return Field(key, Kind.INT, key.capitalize(), 0, help, -5, 20, trains=trains)


SHEET = (
    Field(
        "level", Kind.INT, "Level", 1, "Adds to each pool of HP. Mastery is half of it, rounded up.", 0, 40, trains=True
    ),
    Field(
        "prowess",
        Kind.TABLE,
        "Prowess",
        fields=(
            _score("strength", "Melee and thrown weapons, Maneuvers and escapes. Starting values are 0 to 3."),
            _score("awareness", "Missile and Precise weapons, and Find the Gap."),
            _score("attunement", "Every Test of magic."),
            _score("intellect", "Only for a weapon that names it.", False),
            _score("presence", "Only for a weapon that names it.", False),
        ),
    ),
    Field(
        "defenses",
        Kind.TABLE,
        "Defenses",
        fields=(
            _score("reflex", "Against weapons and other threats from outside, and for initiative."),
            _score("vigor", "Against Maneuvers, attacks inside the body, and death. Adds to each pool of HP."),
            _score("will", "Against attacks on the mind, and Find the Gap."),
        ),
    ),
    Field(
        "skills",
        Kind.NAMES,
        "Skills",
        None,
        "Where it adds Mastery. Each weapon has its own Skilled box.",
        choices=("unarmed", "maneuvers", "magic"),
        trains=True,
    ),
    Field("wounds", Kind.INT, "Wounds", 3, "Its pools of 5 + level + Vigor HP; 1 suits a minion.", 1, 100),
    Field(
        "armor",
        Kind.INT,
        "Armor",
        0,
        "Physical Resistance, from 1 for heavy clothes to 5 for full plate.",
        0,
        20,
        trains=True,
    ),
    Field(
        "resistance",
        Kind.SCORES,
        "Resistance",
        0,
        "Taken off damage of a type, down to half. Armor adds to it.",
        0,
        999,
        choices=DAMAGE_TYPES,
        open=True,
    ),
    Field(
        "vulnerability",
        Kind.SCORES,
        "Vulnerability",
        0,
        "Added to damage of a type, after Resistance.",
        0,
        999,
        choices=DAMAGE_TYPES,
        open=True,
    ),
    Field("burden", Kind.INT, "Burden", 0, "Added to the 10 that initiative and death Tests must meet.", 0, 20),
    Field("pace_m", Kind.NUMBER, "Pace", 10, "How far one Action, or a won Position, moves it.", 2, 60, "m"),
    Field("main_hand", Kind.ENTRY, "Main hand", None, "Empty, it deals 1.", catalogue=WEAPONS, trains=True),
    Field("off_hand", Kind.ENTRY, "Off hand", None, "A second weapon, or a shield.", catalogue=WEAPONS),
    Field(
        "carried", Kind.ENTRIES, "Carried", None, "Weapons that take an Action to prepare.", catalogue=WEAPONS, length=8
    ),
    Field("gifts", Kind.ENTRIES, "Gifts", None, "Its magic.", catalogue=GIFTS, length=MOST_GIFTS),
    *SHARED_SHEET,
)
_MANEUVER = (
    NAME,
    Field("defense", Kind.CHOICE, "Defense", "reflex_or_vigor", "What opposes it.", choices=tuple(THREATS)),
    Field("prowess", Kind.CHOICE, "Prowess", "strength", "What its user Tests with.", choices=PROWESSES),
    THEN,
)
HOUSE_TERMS = HouseTerms(
    (open_list("maneuvers", "Maneuvers", _MANEUVER),),
    {"maneuvers": (*FIXED_KEYS, *(word for each in MANEUVERS for word in (each.key, each.name)))},
    TRAITS,
    has_criticals=True,
)
SETTINGS = (
    Field(
        "degree_step",
        Kind.INT,
        "Margin per Degree",
        10,
        "The winner gains a Degree for each full step of this size.",
        1,
        100,
    ),
    Field("mastery_on_defense", Kind.BOOL, "Mastery on Defenses", False, "Every Defense adds Mastery.", ruling=True),
    Field(
        "prowess_adds_damage",
        Kind.BOOL,
        "Prowess adds to damage",
        False,
        "A weapon's Prowess counts as a damage bonus.",
        ruling=True,
    ),
    Field(
        "obstructed_by",
        Kind.CHOICE,
        "Aim is obstructed by",
        "reach",
        "reach: any adversary whose own melee reach covers the shooter. adjacent: only one next to it.",
        choices=("reach", "adjacent"),
        ruling=True,
    ),
    Field(
        "defender_shoots",
        Kind.BOOL,
        "Defenders shoot back",
        True,
        "A defender may aim for Damage with a prepared Missile weapon.",
        ruling=True,
    ),
    Field(
        "interrupts",
        Kind.BOOL,
        "Two weapons interrupt moves",
        True,
        "The two-weapon attack may be made on an enemy who is leaving reach.",
        ruling=True,
    ),
    MAX_ROUNDS,
)
_AIMS = {"damage": "Damage", "position": "Position", "magic": "Magic"} | {each.key: each.name for each in MANEUVERS}
_TRICKS = {each.key for each in MANEUVERS}
ORDERS = (
    *(Order(f"aim_{key}", f"Attack with {label}", "turn", key in _TRICKS) for key, label in _AIMS.items()),
    *(Order(f"reply_{key}", f"Defend with {label}", "reaction", key in _TRICKS) for key, label in _AIMS.items()),
    Order("knock_out", "Knock fallen foes out", "mercy"),
    Order("leave_dying", "Leave fallen foes dying", "mercy"),
)
ODDS_FLAGS = (
    Field(
        "reaction",
        Kind.CHOICE,
        "Defender's aim",
        None,
        "Left out: damage, or position where the defender cannot reach.",
        choices=("damage", "position"),
    ),
    Field("hand", Kind.CHOICE, "Attacking hand", "main", "The hand whose weapon attacks.", choices=("main", "off")),
    Field("shield", Kind.BOOL, "Shield", False, "The defender spends its Response on its shield."),
)


def _counters(maneuver: Maneuver) -> list[tuple[str, str]]:
    """Escapes are listed next to the grapples that they end."""
    return [(maneuver.key, maneuver.plural), *([("escape", "Escapes")] if maneuver.key == "grapple" else [])]


COUNTERS = (
    ("hit_back", "Defenders who won with Damage"),
    ("degree", "Wins with a Degree"),
    ("charge", "Charges"),
    ("position", "Positions won"),
    ("past_ally", "Wins past an ally or barrier"),
    *(counter for maneuver in MANEUVERS for counter in _counters(maneuver)),
    ("close_quarters", "Hits weakened by close quarters"),
    ("obstructed", "Obstructed shots"),
    ("two_weapons", "Two-weapon attacks"),
    ("interrupt", "Moves interrupted"),
    ("shield", "Shields raised"),
    ("magic", "Gifts that took effect"),
    ("channel", "Defenders who Channeled"),
    ("multiple_targets", "Attacks on several targets"),
    ("ward", "Wards"),
    ("knockout", "Knockouts"),
    ("death_test", "Death Tests"),
)


def check_sheet(sheet: Data) -> list[str]:
    """Refuse hands and Gifts that cannot work, and warn of what has no effect."""
    main, off = sheet["main_hand"], sheet["off_hand"]
    if off and "two-handed" in off["traits"]:
        raise InputError(f"{off['name']} takes both hands; put it in the main hand", "off_hand")
    if main and off and "two-handed" in main["traits"]:
        raise InputError(f"{main['name']} takes both hands, so the off hand must be empty", "off_hand")
    warnings = [
        f"{weapon['name']} has a range, but is neither thrown nor missile"
        for weapon in (main, off, *sheet["carried"])
        if weapon and weapon["range_m"] and not {"thrown", "missile"} & set(weapon["traits"])
    ]
    for number, gift in enumerate(sheet["gifts"], 1):
        intents, where = gift["intents"], f"gifts[{number}].intents"
        if len([intent for intent in intents if intent["damage"] is not None]) > 1:
            raise InputError("a Gift has one damage Intent; add the dice together, as in d8+d6", where)
        if not any(
            each["damage"] is not None or each["maneuver"] or each["condition"] or each["ward"] for each in intents
        ):
            raise InputError(f"{gift['name']} does nothing; it needs damage, a maneuver, a condition or a ward", where)
    return warnings


SYSTEM = System(
    key="clash",
    title="Clash",
    summary="Both sides choose an aim unseen and make an opposed d20 Test; only the winner's aim happens.",
    settings=SETTINGS,
    sheet=SHEET,
    catalogues=(WEAPONS, GIFTS, ITEM_CATALOGUE),
    overlays=(
        REACH,
        THREAT,
        Overlay("charge", "Charge", "C", (("charge", "A Charge strikes here"),), overlays.charge_marks),
        Overlay("position", "Position", "P", (("evade", "A won Position can end here"),), overlays.position_marks),
        danger_overlay(odds.throw_range),
    ),
    conditions=CONDITIONS,
    actions=ACTIONS,
    weapon_skills=WeaponSkills(("main_hand", "off_hand"), "skilled", shield_key="shield"),
    display=Display(
        offers.offers,
        previews.preview,
        questions.QUESTIONS,
        describe.status,
        describe.stat_block,
        path_marks=overlays.interruption_marks,
    ),
    saves=SAVES,
    orders=ORDERS,
    odds_flags=ODDS_FLAGS,
    odds=odds.command,
    counters=COUNTERS,
    check_sheet=check_sheet,
    check_settings=lambda settings: [],
    make_rules=ClashRules,
    make_advice=ClashAdvice,
    house_terms=HOUSE_TERMS,
)
