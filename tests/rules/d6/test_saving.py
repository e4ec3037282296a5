"""Saving and undoing in the middle of an attack, and the manual."""

import pytest

from simulator.files import shipped
from simulator.files.fights import dump_fight_state, load_fight, save_fight
from simulator.rules.d6.declaration import SYSTEM
from tests.rules.d6.kit import duel

SCRIPT = ("Parry", 5, 4, 1, "Blinded", "Until healed")


def started():
    play = duel({"attacks": 2, "off_hand": "buckler"}, {"abilities": ["swashbuckler"], "mp": 3})
    return play.begin(play.blow("Bob", part="head"))


@pytest.mark.parametrize("told", [0, 1, 3, 4, 5, 6])
def test_a_fight_saved_in_mid_attack_goes_on_the_same(told, tmp_path):
    whole, play = started().go_on(*SCRIPT), started().go_on(*SCRIPT[:told])
    save_fight(play.session, tmp_path / "duel.fight.json")
    play.session = load_fight(tmp_path / "duel.fight.json")
    play.go_on(*SCRIPT[told:])
    assert (dump_fight_state(play.fight), play.log) == (dump_fight_state(whole.fight), whole.log)
    assert (play.status("Bob").badge, play.conditions("Bob")) == ("P4", ("blinded",))


def test_undo_in_mid_attack_takes_back_what_was_spent():
    play = started().go_on("Defense check, spending", 5, 4, 1, 1)
    assert (play["Bob"].mp, play["Bob"].hp) == (1, 2)
    for _ in range(3):
        play.session.undo()
    assert (play["Bob"].mp, play["Bob"].hp) == (3, 4)
    assert play.go_on(*SCRIPT)["Bob"].mp == 3


def test_the_manual_names_every_key_and_order():
    manual = shipped.manual("d6")
    fields = [*SYSTEM.settings, *SYSTEM.sheet, *(field for each in SYSTEM.catalogues for field in each.fields)]
    assert [each.key for each in (*fields, *SYSTEM.orders) if f"`{each.key}`" not in manual] == []
