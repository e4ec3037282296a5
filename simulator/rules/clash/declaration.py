# not compiled
"""What `clash` declares about itself."""

from simulator.bots.plans import TURN
from simulator.fight.overlays import REACH, THREAT
from simulator.fight.system import Order, Overlay, System
from simulator.rules.clash import fields, orders
from simulator.rules.clash.rules import ClashRules
from simulator.rules.clash.stances import CONDITIONS
from simulator.schema import Field, Kind

SYSTEM = System(
    key="clash",
    title="Clash",
    summary="Both sides choose an aim unseen and make an opposed d20 Test; only the winner's aim happens.",
    settings=fields.SETTINGS,
    sheet=fields.SHEET,
    catalogues=(fields.WEAPONS, fields.GIFTS),
    overlays=(
        REACH,
        THREAT,
        Overlay("charge", "Charge", "C", (("charge", "A Charge strikes here"),)),
        Overlay("position", "Position", "P", (("evade", "A won Position can end here"),)),
    ),
    conditions=tuple(CONDITIONS),
    orders=(
        *(Order(f"aim_{key}", f"Attack with {label}", TURN) for key, label in orders.AIMS.items()),
        *(Order(f"reply_{key}", f"Defend with {label}", orders.REACTION) for key, label in orders.AIMS.items()),
        Order(orders.KNOCK_OUT, "Knock fallen foes out", orders.MERCY),
        Order(orders.KILL, "Leave fallen foes dying", orders.MERCY),
    ),
    odds_flags=(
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
    ),
    counters=(
        ("hit_back", "Defenders who won with Damage"),
        ("degree", "Wins with a Degree"),
        ("charge", "Charges"),
        ("position", "Positions won"),
        ("past_ally", "Wins past an ally or barrier"),
        ("disarm", "Disarms"),
        ("shove", "Shoves back"),
        ("floor", "Shoves to the floor"),
        ("daze", "Dazes"),
        ("blind", "Blindings"),
        ("grapple", "Grapples"),
        ("escape", "Escapes"),
        ("gap", "Gaps found"),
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
    ),
    check_sheet=fields.check_sheet,
    check_settings=lambda settings: [],
    make_rules=ClashRules,
)
