import json

import pytest

from simulator.analysis.study import Study
from simulator.fight.session import Session
from simulator.files.fights import load_fight, save_fight
from simulator.files.scenes import save_scene
from tests.analysis.kit import brawler, duel
from tests.commands import call, refusal
from tests.kit import scene
from ui.cli import run

QUICK = ["--fights", "8", "--workers", "1"]
COMMANDS = {
    "simulate a.toml": {"fights", "wins", "draws", "attacks"},
    "compare a.toml b.toml --side blue": {"variants"},
    "builds a.toml b.toml --fighter Ann --variant Tough:hp=20,armor=2 --foe bob --foe Ogre": {"variants", "matchups"},
    "chance a.toml": {"wins", "moment"},
    "next-point a.toml ann": {"options"},
    "stand a.toml Ann --area 0,0,1,2": {"cells", "best"},
    "sweep a.toml reach_past on off": {"values"},
    "rulings a.toml": {"rulings", "reversals"},
    "rulings a.toml b.toml": {"rulings", "reversals"},
    "gauntlet a.toml b.toml a.toml --rest-after 2": {"stages", "cleared"},
}


@pytest.fixture(autouse=True)
def _scenes(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    save_scene(duel({"hp": 6}, {"hp": 6}).document | {"name": "[bold]Duel"}, "a.toml")
    save_scene(duel({"hp": 6}, {"hp": 3}).document | {"name": "[bold]Duel"}, "b.toml")


def answer(capsys, *arguments):
    assert run([*arguments, "--json"]) == 0
    return json.loads(capsys.readouterr().out)


@pytest.mark.parametrize("command", COMMANDS)
def test_each_command_gives_json_tables_csv_and_a_report(command, capsys, tmp_path):
    data = answer(capsys, *command.split(), *QUICK)
    assert COMMANDS[command] <= set(data)
    assert run([*command.split(), *QUICK, "--csv", "out.csv", "--html", "out.html"]) == 0
    assert data["verdict"] in capsys.readouterr().out
    assert data["verdict"] in (tmp_path / "out.csv").read_text(encoding="utf-8-sig")
    assert "<svg" in (tmp_path / "out.html").read_text(encoding="utf-8")


def test_scenes_of_one_name_go_by_their_files(capsys):
    variants = answer(capsys, "compare", "a.toml", "b.toml", "a.toml", *QUICK)["variants"]
    assert [each["name"] for each in variants] == ["a", "b", "a (2)"]
    assert variants[0]["interval"] == variants[2]["interval"] == [0, 0]


def test_a_sample_fight_is_saved_and_its_win_chance_followed(capsys):
    many = [*QUICK, "--fights", "40"]
    data = answer(capsys, "simulate", "a.toml", *many, "--sample", "wipe", "--save-fight", "wipe.json")
    session = load_fight("wipe.json")
    assert (session.index, session.moments[-1].fight.winner) == (0, 1)
    answer(capsys, "simulate", "a.toml", *many, "--sample", str(data["samples"]["wipe"]), "--save-fight", "n.json")
    assert load_fight("n.json").moments[-1].tape == session.moments[-1].tape
    moments = answer(capsys, "chance", "wipe.json", "--timeline", *QUICK)["moments"]
    assert moments[-1]["wins"]["Red"] == {"rate": 1, "interval": [1, 1]}


def test_precision_may_be_a_percentage(capsys):
    low, high = answer(capsys, "simulate", "a.toml", "--precision", "6%", "--workers", "1")["sides"]["Red"]["win"][
        "interval"
    ]
    assert 0.09 < high - low <= 0.12


def test_variants_may_come_from_a_spreadsheet(capsys, tmp_path):
    (tmp_path / "builds.csv").write_text("name,hp,main_hand\nAxe,30,handaxe\n")
    data = answer(capsys, "builds", "a.toml", "--fighter", "ann", "--roster", "builds.csv", *QUICK)
    assert [each["name"] for each in data["variants"]] == ["Ann", "Axe"]


def test_a_foe_may_stand_alone(capsys, tmp_path):
    two = scene(brawler("Ann", "Blue", 0), brawler("Yan", "Red", 1), brawler("Xi", "Red", 2))
    save_scene(two.document, tmp_path / "two.toml")
    command = ("builds", "two.toml", "--fighter", "Ann", "--variant", "hp=2", "--foe", "Yan", "--fights", "400")
    crowd, alone = (answer(capsys, *command, "--workers", "1", *more)["variants"][0] for more in ((), ("--alone",)))
    assert crowd["win_interval"][1] < alone["win_interval"][0]


def test_paths_are_listed(capsys):
    assert "rules.evade_m" in [each["path"] for each in answer(capsys, "paths", "a.toml")["paths"]]
    assert run(["paths", "a.toml", "ann"]) == 0
    assert "fighters.Ann.main_hand.damage" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("simulate missing.toml", "missing.toml"),
        ("simulate a.toml --fights 0", "a.toml: fights: expected a whole number from 1"),
        ("simulate a.toml --workers 0", "workers: expected"),
        ("simulate a.toml --precision fine", "--precision: expected a share"),
        ("simulate a.toml --side Bleu", 'a.toml: side: unknown side "Bleu"; did you mean "Blue"?'),
        ("simulate a.toml --sample win", "--save-fight"),
        ("simulate a.toml --csv a.toml", "a.toml: cannot be written"),
        ("simulate a.toml --html nowhere/out.html", "its folder does not exist"),
        ("compare a.toml", "at least two scenes"),
        ("builds a.toml --fighter Ann", "--variant: give at least one"),
        ("builds a.toml --fighter Ann --variant Spear", "--variant: expected changes"),
        ("builds a.toml --fighter Ann --variant hp=2 --foe Ogr", 'did you mean "Ogre"?'),
        ("chance a.toml --moment 5", "a.toml: moment: there is no moment 5"),
        ("next-point a.toml Anne", 'a.toml: fighter: unknown fighter "Anne"'),
        ("stand a.toml Ann --area 1,2", "--area: expected two corners"),
        ("sweep a.toml evade_m 2 99", "a.toml: rules.evade_m: 99 is out of range"),
        ("gauntlet a.toml b.toml --rest-after 2", "--rest-after"),
    ],
)
def test_bad_input_exits_2_with_one_message(command, message, capsys):
    assert run([*command.split(), "--json"]) == 2
    out, err = capsys.readouterr()
    assert not out
    assert message in err
    assert err.count("\n") == 1


@pytest.mark.parametrize(
    ("command", "kept", "holds"),
    [
        ("compare --csv a.toml b.toml b.toml", "a.toml", "a scene"),
        ("simulate b.toml --html pasted.md", "pasted.md", "a scene"),
        ("simulate b.toml --save-fight a.toml", "a.toml", "a scene"),
        ("simulate b.toml --csv fight.png", "fight.png", "a saved fight"),
        ("render b.toml -o pasted.md", "pasted.md", "a scene"),
        ("render b.toml -o fight.png", "fight.png", "a saved fight"),
        ("roster b.toml -o a.toml", "a.toml", "a scene"),
        ("roster b.toml -o fight.png", "fight.png", "a saved fight"),
        ("import new.csv --into b.toml -o fight.png", "fight.png", "a saved fight"),
    ],
)
def test_no_other_kind_of_output_replaces_a_scene_or_a_fight(command, kept, holds, tmp_path, monkeypatch):
    monkeypatch.setattr(Study, "run", lambda *_: pytest.fail("the refusal must come before the work"))
    save_fight(Session(duel()), "fight.png")
    (tmp_path / "pasted.md").write_text(f"```toml\n{(tmp_path / 'a.toml').read_text()}\ncut sh", "utf-16")
    (tmp_path / "new.csv").write_text("name,side\nCy,Red\n")
    before = (tmp_path / kept).read_bytes()
    assert refusal(*command.split()).startswith(f"{kept}: cannot be written: it holds {holds};")
    assert (tmp_path / kept).read_bytes() == before


def test_an_output_replaces_a_file_of_its_own_kind(tmp_path):
    (tmp_path / "new.csv").write_text("name,side\nCy,Red\n")
    for seed in (1, 2):
        outputs = ("--csv", "out.csv", "--html", "out.html", "--save-fight", "out.json")
        assert call("simulate", "a.toml", *QUICK, "--seed", seed, *outputs)[0] == 0
        assert call("render", "out.json", "-o", "log.md")[0] == 0
    assert "Seed,2" in (tmp_path / "out.csv").read_text("utf-8")
    assert call("import", "new.csv", "--into", "b.toml", "-o", "a.toml")[0] == 0
    assert "Cy" in (tmp_path / "a.toml").read_text("utf-8")
