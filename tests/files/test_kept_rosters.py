"""Rosters as people keep them: other headings, stat blocks, workbooks and other games' bestiaries."""

import pytest

from simulator import rules
from simulator.errors import InputError
from simulator.files.columns import Columns, wording
from simulator.files.reading import NOT_UNICODE
from simulator.files.rosters import Roster, read_roster
from tests.files.bestiary import KINDS, ODD_ROW, as_csv, as_xlsx, bestiary


@pytest.fixture
def read(write):
    """The fighters, and the warnings as one text."""

    def read(content, system="threshold"):
        warnings = []
        return read_roster(write(content, "party.csv"), rules.system(system), warnings), "\n".join(warnings)

    return read


@pytest.mark.parametrize(
    ("system", "headings", "cells", "expected"),
    [
        *(("threshold", each, "18", {"hp": 18}) for each in ("Hit Points:", "HitPoints", "Max HP", "HP (avg)", "H.P.")),
        *(("d6", "Health", each, {"hp": 18}) for each in ("18 (4d8)", "4d8 (18)", "18/18", "18 HP", "18 [4d6+4]")),
        ("threshold", "STR,Dex,CON score", "15 (+2),8 (−1),10 (0)", {"attributes": {"str": 15, "agl": 8, "con": 10}}),
        ("threshold", "Armour,Dodge", "Chain mail,12", {"armor": 4, "skills": {"evade": 12}}),
        ("threshold", "Armor,Swords skill", "Scale (3),14", {"armor": 3, "skills": {"swords": 14}}),
        ("threshold", "Skills", "Swords (12); Evade 9", {"skills": {"swords": 12, "evade": 9}}),
        *(("clash", "Size", each, {"size": 2}) for each in ("Large", "L", "large giant", "2×2", "Large (tall)", "2")),
        *(("d6", "Size", each, {"size": 1}) for each in ("Tiny", "Medium or Small", "Medium swarm of Tiny beasts")),
        *(("threshold", "Side,HP,Weapon,Plan,Size", ",".join([each] * 5), {}) for each in ("NA", "N/A", "#N/A")),
        *(("threshold", "Weapon", each, {"main_hand": "battleaxe"}) for each in ("Battle Axe", "battle-axe")),
        (
            "threshold",
            "Weapon,Ready",
            '"Sword, short",Hand axe; Daggers',
            {"main_hand": "short sword", "ready": ["handaxe", "dagger"]},
        ),
        ("threshold", "Shield", "Small Shield", {"off_hand": "small shield"}),
        ("threshold", "Weapon,Damage", "Tusks,7 (2d6) piercing", {"main_hand": {"name": "Tusks", "damage": "2d6"}}),
        (
            "d6",
            "Primary weapon,Defence,Armour",
            "Great Axe,4,6",
            {"main_hand": "greataxe", "defense": 4, "armor_points": 6},
        ),
        ("d6", "Might,Agility", "5,3", {"attributes": {"mighty": 5, "deft": 3}}),
        ("clash", "Lvl,STR,Speed", "3,+2,8 m", {"level": 3, "prowess": {"strength": 2}, "pace_m": 8}),
        ("clash", "Weapon,Vigour", "Shortsword,-1", {"main_hand": "short sword", "defenses": {"vigor": -1}}),
    ],
)
def test_what_people_write_is_understood(read, system, headings, cells, expected):
    assert read(f"Monster,{headings}\nNan,{cells}\n", system) == ([{"name": "Nan", **expected}], "")


@pytest.mark.parametrize(
    ("system", "heading", "cell", "told"),
    [
        *((key, "AC", "15", "not on this system's sheet") for key in rules.SYSTEM_KEYS),
        ("threshold", "Armor Class", "15", "not on this system's sheet"),
        ("threshold", "alt", "", "not on this system's sheet"),
        ("threshold", "Strenght", "15", 'did you mean "str"?'),
        ("threshold", "Position", "Captain", "do not fit Position"),
        ("threshold", "Picture", "art/orc.png", "do not fit Picture"),
        ("threshold", "DEX", "+2", "holds modifiers"),
        ("threshold", "Traits", "Keen smell", "no column names one"),
        ("threshold", "Shield", "yes", "do not fit Off hand"),
        ("d6", "Class", "Fighter", "do not fit Main hand: Class"),
        ("d6", "STR", "15 (+2)", "seldom above 7"),
        ("clash", "STR", "15 (+2)", "seldom above 7"),
        ("clash", "Speed", "30", "seldom above 19"),
        ("clash", "Speed", "30 ft.", "do not fit Pace"),
        ("clash", "Hit Points", "18", "not on this system's sheet"),
    ],
)
def test_what_would_be_misread_is_left_out_and_told(read, system, heading, cell, told):
    fighters, warnings = read(f"Name,{heading}\nOrc,{cell}\n", system)
    assert fighters == [{"name": "Orc"}] and f'"{heading}"' in warnings and told in warnings and "left out" in warnings


def test_a_large_figure_under_the_sheets_own_heading_is_doubted_and_on_a_d20_sheet_left_out(read):
    fighters, warnings = read("Name,Armor\nOrc,15 (hide)\n")
    assert fighters == [{"name": "Orc", "armor": 15}] and "seldom above 9" in warnings
    assert read("Name,Armor,WIS,CR\nOrc,15 (hide),9,1\n")[0] == [{"name": "Orc"}]


@pytest.mark.parametrize("content", ["Name,DEX,AGL\nA,9,12", "Name,AGL,Agility\nA,12,12", "Name,AGL,Agility\nA,,12"])
def test_a_second_column_that_leaves_no_doubt_is_left_out(read, content):
    fighters, warnings = read(content)
    assert fighters == [{"name": "A", "attributes": {"agl": 12}}] and "left out" in warnings


@pytest.mark.parametrize(("place", "key", "hp"), [(1, None, 9), (2, None, 5), (1, "hp", 5), (2, "hp", 9)])
def test_one_choice_settles_two_rival_columns(write, place, key, hp):
    roster = Roster(write("Name,HP,Health\nA,5,9\n"), rules.system("threshold"))
    roster.assign(place, roster.columns.all.get(key))
    assert roster.fighters(roster.table.rows, []) == [{"name": "A", "hp": hp}]


@pytest.mark.parametrize("content", ["Name,Weapon,Damage\nA,Long Spear,d10", "Name,Weapon\nA,Longspear (d10)"])
def test_a_known_weapon_with_other_dice_keeps_its_skill_and_reach(read, content):
    weapon = read(content)[0][0]["main_hand"]
    assert (weapon["damage"], weapon["skill"], weapon["reach_m"]) == ("d10", "spears", 4)


@pytest.mark.parametrize("system", rules.SYSTEM_KEYS)
@pytest.mark.parametrize("damage", ["2-12", "2–12", "1d8/1d10", "1d8 (1d10)", "12-Feb", "2026-02-12"])
@pytest.mark.parametrize("form", ["Weapon,main_hand.damage\nA,dagger,{}", "AC,CR,Weapon,Dmg\nA,1,1,dagger,{}"])
def test_doubtful_dice_are_asked_about(read, system, damage, form):
    with pytest.raises(InputError, match=r'row \d \("A"\), main_hand.damage: .*(?i:which dice)'):
        read("Name," + form.format(damage), system)


@pytest.mark.parametrize("cell", ["dagger; claws (2-12)", "[{ name = 'Paw', Damage = '2-12' }]"])
def test_doubtful_dice_inside_gear_are_asked_about(read, cell):
    with pytest.raises(InputError, match=r"(?i)which dice"):
        read(as_csv([["Name", "Ready"], ["A", cell]]))


@pytest.mark.parametrize("system", rules.SYSTEM_KEYS)
@pytest.mark.parametrize("saved", [as_csv, lambda rows: as_xlsx({"Monsters": rows})], ids=["csv", "xlsx"])
def test_a_bestiary_gives_what_fits_and_nothing_else(read, system, saved):
    rows, expected = bestiary(), []
    assert (len(rows), {len(row) for row in rows}) == (322, {38})
    for n in range(321):
        name, _, size, strength, hp = KINDS[n % len(KINDS)]
        attributes = {"str": strength, "agl": 8 + n % 9, "con": 10 + n % 11}
        sheet = {"threshold": {"hp": hp, "attributes": attributes}, "d6": {"hp": hp}, "clash": {}}[system]
        if not (sheet and n + 2 == ODD_ROW):
            expected.append({"name": f"{name}, clan {n}", "size": size, **sheet})
    fighters, warnings = read(saved(rows), system)
    assert fighters == expected
    assert all(f'"{heading}"' in warnings for heading in ("AC", "Armor", "Skills", "Speed", "Page"))
    assert (f"Left out row {ODD_ROW} " in warnings) == (system != "clash")


def test_a_workbook_gives_its_best_visible_sheet(read):
    party = [["My party"], [], ["", "Name", "HP", "Hidden", "Weapon"], ["", " Zoë ", 12.0, True, "mace"], ["", 47, 3]]
    old = [["Name", "HP", "STR", "AGL", "CON", "Side"], ["Bo", 1]]
    fighters, warnings = read(as_xlsx({"Notes": [["Read me"]], "Old": old, "Party": party, "Blank": []}, ["Old"]))
    assert fighters == [{"name": "Zoë", "hp": 12, "hidden": True, "main_hand": "mace"}, {"name": "47", "hp": 3}]
    assert warnings == 'Only the sheet "Party" was read, and not "Notes".'


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        (as_xlsx({"A": [[], ["Name", "Damage"], ["Bear", (46065,)]]}), r'row 3 \("Bear"\).*is a date'),
        (as_xlsx({"A": []}), "the file is empty"),
        (as_xlsx({"A": [["Name"], ["Bo"]]})[:-40], "is damaged"),
        (as_xlsx({"A": [["Name"], *[[]] * 99_998, [""] * 200 + ["stray"]]}), "cell GS100000: .* limit"),
    ],
    ids=["date", "empty", "cut short", "stray cell"],
)
def test_a_bad_workbook_is_refused(read, content, expected):
    with pytest.raises(InputError, match=expected):
        read(content)


def test_a_roster_that_is_not_unicode_says_so(read):
    assert read("Name\nZoë\n".encode("cp1252")) == ([{"name": "Zoë"}], NOT_UNICODE)


@pytest.mark.parametrize("system", rules.SYSTEM_KEYS)
def test_the_wording_files_name_real_columns(system):
    known = Columns(rules.system(system)).all
    for table in ("headings", "likely", "usual", "words"):
        assert {*wording().get(table, ()), *wording(system).get(table, ())} <= set(known)
