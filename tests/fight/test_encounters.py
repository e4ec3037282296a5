import pytest

from simulator.errors import IllegalAction
from simulator.fight import endings, menu, moves, paths
from simulator.fight.actions import DOOR, END, GM_DOOR, GM_ENTER, GM_HIDE, GM_HP, GM_ORDER, GM_PLACE, GM_REMOVE, GM_WAKE
from simulator.fight.tables import SampleTable
from simulator.files.fights import dump_fight_state, load_fight, save_fight
from simulator.files.reinforcing import with_fighter_added
from tests.fight.encounter_kit import SYSTEMS, Game, area, encounter
from tests.kit import fighter

every_system = pytest.mark.parametrize("system", SYSTEMS)
ANN, ORC = fighter("Ann", "Blue", 1, 2), fighter("Orc", "Red", 6, 2)
GUARD = ORC | {"group": "Guards"}
FIRST = {"order": ["Ann"]}


def guards(**keys):
    return [{"name": "Guards", **keys}]


@every_system
def test_a_door_wakes_those_behind_it_for_the_next_round(system):
    game = Game(encounter(ANN, GUARD, doors=[(2, {})], groups=guards(wakes="sight"), system=system))
    assert game.turns(2) == [(1, "Ann")]
    game.act(DOOR, item=0)
    assert "Orc sees Ann: the group “Guards” wakes, and acts from round 3." in game.log
    assert sorted(game.turns(4)) == [(2, "Ann"), (3, "Ann"), (3, "Orc")]


def test_a_glimpse_in_passing_is_enough():
    rows = ["...", "#.#", "#.#", "#.#", "#.#"]
    game = Game(encounter(ANN | {"at": [0, 0]}, GUARD | {"at": [1, 4]}, rows=rows, groups=guards(wakes="sight")))
    assert game["Orc"].is_asleep
    assert game.move(2, 0)["Orc"].acts_from == 2


@every_system
@pytest.mark.parametrize("seed", range(3))
def test_any_attack_wakes_the_whole_group(system, seed):
    other = fighter("Imp", "Red", 7, 4, group="Guards")
    scene = encounter(ANN, GUARD | {"at": [2, 2]}, other, groups=guards(wakes="attacked"), system=system)
    game = Game(scene, seed)
    assert game["Imp"].is_asleep
    game.session.act(next(o.action for o in menu.offers(game.fight, 1) if o.action.target == 1 and not o.refusal))
    assert game["Imp"].acts_from == 2


@every_system
def test_arrivals_keep_their_side_in_and_take_the_nearest_free_cell(system):
    game = Game(encounter(ANN, GUARD | {"at": [2, 2]}, groups=guards(arrives=3), system=system))
    game.move(2, 2)
    assert {name for _, name in game.turns(3)} == {"Ann"}
    assert game.at("Orc") == (2, 1) and (3, "Orc") in game.turns(4)


@every_system
def test_the_fleeing_leave_at_an_exit_and_are_not_down(system):
    chief = fighter("Chief", "Red", 4, 0, group="Guards", leader=True)
    areas, goals = [area("Stair", (4, 2), exit=True)], [{"side": "Blue", "kind": "defeat", "who": "Orc"}]
    keys = {"groups": guards(flees="leader_down"), "areas": areas, "goals": goals, "order": ["Ann", "Orc"]}
    game = Game(encounter(ANN, GUARD, chief, system=system, **keys)).act(GM_HP, "Chief", amount=0).act(END)
    game.move(4, 2)
    assert (game["Orc"].away, game["Orc"].down, game.result()) == ("fled", False, ("Blue", endings.ROUT))


def test_with_no_way_out_it_surrenders_which_is_a_defeat():
    others = fighter("Imp", "Red", 4, 0, group="Guards"), fighter("Rat", "Red", 0, 0)
    keys = {"groups": guards(flees="half_down"), "areas": [area("Stair", (0, 4), exit=True)], "order": ["Ann", "Orc"]}
    goals = [{"side": "Blue", "kind": "defeat", "who": "Orc"}, {"side": "Red", "kind": "protect", "who": "Orc"}]
    game = Game(encounter(ANN, GUARD, *others, doors=[(3, {"locked": True})], goals=goals, **keys))
    assert game.act(GM_HP, "Imp", amount=0).act(END).result() == ("Blue", "Orc surrendered")


@every_system
def test_fire_ignores_armor_and_hurts_once_a_turn(system):
    armor = {"threshold": {"armor": 5}, "d6": {"armor_points": 5, "soak": 2, "hp": 9}, "clash": {}}[system]
    game = Game(encounter(ANN | armor, ORC, areas=[area("Fire", (2, 0, 2, 4), damage=2)], system=system, **FIRST))
    full = game["Ann"].hp
    game.move(3, 2)
    assert [line for line in game.log if "moves" in line] == ["Ann moves 4 m to (3, 2)."]
    game.move(2, 2)
    assert game["Ann"].hp == full - 2
    while game.fight.round == 1 or game.fight.actor != 0:
        game.act(END)
    assert game["Ann"].hp == full - 4


def test_fire_that_fells_ends_the_move_there():
    game = Game(encounter(ANN, ORC, areas=[area("Fire", (2, 0, 2, 4), damage=99)], **FIRST)).move(4, 2)
    assert game.at("Ann") == (2, 2) and game.result() == ("Red", endings.LAST_STANDING)


@every_system
def test_no_path_enters_a_pit_but_a_shove_does(system):
    scene = encounter(ANN, ORC | {"at": [2, 2]}, areas=[area("Pit", (3, 0, 3, 4), pit=True)], system=system, **FIRST)
    game = Game(scene)
    assert {scene.board.xs[cell] for cell in paths.Search(game.fight, game["Ann"], 99).costs} == {0, 1, 2}
    with pytest.raises(IllegalAction, match="Ann would fall into Pit"):
        game.move(3, 1)
    fight = game.fight.copy()
    scene.rules.push(fight, SampleTable(), *fight.fighters, 6.0)
    assert fight.fighters[1].down and scene.board.xy(fight.fighters[1].cell) == (3, 2)


def test_a_large_fighter_falls_only_when_wholly_over_a_pit():
    game = Game(encounter(ANN, ORC | {"size": 2}, areas=[area("Pit", (3, 0, 4, 1), pit=True)]))
    assert not game.act(GM_PLACE, "Orc", (3, 1))["Orc"].down
    assert game.act(GM_PLACE, "Orc", (3, 0))["Orc"].down


def test_a_weapon_is_lost_in_a_pit_and_the_marks_say_so():
    areas = [area("Pit", (0, 1), pit=True), area("Fire", (2, 2), damage="d6")]
    scene = encounter(ANN | {"main_hand": "dagger"}, ORC, areas=areas)
    fight = scene.start()
    marks = {key: scene.rules.overlay(fight, key, fight.fighters[0]) for key in ("evade", "scatter")}
    assert {m.cell: m.hazard for m in marks["scatter"] if m.hazard} == {8: "It is lost in Pit", 18: "It lies in Fire"}
    assert {m.cell: m.hazard for m in marks["evade"] if m.hazard} == {18: "Fire deals d6"}
    assert 8 not in [mark.cell for mark in marks["evade"]]
    on_brink = encounter(ANN | {"main_hand": "dagger", "at": [0, 1], "start": {"disarmed": True}}, ORC, areas=areas)
    assert (on_brink.start().ground, on_brink.start().broken) == ((), (0,))


@every_system
@pytest.mark.parametrize(
    ("goal", "play", "result"),
    [
        ({"kind": "survive", "rounds": 2}, lambda game: game.turns(9), ("Blue", "Blue survived 2 rounds")),
        ({"kind": "reach", "area": "Gate"}, lambda game: game.move(3, 2), ("Blue", "Blue reached Gate")),
        ({"kind": "hold", "area": "Gate", "rounds": 1}, lambda g: g.turns(9), ("Blue", "Blue held Gate for 1 round")),
        (
            {"kind": "hold", "area": "Gate", "rounds": 1},
            lambda game: game.act(GM_PLACE, "Orc", (2, 2)).turns(9),
            ("Red", "an enemy ended a turn in Gate"),
        ),
        ({"kind": "defeat", "who": "Orc"}, lambda game: game.act(GM_HP, "Orc", amount=0), ("Blue", "Orc is down")),
        ({"kind": "protect", "who": "Bo"}, lambda game: game.act(GM_HP, "Bo", amount=0), ("Red", "Bo is down")),
    ],
)
def test_goals(system, goal, play, result):
    others = fighter("Bo", "Blue", 0, 0), fighter("Imp", "Red", 7, 0)
    keys = {"areas": [area("Gate", (2, 0, 2, 4))], "goals": [{"side": "Blue", **goal}], **FIRST}
    game = Game(encounter(ANN, ORC, *others, system=system, **keys))
    play(game)
    assert game.result() == result
    assert [event.kind for event in game.session.events()].count("end") == 1


def test_two_wins_at_once_are_a_draw_and_a_third_side_fights_on():
    game = Game(encounter(ANN, ORC, goals=[{"side": side, "kind": "survive", "rounds": 1} for side in ("Blue", "Red")]))
    game.turns(9)
    assert game.result() == (None, endings.BOTH_WON)
    others = fighter("Bo", "Blue", 0, 0), fighter("Elf", "Green", 7, 0)
    game = Game(encounter(ANN, ORC, *others, goals=[{"side": "Blue", "kind": "protect", "who": "Bo"}]))
    assert not game.act(GM_HP, "Bo", amount=0).fight.over and game["Ann"].away == "beaten"


@every_system
@pytest.mark.parametrize(
    ("door", "keys", "is_drawn"),
    [
        ({"locked": True}, {}, True),
        ({"secret": True}, {}, False),
        ({"locked": True}, {"goals": [{"side": "Red", "kind": "survive", "rounds": 3}]}, False),
        ({"locked": True}, {"areas": [area("Fire", (1, 2), damage=1)]}, False),
    ],
)
def test_no_side_can_reach_through_a_locked_door(system, door, keys, is_drawn):
    game = Game(encounter(ANN, ORC, doors=[(4, door)], system=system, **keys))
    assert game.fight.reason == (endings.STALEMATE if is_drawn else "")


def test_who_opens_which_door():
    def refusal(me, door):
        game = Game(
            encounter(
                ANN | me, ORC, doors=[(2, door)], goals=[{"side": "Red", "kind": "survive", "rounds": 3}], **FIRST
            )
        )
        reached = {game.fight.board.xs[cell] for cell in paths.Search(game.fight, game["Ann"], 99).costs}
        return moves.door_refusal(game.fight, game["Ann"], 0), max(reached), game

    assert refusal({}, {})[:2] == ("", 7)
    assert refusal({}, {"locked": True})[:2] == ("That door is locked", 1)
    assert refusal({"opens_doors": False}, {})[:2] == ("Ann cannot open doors", 1)
    *answer, game = refusal({}, {"secret": True})
    assert answer == ["Ann is not beside that door", 1]
    assert game.act(GM_DOOR, item=0).act(GM_DOOR, item=0).act(DOOR, item=0).fight.shut == 0


@every_system
def test_staging(system):
    condition = encounter(ANN, ORC, system=system).system.given_conditions[0]
    weapon = next(iter(encounter(ANN, ORC, system=system).system.catalogues[0].load()))
    start = {"hp": 1, "conditions": [condition], "disarmed": True, "held_by": "Orc"}
    fight = encounter(ANN | {"main_hand": weapon, "start": start}, ORC | {"at": [2, 2]}, system=system).start()
    ann = fight.fighters[0]
    assert (ann.hp, ann.main, ann.held_by, fight.ground) == (1, -1, 1, ((0, ann.cell),))
    assert condition in ann.conditions.names()


@every_system
@pytest.mark.parametrize("seed", range(3))
def test_two_turns_each_have_an_action(system, seed):
    game = Game(
        encounter(
            ANN | {"hp": 99} if system != "clash" else ANN,
            ORC | {"turns": 2, "at": [2, 2]},
            order=["Orc", "Orc"],
            system=system,
        ),
        seed,
    )
    actions = game["Orc"].actions
    game.session.act(next(o.action for o in menu.offers(game.fight, 0) if o.action.target == 0 and not o.refusal))
    if game.fight.turn == 0:
        game.act(END)
    assert (game.fight.order, game.fight.turn, game["Orc"].actions) == ((1, 1, 0), 1, actions)
    game.turns(2)
    assert sorted(game.turns(3)) == [(2, "Ann"), (2, "Orc"), (2, "Orc")]


@every_system
def test_the_gm_directs_and_all_of_it_is_saved_and_undone(system, tmp_path):
    keys = {"groups": guards(wakes="attacked"), "order": ["Ann", "Orc", "Imp"], "system": system}
    game = Game(encounter(ANN, GUARD, fighter("Imp", "Red", 7, 0), **keys))
    start = dump_fight_state(game.fight)
    game.act(GM_HIDE, "Imp", amount=1).act(GM_WAKE, "Orc").act(GM_REMOVE, "Imp").act(GM_ORDER, others=(1, 0, 2))
    game.session = with_fighter_added(game.session, {"name": "Wolf"}, "Red", 0)
    assert game.log[-5:] == [
        "The GM hides Imp.",
        "The GM raises the alarm: the group “Guards” wakes, and acts from round 2.",
        "The GM removes Imp from the fight.",
        "The GM changes the order to Orc and Ann.",
        "The GM brings Wolf in at (0, 0).",
    ]
    assert game.turns(2) == [(1, "Ann"), (1, "Wolf")]
    assert {name for _, name in game.turns(3)} == {"Ann", "Orc", "Wolf"}
    save_fight(game.session, tmp_path / "a.fight.json")
    loaded = load_fight(tmp_path / "a.fight.json")
    assert [dump_fight_state(m.fight) for m in loaded.moments] == [
        dump_fight_state(m.fight) for m in game.session.moments
    ]
    while loaded.index > 1:
        loaded.undo()
    undone = dump_fight_state(loaded.fight)
    assert undone["fighters"].pop("3")["away"] == "absent" and undone == start
    loaded.seek(0)
    loaded.branch()
    loaded.step()
    assert (loaded.fight.order, loaded.fight.draws) == ((0, 1, 2), start["dice_used"])


def test_bringing_a_fighter_in_reopens_a_fight():
    game = Game(encounter(ANN, ORC, fighter("Imp", "Red", 7, 0, reserve=True))).act(GM_HP, "Orc", amount=0)
    assert game.result() == ("Blue", endings.LAST_STANDING)
    assert not game.act(GM_ENTER, "Imp", (4, 4)).fight.over
