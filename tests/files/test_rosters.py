"""Fighters from CSV and back."""

import csv

import pytest
from hypothesis import given
from hypothesis import strategies as st

from simulator import rules
from simulator.errors import InputError
from simulator.files import shipped
from simulator.files.building import clean_fighter
from simulator.files.encounter_keys import PART_KEYS
from simulator.files.rosters import read_roster, write_roster
from tests.files.samples import embedded, png

THRESHOLD = rules.system("threshold")
CLEAN = "name,side,str,swords,main_hand,main_hand.reach_m,hidden\nZoë,Blue,14,12,long spear,3.5,true\nBo,Red,9,,,,\n"
EXPECTED = [
    {
        "name": "Zoë",
        "side": "Blue",
        "attributes": {"str": 14},
        "skills": {"swords": 12},
        "main_hand": {"name": "long spear", "reach_m": 3.5},
        "hidden": True,
    },
    {"name": "Bo", "side": "Red", "attributes": {"str": 9}},
]
HEADER, BODY = CLEAN.split("\n", 1)
SPELLINGS = {
    "clean": CLEAN,
    **{name: CLEAN.encode(name) for name in ("utf-8-sig", "utf-16", "utf-16-le")},
    "crlf": CLEAN.replace("\n", "\r\n"),
    "cr": CLEAN.replace("\n", "\r"),
    "semicolons and decimal commas": CLEAN.replace(",", ";").replace("3.5", "3,5"),
    "quoted decimal comma": CLEAN.replace("3.5", '"3,5 m"'),
    "tabs": CLEAN.replace(",", "\t"),
    "sep line": "sep=^\n" + CLEAN.replace(",", "^"),
    "upper header": f"{HEADER.upper()}\n{BODY}",
    "labels": f"Name,Team,Strength,Skills: swords,Weapon,Main hand reach (m),Hidden from players\n{BODY}",
    "keys": f"name,side,attributes.str,skills.swords,main hand,main hand reach,hidden\n{BODY}",
    "title rows": 'My party; "spring", 2026\nName\n,,,\n' + CLEAN,
    "empty rows and columns": "".join(f",{line},,\n,,,\n\n" for line in CLEAN.splitlines()),
    "padding": CLEAN.replace(",", " , "),
    "code fence": f"```csv\n{CLEAN}```\n",
    "exponent": CLEAN.replace("3.5", "3.5E+00"),
    "stray control characters": CLEAN.replace("Zoë", "\x1b[32mZoë\0\x1b[0m"),
    "short row": CLEAN.replace("9,,,,", "9"),
    "dashes": CLEAN.replace("9,,,,", "9,-,-,-,-"),
    "header again": CLEAN.replace("Bo,", f"{HEADER}\nBo,"),
    "spreadsheet values": CLEAN.replace("true", "TRUE").replace("14", "14.00"),
    "skills in one cell": CLEAN.replace("swords", "skills").replace("12", "Swords: 12"),
}


@pytest.mark.parametrize("content", SPELLINGS.values(), ids=SPELLINGS)
def test_a_changed_spelling_reads_like_the_clean_file(write, content):
    warnings = []
    assert read_roster(write(content, "party.csv"), THRESHOLD, warnings) == EXPECTED
    assert warnings == []


def test_rows_of_units_and_sums_are_not_fighters(write):
    warnings = []
    content = "name,hp,main hand,main hand reach\n,-,,(m)\nAnn,1\xa0200,,\nTotal,1200,,\n"
    assert read_roster(write(content), THRESHOLD, warnings) == [{"name": "Ann", "hp": 1200}]
    assert [warning[:5] for warning in warnings] == ["Row 2", "Row 4"]


@pytest.mark.parametrize("written", ["1,200", "1.200", "1 200"])
def test_thousands_are_read_where_a_fraction_is_impossible(write, written):
    assert read_roster(write(f'name,hp\nAnn,"{written}"\n'), THRESHOLD) == [{"name": "Ann", "hp": 1200}]


def test_what_is_left_out_is_told(write):
    warnings = []
    assert read_roster(write("name,Notes\nAnn,tall\n,by hand\n"), THRESHOLD, warnings) == [{"name": "Ann"}]
    assert ['"Notes"' in warnings[0], "Row 3" in warnings[1]] == [True, True]


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ("str,agl\n1,2", 'one column must be headed "name"'),
        ("name,str\n", "no fighters"),
        ("name,weapon,off hand,damage\nA,mace,dagger,d8", "is ambiguous; write main_hand.damage or off_hand.damage"),
        ("name,hp\nA,12 (18)", "is ambiguous; write 12 or 18"),
        ("name,str\nA,+2 (15)", "is ambiguous; write +2 or 15"),
        ("name,hp\nA,12/18", 'found "12/18"'),
        ("name,size\nA,Large or Huge", 'found "Large or Huge"'),
        ("name,hp\nA,-5", "out of range"),
        ("name\n" + "A\n" * 10_001, "limit of 10,000 rows"),
        ("name,str,Strength\nA,1,2", "is a second column for attributes.str"),
        ("Party\n\nname,str\nA,lots", 'row 4 ("A"), attributes.str: expected a number, found "lots"'),
        ("name,str\n,12", "row 2, name: missing"),
        ('name,hp\nA,"12,000"', "is ambiguous; write 12000 or 12"),
        ("\ufeff\n", "the file is empty"),
        ("name,hp\nA,1,5", 'row 2 ("A"): has more cells than the header'),
        ('name,hp\n"A,1\nB,2', "row 2: a quotation mark is never closed"),
        ("name,x\nA,1", "at: needs 2 numbers"),
        ("name,weapon\nA,{ damage = }", 'row 2 ("A"), main_hand: broken TOML'),
        ("name,weapon,str\nA,long spear,1", "too heavy"),
        ("name\n" + "A\n" * 501, "limit of 500 fighters"),
        (b"PK\x03\x04", "is not a workbook, or is damaged"),
    ],
    ids=lambda value: repr(value[:20]),
)
def test_a_mistake_is_named(write, content, expected):
    with pytest.raises(InputError) as caught:
        read_roster(path := write(content, "party.csv"), THRESHOLD)
    assert expected in str(caught.value) and caught.value.file == str(path)


@pytest.mark.parametrize("key", rules.SYSTEM_KEYS)
def test_every_shipped_fighter_comes_back(tmp_path, key):
    examples = [each.load().document for each in shipped.examples() if each.system == key]
    fighters = shipped.ready_made(key) + [fighter for document in examples for fighter in document["fighters"]]
    fighters = [{name: each[name] for name in each if name not in PART_KEYS} for each in fighters]
    write_roster(fighters, rules.system(key), tmp_path / "all.csv")
    assert read_roster(tmp_path / "all.csv", rules.system(key)) == fighters


def test_custom_gear_plans_and_pictures_come_back(tmp_path):
    odd = {"name": 'Odd, "old"; {x}', "damage": 3, "skill": "side", "traits": ["subtle"]}
    sheet = {"main_hand": odd, "ready": ["long spear", odd], "inventory": [], "skills": {"side": 9, "war.picks": 8}}
    plan = [{"when": "hurt", "do": "fall_back"}]
    fighters = [{"name": "A", "plan": plan, "picture": embedded(png(400, 400, noisy=True)), **sheet}, {"name": "-"}]
    write_roster(fighters, THRESHOLD, tmp_path / "odd.csv")
    assert read_roster(tmp_path / "odd.csv", THRESHOLD) == fighters


@given(st.text("=+-@'\",;\t a1é", min_size=1, max_size=6).filter(str.strip))
def test_text_that_starts_like_a_formula_stays_text(tmp_path_factory, name):
    path = tmp_path_factory.getbasetemp() / "names.csv"
    fighters = [clean_fighter(THRESHOLD, {"name": name, "side": name}, "", placed=False)]
    write_roster(fighters, THRESHOLD, path)
    cells = [cell for row in csv.reader(path.read_text("utf-8-sig").splitlines()) for cell in row]
    assert not any(cell.startswith(tuple("=+-@")) for cell in cells)
    assert read_roster(path, THRESHOLD) == fighters


def test_an_unguarded_formula_is_read_as_text(write):
    assert read_roster(write("name\n=1+1\n"), THRESHOLD) == [{"name": "=1+1"}]
