"""The studies that search, on duels whose chances are known."""

import json
import pickle
import threading

import pytest

import simulator
from simulator.analysis import CANCELLED, Balance, Matrix, Optimise, Sweep, SweepGrid, with_changes
from simulator.analysis.opponents import Opponents
from simulator.analysis.report import html_of
from simulator.errors import InputError
from simulator.files.building import build_scene
from simulator.files.scenes import load_scene, save_scene
from simulator.files.weapon_tables import read_weapons
from tests.analysis.kit import duel, finished, sudden_death, within
from ui.cli import run

HEAVY = {"name": "blade", "skill": "swords", "damage": "d6", "str_required": 16}
QUICK = ["--fit", "none", "--workers", "1", "--json"]


def weak_duel():
    return duel({"skill": 4, "attributes": {"str": 14}, "main_hand": HEAVY}, {"skill": 5})


def test_the_best_build_lies_past_a_breakpoint():
    """Below STR 16 both of two dice must hit. So +0 to +3 STR hit with 0.35², 0.3², 0.25 and 0.2."""
    result = Optimise(weak_duel(), "ann", 3, ["attributes.str", "fighters.Ann.skills.swords"], fights=400).run(1)
    best = result.data["builds"][0]
    assert best["changes"] == {"fighters.Ann.attributes.str": 16, "fighters.Ann.skills.swords": 5}
    figure = result.tables[0].rows[0][1]
    assert within(figure, sudden_death(5, 5))
    assert finished(figure.sample).winner == 0
    assert any("gives Disfavor" in warning for warning in result.warnings)


def test_a_search_that_is_stopped_keeps_its_leaders_and_can_be_run_again():
    study, cancel = Optimise(duel(), "Ann", 4, ["attributes", "skills"], fights=2).with_fit("none"), threading.Event()
    cancel.set()
    stopped = study.run(1, cancel)
    assert (stopped.status, stopped.warnings[0]) == (CANCELLED, "Stopped early, before the search had ended.")
    assert study.run(1).data == study.run(1).data


def test_the_searches_work_on_fitted_bots(fitting):
    built = duel({"plan": "default"})
    builds = Optimise(built, "Ann", 1, ["skills.swords"], fights=40).run(1)
    assert builds.options[0]["changes"] == {"fighters.Ann.skills.swords": 11}
    balanced = Balance(built, "win", "70..100%", ["Bob.skills.swords"], fights=40).run(1)
    assert balanced.options[0]["changes"]["fighters.Bob.skills.swords"] < 10
    assert Matrix(built, "Ann", ["mace", "dagger"], fights=40).run(1).fit_fights > 0


def test_every_system_searches_and_its_changes_apply(example):
    document = example.document
    pair = [next(each for each in document["fighters"] if each["side"] == side) for side in example.sides[:2]]
    built = build_scene(document | {"fighters": [each | {"plan": "basic"} for each in pair]})
    name = pair[0]["name"]
    builds = Optimise(built, name, 2, opponents=Opponents(distances=(2, 4)), fights=2).run(1).options
    assert builds
    assert all(with_changes(built, each["changes"]).entries[0].sheet != built.entries[0].sheet for each in builds)
    assert all(Balance(built, "win", "50%").levers.ladders(harder) for harder in (True, False))
    study = Matrix(built, name, fights=2)
    assert len(study.names) > 5
    assert not any("shield" in each for each in study.names)


def test_balance_meets_a_worked_target_and_writes_the_scene(tmp_path, capsys):
    """With her skill of 10, Ann wins 80.4% at 3 to 70% at 5, but 86.4% at 2 and 65.4% at 6."""
    source, out = tmp_path / "duel.toml", tmp_path / "out.toml"
    save_scene(duel().document, source)
    flags = ["--win", "68%..82%", "--vary", "Bob.skills.swords", "--fights", "400", "-o", str(out)]
    assert run(["balance", str(source), *flags, *QUICK]) == 0
    first = json.loads(capsys.readouterr().out)["options"][0]
    skill = first["changes"]["fighters.Bob.skills.swords"]
    assert 0.68 <= sudden_death(10, skill) <= 0.82
    assert first["met"]
    assert load_scene(out).entries[1].sheet["skills"] == {"swords": skill}


def test_balance_says_when_no_change_is_needed_or_none_will_do():
    assert Balance(duel(), "wipe", "30..70%", fights=100).run(1).options[0]["changes"] == {}
    result = Balance(duel(), "win", "0..2%", ["Bob.skills.evade"], fights=30).run(1)
    assert (result.data["met"], len(result.options)) == (False, 1)
    assert result.verdict.startswith("No change that was tried meets the target of 0–2%. The nearest")


def test_balance_warns_when_its_fights_are_too_few_for_the_target():
    """Any interval from 20 fights is over 16 points wide, and any from 100 is under 20."""
    assert "So few fights" in Balance(duel(), "wipe", "5..10%", ["Bob.skills.evade"], fights=20).run(1).warnings[-1]
    assert not any("So few" in each for each in Balance(duel(), "wipe", "30..70%", fights=100).run(1).warnings)


def test_the_matrix_of_an_imported_table_follows_arithmetic(tmp_path):
    """At equal skill, two weapons that kill at a touch are level, and one that is too heavy hits with 0.5²."""
    table = tmp_path / "weapons.csv"
    rows = [
        "Weapon;Skill;Damage;STR required;Price",
        "<Pick>;axes;d6;;3",
        "",
        "Slab;hammers;d6;16;9",
        "Foil;swords;d4;;",
    ]
    table.write_bytes("\r\n".join(rows).encode("utf-8-sig"))
    found = simulator.matrix(duel(), "Ann", table=table, fights=300, workers=1)
    assert found["names"][2] == "Slab"
    assert found["wins"][0][1] == pytest.approx(0.5, abs=0.1)
    assert found["wins"][2][0] == pytest.approx(sudden_death(5, 10), abs=0.1)
    assert (list(found["dominated"]), found["dominant"]) == (["Slab"], [])
    assert any('"Price"' in warning for warning in found["warnings"])
    assert "&lt;Pick&gt;" in found._repr_html_()


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("name,damage\nPick,many", "row 2, damage"),
        ("name,damage\nPick,d6\npick,d8", "row 3, name: .*earlier row"),
        ("name,skill\nPick,axes", "row 2, damage: missing"),
        ("damage\nd6", "no column gives the names"),
    ],
)
def test_a_bad_weapon_table_is_refused_with_its_row(tmp_path, text, message):
    (tmp_path / "bad.csv").write_text(text)
    with pytest.raises(InputError, match=f"bad.csv: .*{message}"):
        read_weapons(tmp_path / "bad.csv", duel().system, [])


def test_an_order_is_swept_in_the_place_of_the_plans_own():
    built = duel({"plan": [{"do": "attack"}, {"when": "hurt", "do": "evade"}]})
    for path in ("Ann.plan", "Ann.plan.reaction"):
        plans = [arm.document["fighters"][0]["plan"] for arm in Sweep(built, path, "parry,counter").batches[0].arms]
        assert [[line["do"] for line in plan] for plan in plans] == [["attack", "parry"], ["attack", "counter"]]


def test_two_values_are_swept_at_once():
    result = SweepGrid(duel(), "Ann.skills.swords", [6, 14], "Bob.skills.swords", "5,15", 200).run(1)
    for row, bob in zip(result.tables[0].rows, (5, 15), strict=True):
        assert within(row[1], sudden_death(6, bob))
        assert within(row[2], sudden_death(14, bob))
    assert result.data["best"] == [14, 14]
    assert 'class="shaded"' in html_of(result)


def test_what_a_notebook_shows_is_still_plain_data():
    scene = simulator.load(duel().document)
    shown = [simulator.odds(scene, "Ann", "Bob"), simulator.catalogue("d6"), simulator.catalogue(scene, "fighters")]
    shown += [simulator.overlay(scene, kind, "Ann") for kind in ("reach", "scatter")]
    for each in shown:
        assert json.loads(json.dumps(each)) == each == pickle.loads(pickle.dumps(each))
    assert all("<svg" in each._repr_html_() for each in (scene, *shown[3:]))
    assert all("<table" in each._repr_html_() for each in shown[:3])
